"""Labels other than the digits come through every form of file as they are."""

import csv

import numpy as np
import pytest
from scipy.io import savemat

from digitpad import DigitpadError, load_dataset
from digitpad.data.dataset import Dataset
from digitpad.data.readers import text_table

PIXELS = [f"pixel{i}" for i in range(784)]
CLASSES = {
    "words": ["ring", "left brace", "a,b", "Ω", "三", "y", "na", "class", "x;y", "+"],
    "digits, then letters": list("01234ABCDE"),
    "letters, then digits": list("ABCDE56789"),
    "other numerals": list("०१२३४५६७८९"),
    "large numbers": [-5, 3, 26, 255, 256, 1000, 20210001, 20210002, 7, 11],
    "17 to 26": list(range(17, 27)),
}


def table(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    return path


def rows(x, before=(), after=()):
    flat = x.reshape(len(x), -1).tolist()
    return [[*(c[i] for c in before), *row, *(c[i] for c in after)] for i, row in enumerate(flat)]


def names(x):
    return [f"{i}.png" for i in range(len(x))]


def beside(folder, x, lines):
    table(folder / "y.csv", lines)
    np.save(folder / "x.npy", x)
    return folder / "x.npy"


def saved(save, path, **arrays):
    save(path, arrays) if save is savemat else save(path, **arrays)
    return path


FORMS = {
    "first": lambda f, x, y: table(f / "t.csv", rows(x, [y])),
    "last": lambda f, x, y: table(f / "t.csv", rows(x, after=[y])),
    "headed": lambda f, x, y: table(f / "t.csv", [[*PIXELS, "Label"], *rows(x, after=[y])]),
    "after an id": lambda f, x, y: table(f / "t.csv", rows(x, [range(len(x)), y])),
    "after file names": lambda f, x, y: table(f / "t.csv", rows(x, [names(x), y])),
    "with remarks": lambda f, x, y: table(f / "t.csv", rows(x, [y], [["train"] * len(x)])),
    "label file": lambda f, x, y: beside(f, x, zip(y)),
    "headed label file": lambda f, x, y: beside(f, x, [["Shapes", "2024"], ["shape"], *zip(y)]),
    "one line": lambda f, x, y: beside(f, x, [y]),
    "file names": lambda f, x, y: beside(f, x, [["file", "label"], *zip(names(x), y, strict=True)]),
    "npz": lambda f, x, y: saved(np.savez, f / "s.npz", x=x, y=y),
    "mat": lambda f, x, y: saved(savemat, f / "s.mat", x=x, y=y),
    "mat cells": lambda f, x, y: saved(savemat, f / "s.mat", x=x, y=y.astype(object)),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("classes", CLASSES)
def test_forms(tmp_path, monkeypatch, digits, assert_same, classes, form):
    monkeypatch.setattr(text_table, "BATCH", 2000)  # the first word may come in a later batch
    order = np.argsort(digits.labels, kind="stable")
    images, labels = digits.images[order], np.array(CLASSES[classes])[digits.labels[order]]
    loaded = load_dataset(FORMS[form](tmp_path, images, labels))
    assert loaded.labels.dtype.kind == labels.dtype.kind
    assert_same(loaded, Dataset("", images, labels))


def shapes(classes, each):
    """Noisy copies of random blocks, which are like no digit."""
    rng = np.random.default_rng(0)
    patterns = (rng.random((classes, 5, 5)) < 0.4).repeat(4, axis=1).repeat(4, axis=2)
    patterns[:, 8:12, 8:12] = True
    labels = np.arange(classes * each) % classes
    ink = patterns[labels] * rng.integers(230, 256, (len(labels), 20, 20))
    return np.pad(ink, ((0, 0), (4, 4), (4, 4))).astype(np.uint8), labels


@pytest.mark.parametrize(("classes", "first"), [(2, 0), (10, 0), (10, 1), (11, 0), (1000, 0)])
def test_other_shapes_keep_their_numbers_and_their_way_up(assert_same, classes, first):
    images, labels = shapes(classes, 12 if classes < 100 else 2)
    loaded = load_dataset(images.reshape(len(images), -1), labels + first)
    assert_same(loaded, Dataset("", images, labels + first))


def test_other_shapes_with_shuffled_labels_are_caught():
    images, labels = shapes(10, 12)
    with pytest.raises(DigitpadError, match="nor like others with the same label"):
        load_dataset(images, np.random.default_rng(0).permutation(labels))


@pytest.mark.parametrize("width", [2, 3, 26])
def test_one_hot_of_any_width(tmp_path, width):
    images, labels = shapes(width, 6)
    marks = np.eye(width, dtype=int)[labels]
    for loaded in (
        load_dataset(images, marks),
        load_dataset(images, marks.T),
        load_dataset(beside(tmp_path, images, marks)),
        load_dataset(table(tmp_path / "t.csv", rows(images, after=marks.T))),
    ):
        np.testing.assert_array_equal(loaded.labels, labels)


def test_digits_among_the_classes_show_the_way_up(digits):
    labels = np.array(list("0123456ABC"))[digits.labels]
    np.testing.assert_array_equal(load_dataset(digits.images.mT, labels).images, digits.images)


def test_emnist_letters_come_out_upright(tmp_path, write_idx):
    images, labels = shapes(26, 2)
    write_idx(tmp_path / "emnist-letters-test-labels-idx1-ubyte.gz", labels + 1)
    path = write_idx(tmp_path / "emnist-letters-test-images-idx3-ubyte.gz", images.mT)
    np.testing.assert_array_equal(load_dataset(path).images, images)


@pytest.mark.parametrize(
    ("classes", "bad", "message"),
    [
        ("17 to 26", "#N/A", "'#N/A' is missing"),
        ("17 to 26", "NaN", "'NaN' is missing"),
        ("17 to 26", "1O", "1O is not a number"),
        ("17 to 26", "2.5", "2.5 is not a whole number"),
        ("words", "#N/A", "'#N/A' is missing"),
    ],
)
def test_a_bad_label_is_named_with_its_line(tmp_path, digits, classes, bad, message):
    labels = [CLASSES[classes][digit] for digit in digits.labels]
    labels[30] = bad
    with pytest.raises(DigitpadError, match=rf"y\.csv: line 31: the label {message}"):
        load_dataset(beside(tmp_path, digits.images, zip(labels)))


@pytest.mark.parametrize(
    ("usual", "typed"), [("nine", "NINE."), ("9", "09"), ("9", "\uff19"), ("9", "9E+00")]
)
def test_one_label_typed_otherwise_joins_its_class(tmp_path, digits, usual, typed):
    labels = [typed] + [usual, "A", "a"] * 19 + ["B", "b"]
    loaded = load_dataset(beside(tmp_path, digits.images, zip(labels)))
    assert loaded.labels.tolist() == [usual, *labels[1:]]


def test_totals_and_ids_are_no_classes(tmp_path, digits):
    with pytest.raises(DigitpadError, match="line 60: delete this row of totals"):
        load_dataset(table(tmp_path / "t.csv", rows(digits.images, [["cat"] * 59 + ["Total"]])))
    with pytest.raises(DigitpadError, match="ids, but no labels"):
        load_dataset(beside(tmp_path, digits.images, [["id", "label"], *zip(range(60))]))


def test_labels_in_another_encoding_are_not_merged(tmp_path, digits):
    path = beside(tmp_path, digits.images, [])
    (tmp_path / "y.csv").write_bytes("é\nè\n".encode("cp1252") * 30)
    with pytest.raises(DigitpadError, match="not UTF-8"):
        load_dataset(path)


def test_too_many_classes():
    images, _ = shapes(2, 2501)
    with pytest.raises(DigitpadError, match="5,002 classes, and the limit is 5,000"):
        load_dataset(images, np.arange(len(images)))
