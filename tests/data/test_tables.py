"""MNIST, rewritten as the tables that people save, comes back as it was."""

import gzip

import numpy as np
import pytest

from digitpad import DigitpadError, load_dataset
from digitpad.data.readers.formats import read_arrays

PIXELS = [f"pixel{i}" for i in range(784)]


def text(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def first(x, y):
    return [[label, *row] for row, label in zip(x, y, strict=True)]


def last(x, y):
    return [[*row, label] for row, label in zip(x, y, strict=True)]


def kaggle(x, y, separator=","):
    return text([["label", *PIXELS], *first(x, y)], separator)


def numbered(rows):
    return first(rows, range(len(rows)))


FORMS = {
    "kaggle": kaggle,
    "label first": lambda x, y: text(first(x, y)),
    "label last": lambda x, y: text(last(x, y)),
    "openml": lambda x, y: text([[*PIXELS, '"class"'], *last(x, [f'"{d}"' for d in y])]),
    "semicolons": lambda x, y: kaggle(x, y, ";"),
    "tabs": lambda x, y: kaggle(x, y, "\t"),
    "spaces": lambda x, y: text(first(x, y), "   "),
    "comma and space": lambda x, y: kaggle(x, y, ", "),
    "excel": lambda x, y: "\ufeffsep=;\r\n" + kaggle(x, y, ";").replace("\n", ";\r\n"),
    "empty rows": lambda x, y: kaggle(x, y).replace("\n", "\n\n,,,\n"),
    "title and note": lambda x, y: f"Digits, class of 2024\n\n{kaggle(x, y)}Source: scans\n",
    "sorted by name": lambda x, y: text(
        zip(*sorted(zip(["label", *PIXELS], *first(x, y), strict=True)), strict=True)
    ),
    "joined": lambda x, y: kaggle(x[:40], y[:40]) + kaggle(x[40:], y[40:]),
    "pandas": lambda x, y: text([["", *range(784), "label"], *numbered(last(x, y))]),
    "pandas unnamed": lambda x, y: text([range(785), *first(x, y)]),
    "pandas with more columns": lambda x, y: text(
        [["", *range(784), "label", "split"], *numbered(last(last(x, y), ["train"] * len(y)))]
    ),
    "r": lambda x, y: text([["y", *PIXELS], *numbered(first(x, y))], " "),
    "id": lambda x, y: text(numbered(first(x, y))),
    "file names": lambda x, y: text(first(first(x, y), [f"{i}.png" for i in range(len(y))])),
    "one-hot": lambda x, y: text(np.hstack([x, np.eye(10, dtype=int)[y]])),
    "10 for 0": lambda x, y: text(last(x, [d or 10 for d in y])),
    "usps": lambda x, y: text(first((np.array(x) / 127.5 - 1).round(6), np.array(y, float)), " "),
    "decimal commas": lambda x, y: kaggle((np.array(x) / 255).round(6), y, ";").replace(".", ","),
}


@pytest.fixture
def x(digits):
    return digits.images.reshape(len(digits), -1).tolist()


@pytest.fixture
def y(digits):
    return digits.labels.tolist()


@pytest.fixture
def load(tmp_path):
    def write_and_load(content, **options):
        (tmp_path / "X.csv").write_bytes(content.encode())
        return load_dataset(tmp_path / "X.csv", **options)

    return write_and_load


@pytest.mark.parametrize("form", FORMS)
def test_forms(x, y, load, assert_same, form):
    assert_same(load(FORMS[form](x, y)), tolerance=1e-3)


def test_gzipped_bytes_stay_bytes(tmp_path, x, y, assert_same):
    (tmp_path / "train.csv.gz").write_bytes(gzip.compress(kaggle(x, y).encode()))
    loaded = load_dataset(tmp_path / "train.csv.gz")
    assert loaded.images.dtype == np.uint8
    assert_same(loaded)


SEPARATE = {
    "bare": lambda x, y: (x, [[d] for d in y]),
    "one line": lambda x, y: (x, [y]),
    "columns": lambda x, y: (np.transpose(x), [y]),
    "headed": lambda x, y: ([PIXELS, *x], [["digit"], *([d] for d in y)]),
    "ids": lambda x, y: (numbered(x), [["ImageId", "Label"], *enumerate(y)]),
    "pandas": lambda x, y: ([range(784), *x], [[0], *([d] for d in y)]),
    "pandas index": lambda x, y: ([["", *range(784)], *numbered(x)], [["", 0], *enumerate(y)]),
    "one-hot": lambda x, y: (x, np.eye(10)[y]),
    "a remark is no label": lambda x, y: (last(x, ["train"] * len(y)), zip(y)),
}


@pytest.mark.parametrize("form", SEPARATE)
def test_separate_files(tmp_path, x, y, load, assert_same, form):
    images, labels = SEPARATE[form](x, y)
    (tmp_path / "y.csv").write_text(text(labels))
    assert_same(load(text(images)))


def test_label_column_that_looks_like_a_pixel(digits, load, assert_same):
    zeros = digits.subset(digits.labels == 0)
    content = text(last(zeros.images.reshape(len(zeros), -1), zeros.labels))
    with pytest.raises(DigitpadError, match="--label-column"):
        load(content)
    assert_same(load(content, label_column="last", orientation="upright"), zeros)


@pytest.mark.parametrize("arrange", [first, last])
def test_pixels_that_look_like_labels(load, arrange):
    mfeat = load_dataset("mfeat-test")
    loaded = load(text(arrange((mfeat.images * 6).round().reshape(-1, 240), mfeat.labels)))
    np.testing.assert_array_equal(loaded.labels, mfeat.labels)
    np.testing.assert_array_equal(loaded.images, mfeat.images)


def test_long_labels_beside_a_remark_are_not_rounded(x, digits, load):
    labels = digits.labels + 20210000
    loaded = load(text(last(last(x, labels), ["train"] * len(x))))
    np.testing.assert_array_equal(loaded.labels, labels)


@pytest.mark.parametrize("separator", ", ")
def test_file_names_are_no_labels_in_a_short_table(tmp_path, x, load, separator):
    files, words = [f"{i}.png" for i in range(6)], ["cat", "dog"] * 3
    (tmp_path / "y.csv").write_text(text(zip(files, words, strict=True), separator))
    assert load(text(first(x[:6], files), separator)).labels.tolist() == words


def test_tables_without_labels(x, load):
    for rows in ([PIXELS, *x], numbered(x)):
        with pytest.raises(DigitpadError, match=r"no labels.*--train-labels"):
            load(text(rows))


@pytest.mark.parametrize("row", [0, 30, 59])
@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda cells: cells[:400], "there are 400 values, but other rows have 785"),
        (lambda cells: [*cells, 0], "there are 786 values"),
        (lambda cells: [12, *cells[1:]], "the label 12 is not a digit"),
        (lambda cells: ["#N/A", *cells[1:]], "the label '#N/A' is missing"),
        (lambda cells: ["seven", *cells[1:]], "the label seven is not a number"),
        (lambda cells: [*cells[:9], "", *cells[10:]], "column 10 is empty"),
        (lambda cells: [*cells[:9], "NaN", *cells[10:]], "column 10 holds 'NaN'"),
    ],
)
def test_bad_row_is_named(x, y, load, row, spoil, message):
    rows = first(x, y)
    rows[row] = spoil(rows[row])
    with pytest.raises(DigitpadError, match=rf"X\.csv: line {row + 3}: {message}"):
        load("Title\n\n" + text(rows))


@pytest.mark.parametrize("cell", ["0", "9", "10", "255", "256", "999", "1000", "007", "-1", "1e2"])
def test_whole_numbers_of_any_length(tmp_path, cell):
    (tmp_path / "t.csv").write_text(f"{cell},1,{cell}\n20,{cell},3\n")
    value = float(cell)
    assert read_arrays(tmp_path / "t.csv")[""].values.tolist() == [
        [value, 1, value],
        [20, value, 3],
    ]
