"""Take apart a table whose rows hold a label, and perhaps an id or remarks, beside the pixels."""

import re

import numpy as np

from digitpad.base.arrays import Array
from digitpad.base.errors import DigitpadError
from digitpad.base.labels import MAX_CLASSES
from digitpad.data.readers.image_layout import flat_shape
from digitpad.data.readers.names import label_columns
from digitpad.data.readers.stored import Options, Stored
from digitpad.data.readers.stored_labels import is_id, is_one_hot


def in_pixel_order(table: Stored) -> Stored:
    """With the columns pixel1, pixel10, pixel2 ... put back in the order of their numbers."""
    matches = [re.fullmatch(r"(\D+)(\d{1,9})", heading) for heading in table.header]
    numbered = {column: match for column, match in enumerate(matches) if match}
    wanted = sorted(numbered, key=lambda column: int(numbered[column][2]))
    if len({match[1] for match in numbered.values()}) != 1 or wanted == list(numbered):
        return table
    order = [wanted.pop(0) if column in numbered else column for column in range(len(matches))]
    words = {order.index(column): cells for column, cells in table.words.items()}
    return Stored(table.values[:, order], [table.header[c] for c in order], table.lines, words)


def take_apart(table: Stored, options: Options) -> tuple[Array, list[int]]:
    """The pixels, and the columns that may hold the labels."""
    side = options.label_column
    named = label_columns(table.header)[:1] if side == "auto" else []
    texts = [c for c in sorted(table.words) if np.isnan(table.values[:, c]).mean() >= 0.5]
    kept = [column for column in range(table.values.shape[1]) if column not in named + texts]
    extras = range(min(len(kept), MAX_CLASSES + 2))
    spare = [n for n in extras if flat_shape(len(kept) - n, options.shape)]  # beside an image
    if kept and 0 not in spare and not (side == "first" and 1 in spare):
        # In a short table, 0, 1, 2, ... may be labels; it is an id if a column is left over.
        counts_up = (np.diff(table.values[:, kept[0]]) > 0).all()
        if is_id(table, kept[0]) or (counts_up and 2 - len(named) in spare):
            kept, spare = kept[1:], [n - 1 for n in spare]
    if named or 0 in spare:
        texts = [column for column in texts if any(table.words[column])]
        ends = {"first": texts[:1], "last": texts[-1:]}
        labels = named or ends.get(side, [c for c in texts if not is_id(table, c)])
    else:
        labels = _label_end(table, kept, spare, side)
    pixels = [column for column in kept if column not in labels]
    table.check_numbers(pixels)
    is_run = pixels and pixels[-1] - pixels[0] == len(pixels) - 1  # then nothing is copied
    return table.values[:, slice(pixels[0], pixels[-1] + 1) if is_run else pixels], labels


def _label_end(table: Stored, kept: list[int], spare: list[int], side: str) -> list[int]:
    """One column at either end, or several that are one-hot, such that the rest is an image."""
    for columns in (end for n in spare if 1 not in spare for end in (kept[:n], kept[-n:])):
        if is_one_hot(table.values[:9, columns]) and is_one_hot(table.values[:, columns]):
            return columns
    if side != "auto" or 1 not in spare:
        return {"first": kept[:1], "last": kept[-1:], "auto": []}[side]
    # The other end is a corner of the image, so it is much like its neighbour.
    some = table.values[:: 1 + len(table.values) // 2000]
    ends, beside = (np.nan_to_num(some[:, [kept[i], kept[-1 - i]]].astype(float)) for i in (0, 1))
    first, last = abs(ends - beside).mean(axis=0) * ((ends == np.rint(ends)).mean(axis=0) > 0.9)
    if max(first, last) <= max(0.1, 2 * min(first, last)):
        raise DigitpadError(
            "cannot tell whether the first or the last column holds the labels; "
            "say so with --label-column first or --label-column last"
        )
    return kept[:1] if first > last else kept[-1:]
