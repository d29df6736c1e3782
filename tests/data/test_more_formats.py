"""MNIST, rewritten as HDF5, Parquet, ARFF, workbooks and Excel's text, comes back as it was."""

import csv
import gzip
import io
import json
import struct
import sys
import tarfile
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pytest
import scipy.io.matlab
import scipy.sparse
from PIL import Image
from scipy.io import savemat

from digitpad import DigitpadError, load_dataset
from digitpad.data.dataset import Dataset
from digitpad.data.readers import source
from digitpad.data.readers.array_file import read_unlabelled
from digitpad.data.readers.formats import read_arrays

PIXELS = [f"pixel{i}" for i in range(784)]
SAMPLES = Path(__file__).with_name("samples")
WORDS = np.array(["ring", "a,b", "x;y;z", "Ω", 'the "three"', "t\tab", "a, b, c, d, e", *"789"])


@pytest.fixture
def h5py():
    return pytest.importorskip("h5py")  # not every Python has it


@pytest.fixture
def write_parquet(tmp_path):
    arrow, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")

    def write(columns, features=None):
        about = features and {"huggingface": json.dumps({"info": {"features": features}})}
        parquet.write_table(arrow.table(columns, metadata=about), tmp_path / "set.parquet")
        return tmp_path / "set.parquet"

    return write


@pytest.fixture
def flat(digits):
    return digits.images.reshape(len(digits), -1)


@pytest.fixture
def rows(digits, flat):
    return np.c_[digits.labels, flat].tolist()


def png(image):
    Image.fromarray(image).save(content := io.BytesIO(), "PNG")
    return {"bytes": content.getvalue(), "path": None}


def workbook(path, **sheets):
    book = openpyxl.Workbook(write_only=True)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_hdf5_with_both_parts(tmp_path, h5py, digits, flat, assert_same):
    parts = {"train": slice(40), "test": slice(40, None)}
    with h5py.File(tmp_path / "usps.h5", "w") as file:
        file["note"] = "scanned"
        for name, part in parts.items():
            file.create_dataset(f"{name}/data", data=flat[part] / 255, compression="gzip")
            file[f"{name}/target"] = digits.labels[part]
    for name, part in parts.items():
        assert_same(load_dataset(tmp_path / "usps.h5", part=name), digits.subset(part), 1e-3)


def test_hdf5_with_words(tmp_path, h5py, digits, assert_same):
    with h5py.File(tmp_path / "set.h5", "w") as file:
        file["images"], file["labels"] = digits.images, WORDS[digits.labels].tolist()
    assert_same(load_dataset(tmp_path / "set.h5"), Dataset("", digits.images, WORDS[digits.labels]))
    content = bytearray((tmp_path / "set.h5").read_bytes())
    entry = content.index(b"GCOL") + 16
    content[entry : entry + 16] = bytes(16)  # on this, the library would never return
    (tmp_path / "set.h5").write_bytes(content)
    with pytest.raises(DigitpadError, match="damaged"):
        load_dataset(tmp_path / "set.h5")


def test_hdf5_words_of_a_damaged_type_are_passed_over(tmp_path, h5py, digits):
    with h5py.File(path := tmp_path / "set.h5", "w") as file:
        file["x"], file["y"] = digits.images, ["ring"] * 60
    content = bytearray(path.read_bytes())
    content[content.index(b"\x19\x01\x01\0\x10") + 1] = 0x57  # on this, the library would crash
    path.write_bytes(content)
    with pytest.raises(DigitpadError, match="no labels"):
        load_dataset(path)


