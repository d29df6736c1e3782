"""Labels as people store them: numbers or words, in a row or a column, one-hot, or beside an id."""

import re
import unicodedata
from dataclasses import replace

import numpy as np

from digitpad.base.arrays import DIGITS, Array
from digitpad.base.errors import DigitpadError
from digitpad.base.labels import MAX_CLASSES, as_digit, name_of
from digitpad.data.readers.dialect import TYPESET, not_a_number, number
from digitpad.data.readers.names import is_id_column, is_label_column
from digitpad.data.readers.stored import Stored

MAX_LABEL_LENGTH = 200
GAP = re.compile(r"|#N/A|#[A-Z/0]+[!?]|<NA>")  # what a spreadsheet leaves, where a label is missing
GAP_AMONG_NUMBERS = re.compile(r"nan?|n/a|null|none|-?inf", re.IGNORECASE)


def labels_in(stored: Stored, column: int | None = None) -> Array:
    """The labels in an array of any of these forms, which may be one `column` of a table."""
    stored = _one_column(stored)
    labels = plain_labels(stored, column)
    if name_of(labels[-1]).lower() == "total" and (labels == labels[-1]).sum() == 1:
        raise DigitpadError(f"{stored.place(len(labels) - 1)}: delete this row of totals")
    if (row := _stray_row(labels)) is not None:
        name = name_of(labels[row])
        if column is not None and number(name) is None:
            raise DigitpadError(f"{stored.place(row)}: {not_a_number(column, name)}")
        kind = "number" if number(name) is None else "digit from 0 to 9"
        raise DigitpadError(f"{stored.place(row)}: the label {name} is not a {kind}, like the rest")
    return labels


def plain_labels(stored: Stored, column: int | None = None) -> Array:
    """A list of labels as int64 if all are whole numbers, and else as text."""
    values = stored.values
    if values.dtype == object:
        places: dict[str, int] = {}
        texts = ("" if value is None else name_of(value) for value in values)
        which = np.array([places.setdefault(text, len(places)) for text in texts], np.intp)
        distinct = list(places)
    else:
        unique, which = np.unique(values, return_inverse=True)
        distinct = (unique.astype(np.int64) if values.dtype == bool else unique).tolist()
    names = [_tidied(name_of(label)) for label in distinct]
    names = _respelled(names, np.bincount(which, minlength=len(names)).tolist())
    is_number = np.array([bool(re.fullmatch(r"-?[0-9]{1,18}", name)) for name in names], bool)
    words = [name for name, whole in zip(names, is_number, strict=True) if not whole]
    all_numbers = all(GAP_AMONG_NUMBERS.fullmatch(word) or number(word) for word in words)
    problems = [
        None if whole else _problem(name, all_numbers, column)
        for name, whole in zip(names, is_number, strict=True)
    ]
    if any(problems):
        row = int(np.array(problems, bool)[which].argmax())
        raise DigitpadError(f"{stored.place(row)}: {problems[which[row]]}")
    if len(set(names)) > MAX_CLASSES:
        raise DigitpadError(f"there are {len(names):,} classes, and the limit is {MAX_CLASSES:,}")
    return np.array(names if words else list(map(int, names)), str if words else np.int64)[which]


def _tidied(name: str) -> str:
    """One spelling for each label: 7 for 07 and 7.0, and é whether or not it is two characters."""
    name = unicodedata.normalize("NFC", name.strip())
    is_figure = re.fullmatch(
        r"'?[-+]?[0-9]{1,15}([.,][0-9]+([eE][-+][0-9]+)?)?", name.translate(TYPESET)
    )
    return name_of(number(name)) if is_figure and (number(name) or 0) % 1 == 0 else name


