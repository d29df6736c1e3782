"""Where to cut a piece that may be several marks touching.

A cut is a seam, as in seam carving: a path from top to bottom that winds between the strokes and
goes through them in as few places as it can. Cuts are offered generously, and the search chooses.
"""

from collections.abc import Sequence

import numpy as np

from digitpad.base.arrays import Floats, Integers
from digitpad.ink.fit import SIDE
from digitpad.page.pieces import Piece
from digitpad.page.strip import Strip

SPACING = 4  # cells; a line's height has SIDE of them
BEND = 0.1  # the toll for a step sideways or further through ink, where entering ink takes 1


def slices(pieces: Sequence[Piece], strip: Strip) -> list[list[Piece]]:
    """Each piece from left to right, cut at every promising seam."""
    # The pieces are set side by side with their middles level, so that one search cuts them all.
    cells, width = [], 0
    for piece in pieces:
        x, y = strip.straightened(piece.points).T * SIDE
        across = (x - x.min()).astype(np.intp) + width
        down = (y - (y.min() + y.max()) / 2).clip(-SIDE, SIDE).astype(np.intp)
        cells.append((across, down))
        width = across.max() + 1 + SPACING
    x, y = np.concatenate(cells, axis=1)
    reach = np.abs(y).max() + 1
    ink = np.zeros((2 * reach + 2, width + -width % SPACING), np.float32)
    # Each point covers four cells, or else a seam would slip through a thin stroke.
    for below, beside in np.ndindex(2, 2):
        ink[y + reach + below, x + beside] = 1
    seams = np.zeros(ink.shape, np.int32)
    np.add.at(seams, (np.arange(len(ink)), _seams(ink)), 1)
    slice_of = seams.cumsum(axis=1) - seams  # how many seams pass on a cell's left
    return [
        _parted(piece, slice_of[down + reach, across])
        for piece, (across, down) in zip(pieces, cells, strict=True)
    ]


def _parted(piece: Piece, slice_of: Integers) -> list[Piece]:
    numbers = np.unique(slice_of)
    return [piece.part(slice_of == number) for number in numbers] if len(numbers) > 1 else [piece]


def _seams(ink: Floats) -> Integers:
    """(seams, rows): the cheapest seam through each stretch of the middle row. No two cross."""
    middle, columns = len(ink) // 2, ink.shape[1]
    # From the top and from the bottom at once, as two halves of one wide row.
    halves = np.hstack([ink[:middle], ink[: middle - 1 : -1]])
    halves = np.diff(halves, axis=0, prepend=0).clip(min=0) + BEND * halves
    tolls, steps = np.zeros(2 * columns + 2, np.float32), []
    tolls[[0, -1]] = np.inf
    for row in halves:
        left, right, straight = tolls[:-2] + BEND, tolls[2:] + BEND, tolls[1:-1]
        aside = np.minimum(left, right)
        steps.append(np.where(left <= right, -1, 1) * (aside < straight))
        tolls[1:-1] = np.minimum(aside, straight) + row
    # Where the halves meet in ink, such as the wall between two 0s, they entered it only once.
    through = tolls[1:-1].reshape(2, -1).sum(axis=0) - ink[middle - 1] * ink[middle]
    through = through.reshape(-1, SPACING)
    chosen = through.argmin(axis=1) + np.arange(0, columns, SPACING)
    path = [np.array([chosen, chosen + columns])]
    for step in steps[:0:-1]:
        path.append(path[-1] + step[path[-1]])
    upper, lower = np.array(path).swapaxes(0, 1)
    return np.vstack([upper[::-1], lower - columns]).T.clip(0, columns - 1)