@pytest.mark.parametrize("kind", ["double", "char", "cell"])
def test_matlab_73(tmp_path, h5py, digits, assert_same, kind):
    """Letters do not show which way is up, so the order of MATLAB's axes must be right."""
    codes = (digits.labels + ord("A")).astype(np.uint16)

    def save(name, values, matlab_class):
        file[name] = values.T
        file[name].attrs["MATLAB_class"] = np.bytes_(matlab_class)
        return file[name].ref

    with h5py.File(tmp_path / "set.mat", "w", userblock_size=512) as file:
        save("X", digits.images.transpose(1, 2, 0), "uint8")
        if kind == "cell":
            cells = [save(f"#refs#/{i}", c.reshape(1, 1), "char") for i, c in enumerate(codes)]
            save("y", np.array([cells], h5py.ref_dtype), kind)
        else:
            save("y", codes[None], kind)
    with (tmp_path / "set.mat").open("r+b") as file:
        file.write(b"MATLAB 7.3 MAT-file")
    labels = codes if kind == "double" else np.array(list(map(chr, codes)))
    assert_same(load_dataset(tmp_path / "set.mat"), Dataset("", digits.images, labels))


def test_matlab_73_from_another_writer(h5py, digits, assert_same):
    """hdf5storage wrote a struct with images, a cell array of words, and an empty array."""
    some = digits.first(1)
    words = np.array([3 * letter for letter in "ABCDEFGHIJ"])[some.labels]
    assert_same(load_dataset(SAMPLES / "struct-7.3.mat"), Dataset("", some.images, words))


def test_matlabs_own_hdf5(h5py):
    """Its first versions call themselves 7.0."""
    path = Path(scipy.io.matlab.__file__).parent / "tests/data/testhdf5_7.4_GLNX86.mat"
    values = read_arrays(path)["testdouble"].values
    np.testing.assert_allclose(values, [np.arange(9) * np.pi / 4])


def test_hdf5_that_asks_for_room_that_it_cannot_fill(tmp_path, h5py, digits):
    with h5py.File(path := tmp_path / "set.h5", "w") as file:
        file["x"], file["y"] = digits.images, ["ring"] * 60
        start = file["y"].id.get_offset()
    with path.open("r+b") as file:
        file.seek(start)
        file.write(struct.pack("<I", 1 << 24))  # the length of the first word
    with pytest.raises(DigitpadError, match=r"is damaged$"):
        load_dataset(path)
    with h5py.File(path, "w") as file:
        file.create_dataset("x", (10**7, 28, 28), "u1", chunks=True)
    with pytest.raises(DigitpadError, match="no full arrays"):
        load_dataset(path)


def test_hdf5_reads_no_other_file_and_keeps_to_the_limit(tmp_path, h5py, digits):
    digits.images.tofile(tmp_path / "other")
    with h5py.File(tmp_path / "set.h5", "w") as file:
        file.create_dataset("x", (60, 28, 28), "u1", external=str(tmp_path / "other"))
    with pytest.raises(DigitpadError, match="no full arrays"):
        load_dataset(tmp_path / "set.h5", digits.labels)
    with h5py.File(tmp_path / "set.h5", "w") as file:
        file.create_dataset("x", (10**9, 28, 28), "u1", chunks=True)
    with pytest.raises(DigitpadError, match="limit of 8 GiB"):
        load_dataset(tmp_path / "set.h5")


def test_parquet_forms(write_parquet, digits, flat, assert_same):
    pictures = [png(image) for image in digits.images]
    for columns in (
        {"image": pictures, "label": digits.labels},
        {"id": range(60), "pixels": flat.tolist(), "label": digits.labels},
        {"image": digits.images.tolist(), "digit": digits.labels, "writer": range(60)},
        dict(sorted(zip(PIXELS, flat.T, strict=True))) | {"class": digits.labels.astype(str)},
        dict(zip(PIXELS, flat.T.astype(str), strict=True)) | {"answer": digits.labels},
    ):
        assert_same(load_dataset(write_parquet(columns)))
    columns = dict(zip(PIXELS, flat.T, strict=True)) | {"label": ["ring"] * 59 + [None]}
    with pytest.raises(DigitpadError, match="row 60: the label '' is missing"):
        load_dataset(write_parquet(columns))


def test_parquet_names_its_classes(write_parquet, digits, assert_same):
    columns = {"image": [png(image) for image in digits.images], "label": digits.labels}
    path = write_parquet(columns, {"label": {"names": WORDS.tolist()}})
    assert_same(load_dataset(path), Dataset("", digits.images, WORDS[digits.labels]))
    path = write_parquet(columns | {"label": [-1] * 60}, {"label": {"names": WORDS.tolist()}})
    with pytest.raises(DigitpadError, match="row 1: the label '' is missing"):
        load_dataset(path)