def _respelled(names: list[str], counts: list[int]) -> list[str]:
    """One "NINE" or "nine." among several "nine" is the same word. A and a are not."""
    keys = [unicodedata.normalize("NFKC", name).casefold().rstrip(".") for name in names]
    usual = {key: name for key, name, count in zip(keys, names, counts, strict=True) if count > 1}
    return [
        usual.get(key, name) if count == 1 and len(key) > 2 else name
        for key, name, count in zip(keys, names, counts, strict=True)
    ]


def _problem(word: str, all_numbers: bool, column: int | None) -> str | None:
    if GAP.fullmatch(word) or (all_numbers and GAP_AMONG_NUMBERS.fullmatch(word)):
        is_cell = column is not None and word
        return str(not_a_number(column or 0, word)) if is_cell else f"the label {word!r} is missing"
    if all_numbers:
        return f"the label {word[:40]} is not a whole number or a word"
    if "\ufffd" in word:
        return f"the label {word[:40]!r} is not UTF-8 text; save the file as UTF-8"
    if len(word) > MAX_LABEL_LENGTH:
        return f"the label {word[:40]!r}… is longer than {MAX_LABEL_LENGTH} characters"
    return None


def _stray_row(labels: Array) -> int | None:
    """A label that stands once among well-filled classes of another kind is a slip, not a class."""
    classes, first, counts = np.unique(labels, return_index=True, return_counts=True)
    for belongs in (as_digit, lambda label: number(name_of(label))):
        odd = np.array([belongs(label) is None for label in classes])
        is_rare = 0 < odd.sum() == counts[odd].sum() <= max(1, len(labels) // 1000)
        if is_rare and not odd.all() and np.median(counts[~odd]) >= 4:
            return int(first[odd].min())
    return None


def could_be_labels(values: Array) -> bool:
    if values.ndim == 2 and min(values.shape) > 1:
        return is_one_hot(values) or is_one_hot(values.T)
    return 0 < values.size == max(values.shape, default=0)


def is_one_hot(rows: Array) -> bool:
    """Each row marks one of its columns with a 1, and holds 0 or −1 in the others."""
    if rows.shape[1] < 2 or rows.dtype.kind not in "buif":
        return False
    # The first row rules out an array of images at no cost.
    return all(
        ((some == 1).sum(axis=1) == 1).all() and np.isin(some, (-1, 0, 1)).all()
        for some in (rows[:1], rows)
    )


def _one_column(stored: Stored) -> Stored:
    values = stored.values
    if not values.size:
        raise DigitpadError("there are no labels")
    if values.ndim == 2 and len(values) > 1:
        named = [i for i, heading in enumerate(stored.header) if is_label_column(heading)]
        has_id = bool(stored.header) and is_id_column(stored.header[0])
        if len(named) == 1:
            values = values[:, named]
        elif values.shape[1] > 1 and (has_id or is_all_different(values[:, 0])):
            values = values[:, 1:]
    if values.ndim == 2 and min(values.shape) > 1:
        marks = _as_marks(values)
        if is_one_hot(marks):
            return replace(stored, values=marks.argmax(axis=1))
        if is_one_hot(marks.T):
            return Stored(marks.argmax(axis=0))
    if values.size != max(values.shape, default=1):
        raise DigitpadError(
            f"expected one label for each image, or one-hot rows, not {values.shape} values"
        )
    return replace(stored, values=values.ravel())


def _as_marks(values: Array) -> Array:
    """Cells of text as numbers, with NaN for a word."""
    if values.dtype != object:
        return values
    numbers = {cell: number(name_of(cell)) for cell in set(values.flat)}
    return np.array([numbers[cell] for cell in values.flat], float).reshape(values.shape)


def is_all_different(column: Array) -> bool:
    """So are ids and file names. Labels seldom are, in more rows than there are digits."""
    is_whole = column.dtype.kind != "f" or (column == np.rint(column)).all()
    if column.dtype == np.uint8 and len(column) > 256:
        return False
    return bool(is_whole) and DIGITS < len(set(column.tolist())) == len(column)
