"""Take apart a table whose rows hold a label, and perhaps an id or remarks, beside the pixels."""

from typing import NamedTuple

import numpy as np

from digitpad.base.arrays import Array
from digitpad.base.errors import DigitpadError
from digitpad.base.labels import MAX_CLASSES
from digitpad.data.readers.dialect import is_data, not_a_number, number
from digitpad.data.readers.image_layout import flat_shape
from digitpad.data.readers.names import is_id_column, is_label_column
from digitpad.data.readers.stored import Options, Stored
from digitpad.data.readers.stored_labels import is_all_different, is_one_hot, labels_in


class Columns(NamedTuple):
    pixels: list[int]
    labels: list[int]  # none, one, or several that are one-hot


def pixels_in(table: Stored, columns: list[int] | None = None) -> Array:
    """These columns, or all, checked to be numbers. They are not copied if they stand together."""
    for column, cells in table.words.items():
        for row, cell in enumerate(cells if columns is None or column in columns else ()):
            if (value := number(cell)) is None or not abs(value) < 1e38:
                raise DigitpadError(f"{table.place(row)}: {not_a_number(column, cell)}")
    if columns is None:
        return table.values
    is_run = columns and columns[-1] - columns[0] == len(columns) - 1
    return table.values[:, slice(columns[0], columns[-1] + 1) if is_run else columns]


def labels_of(table: Stored, columns: list[int]) -> Array:
    if len(columns) > 1:
        return pixels_in(table, columns).argmax(axis=1)
    return labels_in(Stored(_cells(table, columns[0]), lines=table.lines), columns[0])


def find_columns(table: Stored, options: Options) -> Columns:
    everything = range(table.values.shape[1])
    texts = [column for column, cells in table.words.items() if not is_data(_some(cells))]
    kept = [column for column in everything if column not in texts]
    named = [column for column, heading in enumerate(table.header) if is_label_column(heading)]
    if kept and kept[0] not in named and _starts_with_id(table, kept, options):
        kept = kept[1:]
    side = options.label_column
    if named and side == "auto":
        return Columns([column for column in kept if column != named[0]], named[:1])
    if flat_shape(len(kept), options.shape):
        words = [column for column in texts if any(table.words[column])]
        if side != "auto" and words:
            return Columns(kept, [min(words) if side == "first" else max(words)])
        if side == "auto":
            return Columns(kept, _word_labels(table, words))
    if not flat_shape(len(kept) - 1, options.shape):
        if one_hot := _one_hot_columns(table, kept, options):
            return Columns([column for column in kept if column not in one_hot], one_hot)
        if side == "auto" or len(kept) < 2:
            return Columns(kept, [])
    if side == "first" or (side == "auto" and _labels_come_first(table, kept)):
        return Columns(kept[1:], kept[:1])
    return Columns(kept[:-1], kept[-1:])


def _some(cells: Array) -> list[str]:
    return [cell or "empty" for cell in cells[:: 1 + len(cells) // 200]]


def _cells(table: Stored, column: int) -> Array:
    return table.words.get(column, table.values[:, column])


def _starts_with_id(table: Stored, kept: list[int], options: Options) -> bool:
    if flat_shape(len(kept), options.shape):
        return False
    if table.header and is_id_column(table.header[kept[0]]):
        return True
    if options.label_column == "first" and flat_shape(len(kept) - 1, options.shape):
        return False
    # In a short table, 0, 1, 2, ... may be labels; it is an id if a column is left over.
    counts_up = (np.diff(table.values[:, kept[0]]) == 1).all()
    is_spare = flat_shape(len(kept) - 2, options.shape) and counts_up
    return bool(is_spare) or is_all_different(_cells(table, kept[0]))


def _word_labels(table: Stored, columns: list[int]) -> list[int]:
    """Of the columns of words, the one that is neither file names nor the same remark all along."""
    found = [column for column in columns if not is_all_different(table.words[column])]
    found = [column for column in found if len(set(table.words[column])) > 1] or found
    if len(found) > 1:
        raise DigitpadError(
            f"columns {found[0] + 1} and {found[1] + 1} could both hold the labels; head one of "
            "them label, or give --label-column first or --label-column last"
        )
    return found


def _one_hot_columns(table: Stored, kept: list[int], options: Options) -> list[int]:
    for count in range(2, min(len(kept), MAX_CLASSES + 1)):
        if flat_shape(len(kept) - count, options.shape):
            for columns in (kept[:count], kept[-count:]):
                if is_one_hot(table.values[:9, columns]) and is_one_hot(table.values[:, columns]):
                    return columns
    return []


def _labels_come_first(table: Stored, kept: list[int]) -> bool:
    """One end is a label. The other is a corner of the image, so it is much like its neighbour."""
    some = table.values[:: 1 + len(table.values) // 2000]
    ends, neighbours = (some[:, [kept[i], kept[-1 - i]]].astype(float) for i in (0, 1))
    is_whole = (ends == np.rint(ends)).mean(axis=0) > 0.9
    first, last = abs(ends - neighbours).mean(axis=0) * is_whole
    if max(first, last) <= max(0.1, 2 * min(first, last)):
        raise DigitpadError(
            "cannot tell whether the first or the last column holds the labels; "
            "say so with --label-column first or --label-column last"
        )
    return bool(first > last)