def test_a_missing_package_is_named(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    (tmp_path / "set.parquet").write_bytes(b"PAR1")
    with pytest.raises(DigitpadError, match=r"python -m pip install pyarrow$"):
        load_dataset(tmp_path / "set.parquet")


def test_packed_tables_keep_to_the_limit(tmp_path, monkeypatch, write_parquet):
    monkeypatch.setattr(source, "MAX_BYTES", 100_000)
    zeros = np.zeros((200, 784), int).tolist()
    for path in write_parquet({"x": zeros}), workbook(tmp_path / "set.xlsx", x=zeros[:20]):
        with pytest.raises(DigitpadError, match="larger than the limit"):
            load_dataset(path)


def test_arff(tmp_path, digits, flat, assert_same):
    words = np.array(["left brace", "a,b", *"23456789"])[digits.labels]
    lines = ["% 1, 2, 3", "@RELATION digits", *(f"@attribute '{name}' real" for name in PIXELS)]
    lines += ["@attribute class{'left brace','a,b'}", "", "@DATA", "% 4, 5"]
    lines += [f"{','.join(map(str, x))},'{y}'" for x, y in zip(flat, words, strict=True)]
    (path := tmp_path / "set.arff").write_text("\n".join(lines))
    assert_same(load_dataset(path), Dataset("", digits.images, words))
    path.write_text("\n".join([*lines, "?" + lines[-1][1:]]))
    with pytest.raises(DigitpadError, match=rf"line {len(lines) + 1}: column 1 holds '\?'"):
        load_dataset(path)
    path.write_text("\n".join([*lines[:790], "{3 255, 784 2}"]))
    with pytest.raises(DigitpadError, match="sparse ARFF"):
        load_dataset(path)


def test_workbooks(tmp_path, digits, rows, assert_same):
    path, rows, digits = tmp_path / "set.xlsx", rows[:20], digits.subset(slice(20))
    titled = [[], [None, "Digits;\nof 2024"], [None, "label", *PIXELS], *([None, *r] for r in rows)]
    assert_same(load_dataset(workbook(path, notes=[["by", "me"]], data=titled, empty=[])), digits)
    apart = {"X": [row[1:] for row in rows], "labels": [["digit"], *(row[:1] for row in rows)]}
    assert_same(load_dataset(workbook(path, **apart)), digits)
    unnamed = {"Sheet1": apart["X"], "Sheet2": apart["labels"][1:], "Sheet3": [["by", "me"]]}
    assert_same(load_dataset(workbook(path, **unnamed)), digits)
    workbook(path, train=rows[:8], test=rows[8:])
    assert_same(load_dataset(path, part="test"), digits.subset(slice(8, None)))
    assert_same(load_dataset(digits.images, workbook(path, y=apart["labels"])), digits)
    titled[6][10] = None
    with pytest.raises(DigitpadError, match=r"sheet data: line 7: column 11 is empty"):
        load_dataset(workbook(path, data=titled))


@pytest.mark.parametrize("suffix", ["xls", "ods"])
def test_workbooks_that_libreoffice_saved(digits, assert_same, suffix):
    """Each has a title, a header, and a second sheet with a note."""
    some = digits.first(1)
    loaded = load_dataset(SAMPLES / f"digits.{suffix}")
    assert_same(loaded, Dataset("", some.images[:, ::2, ::2], some.labels))


def test_a_data_frame_with_words(digits, flat, assert_same):
    class Frame(dict):  # as much of pandas's as is used
        columns = property(list)

    words = WORDS[digits.labels]
    frame = Frame(sorted(zip(PIXELS, flat.T, strict=True)), label=words.astype(object))
    assert_same(load_dataset(frame), Dataset("", digits.images, words))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("separator", ",;\t")
def test_quoted_cells_and_unicode_text(tmp_path, digits, flat, assert_same, encoding, separator):
    words, remark = WORDS[digits.labels], 'faint, "very"\r\n\r\n1;2;3\t4'
    pixels = [[f"{v / 255:.5f}".replace(".", ",") for v in row] for row in flat[:20].tolist()]
    with (tmp_path / "set.txt").open("w", encoding=encoding, newline="") as file:
        writer = csv.writer(file, delimiter=separator)
        writer.writerow(["label", *PIXELS, "remarks,\nif any"])
        writer.writerows([word, *row, remark] for word, row in zip(words, pixels, strict=False))
    expected = Dataset("", digits.images[:20], words[:20])
    assert_same(load_dataset(tmp_path / "set.txt"), expected, 1e-2)


def test_lines_keep_their_numbers_after_a_line_break_in_a_cell(tmp_path, rows):
    lines = ['"Digits\nof 2024"', *(",".join(map(str, row)) for row in rows)]
    (path := tmp_path / "set.csv").write_text("\n".join([*lines, "1,2"]))
    with pytest.raises(DigitpadError, match="line 63: there are 2 values"):
        load_dataset(path)
    path.write_text("\n".join([*lines[:9], '"' + lines[9], *lines[10:]]))
    with pytest.raises(DigitpadError, match="line 11: a quotation mark is never closed"):
        load_dataset(path)


def test_qmnist(tmp_path, digits, write_idx, assert_same):
    facts = np.c_[digits.labels, np.arange(60 * 7).reshape(60, 7)].astype(">i4")
    content = struct.pack(">3I", 0xC02, 60, 8) + facts.tobytes()
    (tmp_path / "qmnist-test-labels-idx2-int.gz").write_bytes(gzip.compress(content))
    path = write_idx(tmp_path / "qmnist-test-images-idx3-ubyte.gz", digits.images)
    assert_same(load_dataset(path))


@pytest.mark.parametrize("count", [7, 100])  # 784 rows of 100 could be images of 10×10
@pytest.mark.parametrize("arrange", [np.asarray, np.transpose])
def test_one_array_for_each_digit(tmp_path, mnist_test, assert_same, arrange, count):
    some = mnist_test.first(count)
    some = some.subset(np.argsort(some.labels, kind="stable"))
    stacks = {d: some.images[some.labels == d].reshape(count, -1) for d in range(10)}
    arrays = {f"train{d}": arrange(stack) for d, stack in stacks.items()}
    arrays |= {f"test{d}": arrange(stack[:5]) for d, stack in stacks.items()}
    savemat(tmp_path / "mnist_all.mat", arrays)
    assert_same(load_dataset(tmp_path / "mnist_all.mat"), some)
    assert_same(load_dataset(tmp_path / "mnist_all.mat", part="test"), some.first(5))


def test_images_in_matlab_cells(tmp_path, digits, assert_same):
    savemat(tmp_path / "set.mat", {"x": np.fromiter(digits.images, object), "y": digits.labels})
    assert_same(load_dataset(tmp_path / "set.mat"))


def test_a_sparse_matrix_is_named_only_if_it_holds_the_images(tmp_path, digits, flat, assert_same):
    path, sparse = tmp_path / "set.mat", scipy.sparse.csc_array(flat / 255)
    savemat(path, {"x": flat, "y": digits.labels, "neighbours": sparse @ sparse.T})
    assert_same(load_dataset(path))
    savemat(path, {"x": sparse, "y": digits.labels})
    with pytest.raises(DigitpadError, match=r"sparse matrix; save them with full\(X\)"):
        load_dataset(path)


def test_labels_beside_a_name_with_a_size(tmp_path, digits, flat, assert_same):
    np.savetxt(tmp_path / "X_test_2828.csv", flat, "%d", ",")
    np.savetxt(tmp_path / "X_test_labels.csv", digits.labels, "%d")
    np.savetxt(tmp_path / "X_train_labels.csv", digits.labels[::-1], "%d")
    assert_same(load_dataset(tmp_path / "X_test_2828.csv"))


def test_the_textbooks_files(tmp_path, digits, assert_same):
    parts = {("azip", "dzip"): digits, ("testzip", "dtest"): digits.subset(slice(None, None, -1))}
    for (images, labels), part in parts.items():
        savemat(tmp_path / f"{images}.mat", {images: part.images.reshape(60, -1).T / 127.5 - 1})
        savemat(tmp_path / f"{labels}.mat", {labels: part.labels[None].astype(float)})
    for (images, _), part in parts.items():
        assert_same(load_dataset(tmp_path / f"{images}.mat"), part, 1e-3)


UNLABELLED = {
    "rows": lambda x, y: x.reshape(len(x), -1),
    "columns": lambda x, y: x.mT.reshape(len(x), -1).T,
    "transposed": lambda x, y: x.mT.reshape(len(x), -1),
    "with ids": lambda x, y: np.c_[np.arange(len(x)), x.reshape(len(x), -1)],
    "with labels": lambda x, y: np.c_[x.reshape(len(x), -1), y],
    "stack": lambda x, y: x.transpose(1, 2, 0),
}


@pytest.mark.parametrize("count", [28, 100])
@pytest.mark.parametrize("form", UNLABELLED)
def test_images_without_labels(tmp_path, mnist_test, form, count):
    some = mnist_test.subset(slice(count))
    np.save(tmp_path / "x.npy", UNLABELLED[form](some.images, some.labels))
    np.testing.assert_array_equal(read_unlabelled(tmp_path / "x.npy", True), some.images)


def test_a_few_images_without_labels_stay_as_they_are(tmp_path, flat, digits):
    for row in range(0, 60, 2):
        np.savetxt(tmp_path / "x.csv", flat[row : row + 1 + row % 4], "%d", ",")
        images = read_unlabelled(tmp_path / "x.csv", True)
        np.testing.assert_array_equal(images, digits.images[row : row + 1 + row % 4])


def archive(name):
    content = io.BytesIO()
    if name == "tar":
        with tarfile.open(fileobj=content, mode="w:gz") as packed:
            packed.addfile(tarfile.TarInfo("train.csv"))
    else:
        with zipfile.ZipFile(content, "w") as packed:
            packed.writestr(name, "x")
    return content.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (archive("tar"), "an archive; unpack"),
        (archive("training/data.pkl"), "PyTorch"),
        (archive("[Content_Types].xml"), "workbook"),
        (b"BZh91AY&SY", "an archive; unpack"),
        (b"%PDF-1.7\n", "one picture"),
        (b"ARROW1\0\0", "Arrow"),
        (gzip.compress(b"RDX3\nX\n"), "R's own"),
        (b"5 153:3 154:18 155:18 156:18\n", "LIBSVM"),
        (b"# Created by Octave 8\n# name: X\n", "Octave"),
        (b'{"x": [[0, 1]], "y": [1]}', "JSON"),
        (b"file,label\n1.png,a\n2.png,b\n", "only names pictures"),
        (b"file,label\n1.png,7\n2.png,3\n", "only names pictures"),
        (b"label,pixels\n" + (b"7," + b"0 12 " * 392 + b"\n") * 3, "stand in one cell"),
        (b"label,pixels\n" + (b'7,"[' + b"0, 12, " * 392 + b']"\n') * 3, "stand in one cell"),
        (b"Dear reader\nno data here\n", "only text, such as 'no data here'"),
        (b"0,1,2,3,4,5,6,7,8,9\n" + (b"True," * 10 + b"\n") * 3, "only text, such as 'True,"),
        (bytes(range(256)), "not text, IDX"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_forms_that_are_not_read_get_their_true_cause(tmp_path, content, cause):
    (tmp_path / "data").write_bytes(content)
    with pytest.raises(DigitpadError, match=cause):
        load_dataset(tmp_path / "data")


@pytest.mark.parametrize("zoom", [1, 2])
def test_a_table_may_be_one_picture(tmp_path, digits, zoom):
    for image in digits.images[:10].repeat(zoom, axis=1).repeat(zoom, axis=2):
        np.savetxt(tmp_path / "x.csv", image, "%d", ",")
        np.testing.assert_array_equal(read_unlabelled(tmp_path / "x.csv", True), [image])
