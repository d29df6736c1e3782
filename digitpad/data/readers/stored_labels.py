"""Labels as people store them: a row or a column, text, one-hot, beside an id, or from 1 to 10."""

from dataclasses import replace

import numpy as np

from digitpad.base.arrays import DIGITS, Array, Integers
from digitpad.base.errors import DigitpadError
from digitpad.data.readers.names import is_id_column, is_label_column
from digitpad.data.readers.stored import Stored


def as_labels(stored: Stored) -> Integers:
    """Whole numbers from 0 to 9, or else from 1 to 10."""
    stored = _one_column(stored)
    values = stored.values
    if values.dtype.kind in "SU":
        try:
            values = values.astype(np.float64)
        except ValueError as error:
            raise DigitpadError("the labels are words, not digits from 0 to 9") from error
    first = 0 if (values == 0).any() else 1
    is_bad = ~np.isin(values, np.arange(first, first + DIGITS))
    if is_bad.any():
        row = int(is_bad.argmax())
        raise DigitpadError(
            f"{stored.place(row)}: the label {values[row]:g} is not a digit from 0 to 9"
        )
    return values.astype(np.int64)


def meanings(labels: Integers) -> list[Integers]:
    """MATLAB counts from 1, so its users either write 0 as 10 or add 1 to every digit."""
    return [labels % DIGITS, labels - 1] if (labels == DIGITS).any() else [labels]


def could_be_labels(values: Array) -> bool:
    if values.ndim == 2 and min(values.shape) > 1:
        return is_one_hot(values) or is_one_hot(values.T)
    return 0 < values.size == max(values.shape, default=0)


def is_one_hot(rows: Array) -> bool:
    """Each row marks one of ten columns with a 1, and holds 0 or −1 in the others."""
    if rows.shape[1] != DIGITS or rows.dtype.kind not in "buif":
        return False
    return bool(((rows == 1).sum(axis=1) == 1).all() and np.isin(rows, (-1, 0, 1)).all())


def _one_column(stored: Stored) -> Stored:
    values = stored.values
    if not values.size:
        raise DigitpadError("there are no labels")
    if values.ndim == 2 and len(values) > 1:
        named = [i for i, heading in enumerate(stored.header) if is_label_column(heading)]
        has_id = bool(stored.header) and is_id_column(stored.header[0])
        if len(named) == 1:
            values = values[:, named]
        elif values.shape[1] > 1 and (has_id or counts_rows(values[:, 0])):
            values = values[:, 1:]
    if values.ndim == 2 and is_one_hot(values):
        return replace(stored, values=values.argmax(axis=1))
    if values.ndim == 2 and is_one_hot(values.T):
        return Stored(values.argmax(axis=0))
    if values.size != max(values.shape, default=1):
        raise DigitpadError(
            f"expected one label for each image, or one-hot rows of ten, not {values.shape} values"
        )
    return replace(stored, values=values.ravel())


def counts_rows(column: Array) -> bool:
    """An id is different in every row, which labels cannot be beyond ten rows."""
    if len(column) <= DIGITS or column.dtype.kind not in "uif":
        return False
    return len(np.unique(column)) == len(column) and bool((column == np.rint(column)).all())
