"""A photo of a sheet of examples, with one row for each class. Nothing is known of their shapes."""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from digitpad.base.arrays import Array, Floats
from digitpad.base.errors import DigitpadError
from digitpad.page.clean import clean_pieces
from digitpad.page.marks import picture_writing
from digitpad.page.pieces import Piece, boxes_of, join

MOST_PIECES = 3000  # each is compared with every other
# As shares of a usual symbol's size.
TOGETHER = 0.3  # pieces of ink with less between them are one symbol, as in i
SPECK = 0.2
LEVEL = 0.6  # how far a symbol's middle may lie above or below its left neighbour's
# As shares of a piece's own width.
FLAT = 0.3  # a bar is no higher than this
STACKED = 0.7  # bars with less between them, one above the other, are one symbol, as in =


def sheet_rows(picture: Image.Image) -> list[list[Floats]]:
    """The fitted symbols of each row, from the top left."""
    from scipy.sparse.csgraph import connected_components  # slow to import

    if not (pieces := clean_pieces(picture) or picture_writing(picture).pieces):
        return []
    if len(pieces) > MOST_PIECES:
        raise DigitpadError(f"a sheet of examples may have {MOST_PIECES:,} pieces of ink at most")
    count, groups = connected_components(_belong_together(pieces))
    symbols = [
        join([pieces[i] for i in np.flatnonzero(groups == g).tolist()]) for g in range(count)
    ]
    size = _usual_size(symbols)
    rows = _rows([symbol for symbol in symbols if symbol.size >= SPECK * size], LEVEL * size)
    return [[symbol.image for symbol in row] for row in rows]


def _belong_together(pieces: Sequence[Piece]) -> Array:
    """(n, n): whether two pieces are parts of one symbol."""
    left, top, right, bottom = boxes_of(pieces)
    across, down = left[:, None] - right, top[:, None] - bottom
    across, down = np.maximum(across, across.T).clip(0), np.maximum(down, down.T).clip(0)
    bars = np.where(bottom - top <= FLAT * (right - left), right - left, 0)
    are_stacked = (across == 0) & (down < STACKED * np.minimum(bars[:, None], bars))
    return are_stacked | (np.hypot(across, down) <= TOGETHER * _usual_size(pieces))


def _usual_size(pieces: Sequence[Piece]) -> float:
    """The median, with large pieces counting more: many are mere dots and specks."""
    sizes = np.sort([piece.size for piece in pieces])
    return float(sizes[np.searchsorted(sizes.cumsum(), sizes.sum() / 2)])


def _rows(symbols: Sequence[Piece], leeway: float) -> list[list[Piece]]:
    """Each symbol continues the row that ends level with it, so rows may slope."""
    left, top, _, bottom = boxes_of(symbols)
    middles, rows = (top + bottom) / 2, list[list[int]]()
    for index in np.argsort(left).tolist():
        misses = [abs(middles[index] - middles[row[-2:]].mean()) for row in rows]
        if min(misses, default=np.inf) <= leeway:
            rows[int(np.argmin(misses))].append(index)
        else:
            rows.append([index])
    return [[symbols[i] for i in row] for row in sorted(rows, key=lambda row: middles[row[0]])]
