"""MNIST, rewritten as IDX, NumPy and MATLAB files, comes back as it was."""

import gzip
import struct
import zipfile
import zlib

import numpy as np
import pytest
from scipy.io import savemat

from digitpad import DigitpadError, load_dataset
from digitpad.data.readers import source

LAYOUTS = {
    "n,h,w": lambda x: x,
    "n,w,h": lambda x: x.mT,
    "n,hw": lambda x: x.reshape(len(x), -1),
    "n,wh": lambda x: x.mT.reshape(len(x), -1),
    "hw,n": lambda x: x.reshape(len(x), -1).T,
    "wh,n": lambda x: np.ascontiguousarray(x.mT.reshape(len(x), -1).T),
    "h,w,n": lambda x: x.transpose(1, 2, 0),
    "h,w,1,n": lambda x: x.transpose(1, 2, 0)[:, :, None],
    "n,h,w,1": lambda x: x[..., None],
    "n,1,h,w": lambda x: x[:, None],
    "n,h,w,3": lambda x: np.stack([x] * 3, axis=-1),
}
LABELS = {
    "row": lambda y: y[None],
    "column": lambda y: y[:, None].astype(float),
    "text": lambda y: y.astype(str),
    "one-hot": lambda y: np.eye(10)[y],
    "one-hot columns": lambda y: np.eye(10)[y].T,
    "signs": lambda y: 2 * np.eye(10)[y] - 1,
    "10 for 0": lambda y: np.where(y == 0, 10, y),
    "counted from 1": lambda y: y + 1,
}


@pytest.fixture
def load_npz(tmp_path):
    def load(x, y, **options):
        np.savez(tmp_path / "set.npz", x=x, y=y)
        return load_dataset(tmp_path / "set.npz", **options)

    return load


@pytest.mark.parametrize(
    ("images", "labels"),
    [
        ("t10k-images-idx3-ubyte.gz", "t10k-labels-idx1-ubyte.gz"),
        ("t10k-images.idx3-ubyte", "t10k-labels.idx1-ubyte"),
        ("t10k-images.idx3-ubyte.gz", "t10k-labels-idx1-ubyte"),
    ],
)
def test_idx_finds_its_labels(tmp_path, digits, write_idx, assert_same, images, labels):
    write_idx(tmp_path / labels, digits.labels)
    write_idx(tmp_path / "train-labels-idx1-ubyte", digits.labels[::-1])
    assert_same(load_dataset(write_idx(tmp_path / images, digits.images)))


def test_emnist_comes_out_upright(tmp_path, digits, write_idx, assert_same):
    write_idx(tmp_path / "emnist-digits-test-labels-idx1-ubyte.gz", digits.labels)
    write_idx(tmp_path / "emnist-letters-test-labels-idx1-ubyte.gz", digits.labels + 10)
    path = write_idx(tmp_path / "emnist-digits-test-images-idx3-ubyte.gz", digits.images.mT)
    assert_same(load_dataset(path))


@pytest.mark.parametrize(
    ("images", "labels"),
    [("TrainDigits", "TrainLabels"), ("X_train", "y_train"), ("trainx", "trainy"), ("X", "y")],
)
def test_course_files(tmp_path, digits, assert_same, images, labels):
    np.save(tmp_path / images, LAYOUTS["wh,n"](digits.images))
    np.save(tmp_path / labels, digits.labels[None].astype(np.uint8))
    np.save(tmp_path / "TestLabels", digits.labels[::-1])
    loaded = load_dataset(tmp_path / f"{images}.npy")
    assert loaded.images.dtype == np.uint8
    assert_same(loaded)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(tmp_path, digits, assert_same, load_npz, layout):
    stored = LAYOUTS[layout](digits.images)
    assert_same(load_npz(stored, digits.labels))
    variables = {"fea": stored.astype(float), "gnd": digits.labels, "note": "scanned"}
    savemat(tmp_path / "set.mat", variables, do_compression=True)
    assert_same(load_dataset(tmp_path / "set.mat"))


@pytest.mark.parametrize("form", LABELS)
def test_labels(digits, assert_same, load_npz, form):
    assert_same(load_npz(digits.images, LABELS[form](digits.labels)))


@pytest.mark.parametrize(
    "scale",
    [lambda x: x / 255, lambda x: x / 127.5 - 1, lambda x: x / 255 * 6, lambda x: x / 255 * 16,
     lambda x: 255 - x, lambda x: 1 - x / 255, lambda x: x.astype(">i4")],
)  # fmt: skip
def test_scales(digits, assert_same, load_npz, scale):
    assert_same(load_npz(scale(digits.images), digits.labels), tolerance=1e-3)


