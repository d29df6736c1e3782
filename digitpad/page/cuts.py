"""Where to cut a piece that may be several digits touching.

A cut is a seam, as in seam carving: a path from top to bottom that winds between the strokes and
goes through them in as few places as it can.
"""

import math
from typing import NamedTuple

import numpy as np

from digitpad.base.arrays import Floats, Integers, Mask
from digitpad.page.pieces import Piece

ROWS = 32  # seams are found on a grid with this many cells to a digit's height
STEPS = np.array([0, -1, 1, -2, 2])  # sideways, from one row to the next
# A seam pays 1 for each stroke that it enters, and a little for the rest.
BEND = 0.06  # for each cell sideways
DEPTH = 0.15  # for each pen's width travelled in ink
# Amounts of ink, as lengths of stroke in digit heights.
LEAST_DIGIT = 0.5
LEAST_SLICE = 0.2
DENSEST = 7  # for each height of width; digits have about 4


class Seam(NamedTuple):
    columns: Integers  # one for each row; the cells up to it lie on its left
    ink_before: float


def slices(piece: Piece, height: float) -> list[Piece]:
    """The piece from left to right, cut at every promising seam. `height` is a digit's."""
    cell = max(height / ROWS, piece.height / (2 * ROWS), piece.width / (20 * ROWS))
    x, y = ((piece.points - piece.points.min(axis=0)) / cell).astype(np.intp).T
    # Large pixels would leave holes in the grid, so each fills all the cells that it covers.
    covered = max(1, math.ceil(piece.spacing / cell))
    ink = np.zeros((y.max() + covered, x.max() + covered), bool)
    for down, across in np.ndindex(covered, covered):
        ink[y + down, x + across] = True
    outline = np.diff(ink, axis=0, prepend=False).sum() + np.diff(ink, prepend=False).sum()
    pen = max(1, 2.5 * ink.sum() / outline)
    seams = _seams(ink, pen)
    slice_of = np.sum([x + covered // 2 > seam.columns[y + covered // 2] for seam in seams], axis=0)
    numbers = np.unique(slice_of)
    return [piece.part(slice_of == number) for number in numbers] if len(numbers) > 1 else [piece]


def _seams(ink: Mask, pen: float) -> list[Seam]:
    """From the left edge to the right edge. No two cross."""
    rows, columns = ink.shape
    down, from_above = _cheapest(ink, DEPTH / pen)
    up, from_below = _cheapest(ink[::-1], DEPTH / pen)
    # Each cell of ink has a best seam through it. The cheapest of those come first.
    tolls = np.where(ink, down + up[::-1], np.inf)
    ink_up_to = ink.cumsum(axis=1) / (pen * ROWS)
    total = ink_up_to[:, -1].sum()
    seams = [Seam(np.full(rows, -1), 0), Seam(np.full(rows, columns - 1), total)]
    is_scribble = total > DENSEST * (columns / ROWS + 0.5)
    while tolls.min() < np.inf and not is_scribble:
        row, column = divmod(int(tolls.argmin()), columns)
        above, below = _traced(from_above, row, column), _traced(from_below, rows - 1 - row, column)
        path = np.array(above[::-1] + below[1:])
        tolls[np.abs(np.arange(columns) - path[:, None]) <= 2] = np.inf
        place = sum(seam.columns[row] < column for seam in seams)
        left, right = seams[place - 1], seams[place]
        path = path.clip(left.columns, right.columns)
        before = ink_up_to[np.arange(rows), path].sum()
        is_new = left.ink_before + LEAST_SLICE < before < right.ink_before - LEAST_SLICE
        if is_new and LEAST_DIGIT < before < total - LEAST_DIGIT:
            seams.insert(place, Seam(path, before))
    return seams


def _cheapest(ink: Mask, per_cell: float) -> tuple[Floats, Integers]:
    """The toll of the best path from the top to each cell, and the column it came from."""
    rows, columns = ink.shape
    here, sideways = np.arange(columns), np.abs(STEPS)[:, None]
    sources = (here + STEPS[:, None]).clip(0, columns - 1)
    next_to = (here + np.sign(STEPS)[:, None]).clip(0, columns - 1)
    above, below = ink[:-1], ink[1:]
    # A sideways step must not slip between the cells of a thin stroke.
    slips = below[:, next_to] & (above[:, None] | above[:, next_to])
    meets = below[:, None] | slips | (above[:, next_to] & below[:, sources])
    enters = meets & ~above[:, sources]
    prices = enters + meets * per_cell * np.hypot(1, sideways) + BEND * sideways
    tolls, origins = ink * (1 + per_cell), np.zeros(ink.shape, np.intp)
    for row in range(1, rows):
        options = tolls[row - 1, sources] + prices[row - 1]
        choice = options.argmin(axis=0)
        tolls[row], origins[row] = options[choice, here], sources[choice, here]
    return tolls, origins


def _traced(origins: Integers, row: int, column: int) -> list[int]:
    path = [column]
    for current in range(row, 0, -1):
        path.append(int(origins[current, path[-1]]))
    return path
