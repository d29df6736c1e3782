"""Where to cut a piece that may be several digits touching.

A cut is a seam, as in seam carving: a path from top to bottom that bends to cross little ink.
"""

from itertools import pairwise

import numpy as np

from digitpad.base.arrays import Floats, Integers
from digitpad.ink.pieces import Piece

ROWS = 28  # seams are found on a grid with this many cells to a digit's height
BEND = 0.1  # the cost of a sideways step, where crossing a stroke costs about 1
SLIVER = 0.2  # of a digit's height: a cut that takes off less than this is no use


def slices(piece: Piece, height: float) -> list[Piece]:
    """The piece from left to right, cut at every promising seam. `height` is a digit's."""
    cell = max(height / ROWS, piece.size / (40 * ROWS))
    x, y = ((piece.points - piece.box[:2]) / cell).astype(np.intp).clip(0).T
    # Few pixels leave holes in a finer grid, so each also fills the cells next to it.
    spread = range(max(1, int(np.ceil(piece.spacing / cell - 0.2))))
    ink = np.zeros((y.max() + len(spread), x.max() + len(spread)), np.float32)
    for down in spread:
        for across in spread:
            ink[y + down, x + across] = 1
    seams = _seams(ink / max(1.0, _thickness(ink)))
    slice_of = (x > seams[:, y]).sum(axis=0)
    numbers = [n for n in np.unique(slice_of) if _size(x, y, slice_of == n) > SLIVER * ROWS]
    edges = [0, *numbers[1:], len(seams) + 1]
    if len(numbers) < 2:
        return [piece]
    return [piece.part((slice_of >= low) & (slice_of < high)) for low, high in pairwise(edges)]


def _size(x: Integers, y: Integers, chosen: np.ndarray) -> int:
    return int(max(np.ptp(x[chosen]), np.ptp(y[chosen])))


def _thickness(ink: Floats) -> float:
    edges = np.abs(np.diff(ink, axis=0, prepend=0)).sum() + np.abs(np.diff(ink, prepend=0)).sum()
    return float(2.5 * ink.sum() / edges)


def _seams(ink: Floats) -> Integers:
    """(seams, rows): the column of each seam in each row."""
    rows, columns = ink.shape
    down, from_above = _cheapest(ink)
    up, from_below = _cheapest(ink[::-1])
    through = down + up[::-1] - ink
    # Every cell has a best seam through it. Those through the cheapest ink cells are the cuts.
    costs = np.where(ink > 0, through, np.inf)
    seams: list[Integers] = []
    for _ in range(2 + columns * 5 // ROWS):
        row, column = np.unravel_index(costs.argmin(), costs.shape)
        if costs[row, column] > 3.5:
            break
        above = _traced(from_above, row, column)[::-1]
        seam = np.array(above + _traced(from_below, rows - 1 - row, column)[1:])
        seams.append(seam)
        costs[np.abs(np.arange(columns) - seam[:, None]) <= 2] = np.inf
    return np.array(seams, np.intp).reshape(-1, rows)


def _cheapest(ink: Floats) -> tuple[Floats, Integers]:
    """The cost of the best path from the top to each cell, and the column it came from."""
    rows, columns = ink.shape
    costs, origins = ink.copy(), np.zeros(ink.shape, np.intp)
    options = np.full((3, columns), np.inf, np.float32)
    for row in range(1, rows):
        # A diagonal step pays for the corner it cuts, or it would slip through a thin stroke.
        before = costs[row - 1]
        options[0] = before
        options[1, 1:] = before[:-1] + BEND + np.minimum(ink[row - 1, 1:], ink[row, :-1])
        options[2, :-1] = before[1:] + BEND + np.minimum(ink[row - 1, :-1], ink[row, 1:])
        origins[row] = options.argmin(axis=0)
        costs[row] += options.min(axis=0)
    return costs, np.arange(columns) + np.array([0, -1, 1])[origins]


def _traced(origins: Integers, row: np.intp, column: np.intp) -> list[int]:
    path = [int(column)]
    for current in range(row, 0, -1):
        path.append(int(origins[current, path[-1]]))
    return path