def test_fractions_are_not_rounded_to_bytes(digits, load_npz):
    fine = (digits.images / 255) ** 1.5
    np.testing.assert_array_equal(load_npz(fine, digits.labels).images, fine.astype(np.float32))


def test_files_with_both_parts(tmp_path, digits, assert_same):
    parts = {"train": digits.subset(slice(40)), "test": digits.subset(slice(40, None))}
    keras = {f"x_{name}": part.images for name, part in parts.items()}
    keras |= {f"y_{name}": part.labels for name, part in parts.items()}
    np.savez_compressed(tmp_path / "mnist.npz", **keras)
    emnist = {
        name: {
            "images": LAYOUTS["n,wh"](part.images),
            "labels": part.labels,
            "writers": part.labels,
        }
        for name, part in parts.items()
    }
    savemat(tmp_path / "emnist.mat", {"dataset": emnist | {"mapping": np.ones((10, 2))}})
    for file in ("mnist.npz", "emnist.mat"):
        for name, part in parts.items():
            assert_same(load_dataset(tmp_path / file, part=name), part)


def test_unnamed_arrays(tmp_path, digits, assert_same):
    np.savez(tmp_path / "set.npz", np.eye(10)[digits.labels], digits.images)
    assert_same(load_dataset(tmp_path / "set.npz"))
    np.savez(tmp_path / "set.npz", digits.images, digits.labels, digits.images[:5])
    with pytest.raises(DigitpadError, match="which array holds the images"):
        load_dataset(tmp_path / "set.npz")


def test_labels_from_a_named_file(tmp_path, digits, assert_same):
    np.save(tmp_path / "scans", digits.images)
    np.savetxt(tmp_path / "answers.txt", digits.labels)
    with pytest.raises(DigitpadError, match=r"no labels.*--test-labels"):
        load_dataset(tmp_path / "scans.npy", part="test")
    assert_same(load_dataset(tmp_path / "scans.npy", tmp_path / "answers.txt"))
    with pytest.raises(DigitpadError, match="file of labels"):
        load_dataset(tmp_path / "answers.txt")


def test_other_sizes(digits, load_npz):
    mfeat = load_dataset("mfeat-test")
    for layout in ("n,hw", "n,wh", "n,w,h"):
        loaded = load_npz(LAYOUTS[layout](mfeat.images * 6).round().astype("u1"), mfeat.labels)
        np.testing.assert_array_equal(loaded.images, mfeat.images)
    narrow = digits.images[:, :, 3:-3]
    with pytest.raises(DigitpadError, match="--shape"):
        load_npz(LAYOUTS["n,wh"](narrow), digits.labels)
    loaded = load_npz(LAYOUTS["n,wh"](narrow), digits.labels, shape=(28, 22))
    np.testing.assert_array_equal(loaded.images, narrow)


@pytest.mark.parametrize(("count", "layout"), [(784, "n,hw"), (784, "wh,n"), (28, "h,w,n")])
def test_as_many_images_as_pixels(load_npz, assert_same, count, layout):
    square = load_dataset("mnist-train").subset(slice(count))
    assert_same(load_npz(LAYOUTS[layout](square.images), square.labels), square)


@pytest.mark.parametrize("kept", [(0, 1), (3, 8), (4, 9), (1,), (7,)])
@pytest.mark.parametrize("layout", ["n,hw", "n,wh"])
def test_few_images_of_few_digits(digits, load_npz, assert_same, kept, layout):
    few = digits.subset(np.isin(digits.labels, kept))
    assert_same(load_npz(LAYOUTS[layout](few.images), few.labels), few)


def test_rings_have_no_way_up(digits, load_npz, assert_same):
    zeros = digits.subset(digits.labels == 0)
    with pytest.raises(DigitpadError, match=r"cannot tell which way up.*--orientation"):
        load_npz(zeros.images.mT, zeros.labels)
    assert_same(load_npz(zeros.images.mT, zeros.labels, orientation="transposed"), zeros)


