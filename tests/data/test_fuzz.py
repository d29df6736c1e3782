"""However a file is damaged, it loads as a valid data set or gives a message that names it."""

import gzip

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.io import savemat

from digitpad import DigitpadError, load_dataset
from digitpad.ink.drawings import Drawing, write_drawings

FILES = ["x.idx3", "x.idx3.gz", "x.npy", "a.npz", "z.npz", "a.mat", "z.mat", "a.csv", "a.ndjson"]
SNIPPETS = [b"\xff\xff\xff\x7f", b"\0\0\0\0", b"\n", b",", b'"', b"-", b"nan", b"1e999", b"[", b"{"]
# Most of a format's structure lies at its start, and a zip file's at its end.
PLACES = st.integers(0, 300) | st.integers(-200, -1) | st.integers(0, 10_000)
EDITS = st.tuples(
    PLACES,
    st.sampled_from([None, 0, 1, 10**6]),
    st.binary(max_size=4) | st.sampled_from(SNIPPETS),
)
quick = settings(derandomize=True, deadline=None, database=None, max_examples=120)


@pytest.fixture(scope="module")
def originals(tmp_path_factory, digits, write_idx):
    folder = tmp_path_factory.mktemp("fuzz")
    x, y = digits.images[:12, ::2, ::2], digits.labels[:12]
    write_idx(folder / "x.idx3", x)
    write_idx(folder / "x.idx3.gz", x)
    write_idx(folder / "y.idx1", y)
    np.save(folder / "x.npy", x)
    np.savez(folder / "a.npz", x=x, y=y)
    np.savez_compressed(folder / "z.npz", x=x, y=y)
    savemat(folder / "a.mat", {"set": {"y": y, "x": x}})
    savemat(folder / "z.mat", {"y": y, "x": x}, do_compression=True)
    np.savetxt(folder / "a.csv", np.c_[y, x.reshape(12, -1)], "%d", ",", header="title")
    write_drawings(folder / "a.ndjson", [Drawing([np.eye(3, 2) * 50], "7")] * 5)
    assert all(len(load_dataset(folder / name)) for name in FILES)
    return {name: (folder / name, (folder / name).read_bytes()) for name in FILES}


def assert_loads_or_complains(path, labels=None):
    try:
        loaded = load_dataset(path, labels)
    except DigitpadError as error:
        assert str(error).startswith(str(path))
    else:
        assert len(loaded.images) == len(loaded.labels) > 0
        assert loaded.labels.dtype == np.int64 or loaded.labels.dtype.kind == "U"
        assert all(str(label) for label in loaded.labels)
        assert 0 <= loaded.images.min() <= loaded.images.max() <= 255


@pytest.mark.parametrize("name", FILES)
@quick
@given(edits=st.lists(EDITS, min_size=1, max_size=3))
def test_damaged_files(originals, name, edits):
    path, original = originals[name]
    content = bytearray(original)
    for place, removed, inserted in edits:
        start = place % (len(content) or 1)
        content[start : start + (len(inserted) if removed is None else removed)] = inserted
    path.write_bytes(content)
    assert_loads_or_complains(path)


@quick
@given(content=st.text('0123456789,,;\t  \n\n\r."-#label'), packed=st.booleans())
def test_any_text(originals, content, packed):
    path, _ = originals["a.csv"]
    path.write_bytes(gzip.compress(content.encode()) if packed else content.encode())
    assert_loads_or_complains(path)


@quick
@given(content=st.text('0127,;\t \u3000\n\n\n."#idlabel'))
def test_any_text_as_labels(originals, content):
    path = originals["a.csv"][0].with_name("answers.txt")
    path.write_text(content, "utf-8")
    assert_loads_or_complains(originals["x.npy"][0], path)


@quick
@given(
    shapes=st.lists(st.lists(st.sampled_from([0, 1, 2, 3, 4, 10, 16, 17]), max_size=4), max_size=3),
    dtype=st.sampled_from(["u1", "i1", "?", "f2", ">f8", "u8", "U1", "S1", "c8"]),
)
def test_arrays_of_any_shape(originals, shapes, dtype):
    path, _ = originals["a.npz"]
    rng = np.random.default_rng(0)
    arrays = [np.asarray(rng.integers(0, 10, shape)).astype(dtype) for shape in shapes]
    np.savez(path, **dict(zip(["x", "y", "z"], arrays, strict=False)))
    assert_loads_or_complains(path)
