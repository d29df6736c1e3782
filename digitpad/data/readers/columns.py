"""Take apart a table whose rows hold a label, and perhaps an id, beside the pixels."""

from dataclasses import replace

import numpy as np

from digitpad.base.arrays import DIGITS, Array
from digitpad.base.errors import DigitpadError
from digitpad.data.readers.image_layout import flat_shape
from digitpad.data.readers.names import is_id_column, is_label_column
from digitpad.data.readers.stored import LabelColumn, Options, Stored
from digitpad.data.readers.stored_labels import counts_rows, is_one_hot


def split_columns(table: Stored, options: Options) -> tuple[Array, Stored | None]:
    """The pixels, and the labels if the rows have any."""
    values, header = table.values, list(table.header)
    if _starts_with_id(table, options):
        values, header = values[:, 1:], header[1:]
    width = values.shape[1]
    named = [column for column, heading in enumerate(header) if is_label_column(heading)]
    if named and options.label_column == "auto":
        return _take(table, values, named[0], 1)
    if flat_shape(width, options.shape) and options.label_column == "auto":
        return values, None
    if flat_shape(width - DIGITS, options.shape):
        for start in (0, width - DIGITS):
            if is_one_hot(values[:, start : start + DIGITS]):
                return _take(table, values, start, DIGITS)
    if options.label_column == "auto" and not flat_shape(width - 1, options.shape):
        return values, None
    side = _label_side(values) if options.label_column == "auto" else options.label_column
    return _take(table, values, 0 if side == "first" else width - 1, 1)


def _starts_with_id(table: Stored, options: Options) -> bool:
    width = table.values.shape[1]
    if flat_shape(width, options.shape):
        return False
    if table.header and is_id_column(table.header[0]):
        return True
    column = table.values[:, 0]
    # In ten rows or fewer, 0, 1, 2, ... may be labels; it is an id if a column is left over.
    is_spare = flat_shape(width - 2, options.shape) and (np.diff(column) == 1).all()
    return counts_rows(column) or bool(is_spare)


def _take(table: Stored, values: Array, start: int, count: int) -> tuple[Array, Stored]:
    before, labels, after = np.split(values, [start, start + count], axis=1)
    pixels = (
        np.hstack([before, after])
        if before.size and after.size
        else max(before, after, key=np.size)
    )
    return pixels, replace(table, values=labels, header=())


def _label_side(values: Array) -> LabelColumn:
    """One end is a label and the other a corner of the image, which is mostly bare paper."""
    paper = np.median(values[:, [1, -2]])
    first, last = (
        np.mean(np.isin(column, np.arange(DIGITS + 1)) & (column != paper))
        for column in (values[:, 0], values[:, -1])
    )
    if max(first, last) < max(0.3, 2 * min(first, last)):
        raise DigitpadError(
            "cannot tell whether the first or the last column holds the labels, from 0 to 9; "
            "say so with --label-column first or --label-column last"
        )
    return "first" if first > last else "last"