def spoiled(images, value):
    images = images.astype(float)
    images[2, 5, 5] = value
    return images


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda x, y: (x, np.roll(y, 1)), "do not look like"),
        (lambda x, y: (x, 0 * y), "do not look like"),
        (lambda x, y: (np.rot90(x, axes=(1, 2)), y), "mirrored or rotated"),
        (lambda x, y: (x[:, ::-1], y), "mirrored or rotated"),
        (lambda x, y: (x, y[:-1]), "60 images but 59 labels"),
        (lambda x, y: (x, np.r_[y[:-1], 10]), "row 60: the label 10 is not"),
        (lambda x, y: (x, y + 0.5), "row 1: the label 5.5 is not"),
        (lambda x, y: (spoiled(x, np.nan), y), "image 3 holds NaN"),
        (lambda x, y: (spoiled(x, -np.inf), y), "image 3 holds NaN or an infinite"),
        (lambda x, y: (0 * x, y), "all blank"),
        (lambda x, y: (x[:0], y[:0]), "no images"),
        (lambda x, y: (x.astype(object), y), "x: it holds Python objects"),
    ],
)
def test_bad_content(digits, load_npz, spoil, message):
    with pytest.raises(DigitpadError, match=rf"set\.npz: .*{message}"):
        load_npz(*spoil(digits.images, digits.labels))


@pytest.mark.parametrize("stray", [-999, 1e6])
def test_a_stray_value_sets_no_scale(digits, load_npz, assert_same, stray):
    assert_same(load_npz(spoiled(digits.images, stray), digits.labels))


def test_each_image_may_have_its_own_paper(digits, load_npz, assert_same):
    paper = np.linspace(130, 255, len(digits))[:, None, None]
    assert_same(load_npz(paper - digits.images / 2, digits.labels), tolerance=1e-3)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_arrays_in_memory(digits, assert_same, layout):
    assert_same(load_dataset(LAYOUTS[layout](digits.images), digits.labels[None]))


MAT_HEADER = b"MATLAB 5.0 MAT-file".ljust(124) + b"\0\1IM"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b"\n<!DOCTYPE html><title>404</title>", "web page"),
        (gzip.compress(b"\x80\x02}q\0."), "pickle"),
        (gzip.compress(b"1,2,3\n" * 1000)[:-12], "cut short"),
        (struct.pack(">4I", 0x803, 10, 28, 28) + bytes(100), "cut short: 100 of 7,840"),
        (struct.pack(">4I", 0x803, 1, 28, 28) + bytes(785), "more data than"),
        (struct.pack(">4I", 0x803, 2**31, 28, 28), "limit of 8 GiB"),
        (b"MATLAB 7.3 MAT-file", "HDF5"),
        (MAT_HEADER + struct.pack("<II", 14, 10**9), "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files(tmp_path, content, message):
    (tmp_path / "images.gz").write_bytes(content)
    with pytest.raises(DigitpadError, match=rf"images\.gz: .*{message}"):
        load_dataset(tmp_path / "images.gz")


def test_bombs_stop_at_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(source, "MAX_BYTES", 100_000)
    zeros = np.zeros((1000, 784), np.uint8)
    np.savez_compressed(tmp_path / "bomb.npz", x=zeros)
    savemat(tmp_path / "bomb.mat", {"x": zeros}, do_compression=True)
    np.savetxt(tmp_path / "bomb.csv.gz", zeros, "%d")
    for path in tmp_path.iterdir():
        with pytest.raises(DigitpadError, match="larger than the limit"):
            load_dataset(path)


def test_compressed_matrix_larger_than_announced(tmp_path):
    packed = zlib.compress(struct.pack("<II", 14, 16) + bytes(1_000_000))
    (tmp_path / "x.mat").write_bytes(MAT_HEADER + struct.pack("<II", 15, len(packed)) + packed)
    with pytest.raises(DigitpadError, match="size that it announces"):
        load_dataset(tmp_path / "x.mat")


@pytest.mark.parametrize(("place", "value"), [(176, 0), (176, 14), (176, 200), (145, 8), (163, 90)])
def test_mat_damage_that_would_crash_scipy(tmp_path, digits, place, value):
    savemat(tmp_path / "x.mat", {"x": digits.images.reshape(60, -1), "y": digits.labels})
    content = bytearray((tmp_path / "x.mat").read_bytes())
    content[place] = value  # the type of the numbers, the flag for complex ones, or the shape
    (tmp_path / "x.mat").write_bytes(content)
    with pytest.raises(DigitpadError, match="damaged"):
        load_dataset(tmp_path / "x.mat")


def test_zip_of_something_else(tmp_path):
    with zipfile.ZipFile(tmp_path / "download.zip", "w") as archive:
        archive.writestr("train.csv", "1,2")
    with pytest.raises(DigitpadError, match="unpack"):
        load_dataset(tmp_path / "download.zip")
