"""Labels as people store them: numbers or words, in a row or a column, one-hot, or beside an id."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

import numpy as np

from digitpad.base.arrays import DIGITS, Array
from digitpad.base.errors import DigitpadError
from digitpad.base.labels import MAX_CLASSES, as_digit, name_of, names_of
from digitpad.data.readers.names import is_id_column, label_columns
from digitpad.data.readers.stored import Stored
from digitpad.data.readers.text_cells import PICTURE_NAME, TYPESET, as_floats, number

MAX_LABEL_LENGTH = 200
GAP = re.compile(r"|#N/A|#[A-Z/0]+[!?]|<NA>")  # what a spreadsheet leaves, where a label is missing
GAP_AMONG_NUMBERS = re.compile(r"nan?|n/a|null|none|-?inf", re.IGNORECASE)
WHOLE_NUMBER = re.compile(r"'?[-+]?[0-9]{1,15}([.,][0-9]+)?([eE][-+][0-9]+)?")


def labels_in(stored: Stored, columns: Sequence[int] = ()) -> Array:
    """The labels in an array of any of these forms, or in some `columns` of a table."""
    values = stored.values
    if not values.size:
        raise DigitpadError("there are no labels")
    if not columns and values.size == max(values.shape, default=1):
        lines = stored.lines if len(stored.lines) == values.size else ()
        single = Stored(values.ravel(), lines=lines)
    elif values.ndim == 2:
        single = _one_of(stored, columns or range(values.shape[1]))
    else:
        raise DigitpadError(f"expected one label for each image, not {values.shape} values")
    labels = plain_labels(single)
    classes, first, counts = np.unique(labels, return_index=True, return_counts=True)
    if name_of(labels[-1]).lower() == "total" and (labels == labels[-1]).sum() == 1:
        raise single.fault(len(labels) - 1, "delete this row of totals")
    # A label that stands once among well-filled classes of another kind is a slip, not a class.
    for kind, value_of in (("number", number), ("digit from 0 to 9", as_digit)):
        odd = np.array([value_of(name) is None for name in names_of(classes)])
        is_rare = 0 < odd.sum() == counts[odd].sum() <= max(1, len(labels) // 1000)
        if is_rare and not odd.all() and np.median(counts[~odd]) >= 4:
            row = first[odd].min()
            raise single.fault(row, f"the label {labels[row]} is not a {kind}, like the rest")
    return labels


def _one_of(table: Stored, columns: Sequence[int]) -> Stored:
    """The column that is headed so, or that holds neither ids nor the same remark all along."""
    named = [column for column in label_columns(table.header) if column in columns]
    if len(named) == 1:
        columns = named
    elif len(columns) > 1 and is_id(table, columns[0]):
        columns = columns[1:]
    if len(columns) > 1:
        marks = table.values[:, columns]
        marks = as_floats(marks) if marks.dtype == object else marks
        for rows, lines in ((marks, table.lines), (marks.T, ())):
            if is_one_hot(rows):
                return Stored(rows.argmax(axis=1), lines=lines)
        varied = [c for c in columns if (table.cells(c) != table.cells(c)[0]).any()]
        columns = [column for column in varied if not is_id(table, column)] or columns
    if len(columns) > 1:
        raise DigitpadError(
            f"expected one label for each image, but columns {columns[0] + 1} and "
            f"{columns[1] + 1} could both hold them; head one of them label"
        )
    return Stored(table.cells(columns[0]), lines=table.lines)


def plain_labels(stored: Stored) -> Array:
    """A list of labels as int64 if all are whole numbers, and else as text."""
    values = stored.values.astype(np.uint8) if stored.values.dtype == bool else stored.values
    cells = values.tolist()
    if values.dtype == object:
        cells = ["" if cell is None else name_of(cell) for cell in cells]
    names = _respelled(Counter(cells))
    words = {cell: name for cell, name in names.items() if not re.fullmatch(r"-?[0-9]{1,18}", name)}
    all_numbers = all(GAP_AMONG_NUMBERS.fullmatch(word) or number(word) for word in words.values())
    for cell, word in words.items():
        if problem := _problem(word, all_numbers):
            raise stored.fault(cells.index(cell), f"the label {problem}")
    if (count := len(set(names.values()))) > MAX_CLASSES:
        raise DigitpadError(f"there are {count:,} classes, and the limit is {MAX_CLASSES:,}")
    labels = names if words else {cell: int(name) for cell, name in names.items()}
    return np.array([labels[cell] for cell in cells], str if words else np.int64)


def _respelled(counts: Counter[object]) -> dict[object, str]:
    """07 and 7.0 are 7, and one "NINE" or "nine." among several "nine" is that. A is not a."""
    names, keys = {}, {}
    for cell in counts:
        name = unicodedata.normalize("NFC", name_of(cell).strip())
        is_whole = WHOLE_NUMBER.fullmatch(name.translate(TYPESET)) and (number(name) or 0) % 1 == 0
        names[cell] = name_of(number(name)) if is_whole else name
        keys[cell] = unicodedata.normalize("NFKC", name).casefold().rstrip(".")
    usual = {key: names[cell] for cell, key in keys.items() if counts[cell] > 1 and len(key) > 2}
    return {c: usual.get(keys[c], name) if counts[c] == 1 else name for c, name in names.items()}


def _problem(word: str, all_numbers: bool) -> str | None:
    if GAP.fullmatch(word) or (all_numbers and GAP_AMONG_NUMBERS.fullmatch(word)):
        return f"{word!r} is missing"
    if all_numbers:
        return f"{word[:40]} is not a whole number or a word"
    if "\ufffd" in word:
        return f"{word[:40]!r} is not UTF-8 text; save the file as UTF-8"
    if len(word) > MAX_LABEL_LENGTH:
        return f"{word[:40]!r}… is longer than {MAX_LABEL_LENGTH} characters"
    return None


def could_be_labels(values: Array) -> bool:
    if values.ndim == 2 and min(values.shape) > 1:
        return is_one_hot(values) or is_one_hot(values.T)
    return 0 < values.size == max(values.shape, default=0)


def is_one_hot(rows: Array) -> bool:
    """Each row marks one of its columns with a 1, and holds 0 or −1 in the others."""
    return rows.dtype.kind in "buif" and all(
        ((some == 1).sum(axis=1) == 1).all() and np.isin(some, (-1, 0, 1)).all()
        for some in (rows[:1], rows)  # the first row rules out an array of images at no cost
    )


def is_id(table: Stored, column: int) -> bool:
    """Ids and file names all differ. Labels seldom do, in more rows than there are digits."""
    cells = table.cells(column)
    is_headed = table.header and column not in table.words and is_id_column(table.header[column])
    is_whole = cells.dtype.kind != "f" or (cells == np.rint(cells)).all()
    all_differ = is_whole and DIGITS < len(set(cells.tolist())) == len(cells)
    return bool(is_headed or all_differ or PICTURE_NAME.search(str(cells[0])))
