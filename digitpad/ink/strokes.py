"""Pen strokes, and the one rasteriser that turns them into ink."""

import math
from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from digitpad.base.arrays import Floats, Integers
from digitpad.base.parallel import chunks

Stroke: TypeAlias = Floats  # (points, 2): x, then y pointing down
Strokes: TypeAlias = Sequence[Stroke]

GRID = 4  # traced points lie on a grid of this many steps to a pixel
STEP = 0.9  # of the grid: just under 1, so that a traced line has no holes
PIXELS_AT_ONCE = 250_000  # bounds the memory that a broad pen takes
ERASER_STEPS = 8  # points to the eraser's radius, which is how finely it cuts


def bounds(strokes: Strokes) -> tuple[Floats, Floats]:
    """The top left and the bottom right corner."""
    x, y = np.concatenate(strokes).T
    return np.array([x.min(), y.min()]), np.array([x.max(), y.max()])


def densify(stroke: Stroke, spacing: float) -> Stroke:
    """The same path, with points evenly spread at most `spacing` apart."""
    return _walk(stroke, np.array([len(stroke)]), spacing)


def _walk(points: Floats, sizes: Integers, spacing: float) -> Floats:
    """`densify` for strokes of these sizes, joined end to end: many cost no more than one."""
    path = points[:, 0] + 1j * points[:, 1]
    travelled = np.concatenate([[0], np.abs(np.diff(path)).cumsum()])
    ends = sizes.cumsum()
    starts = travelled[ends - sizes]
    lengths = travelled[ends - 1] - starts
    counts = np.ceil(lengths / spacing).astype(np.intp) + 1
    steps = np.arange(counts.sum()) - (counts.cumsum() - counts).repeat(counts)
    stops = starts.repeat(counts) + steps * (lengths / np.maximum(counts - 1, 1)).repeat(counts)
    return np.interp(stops, travelled, path).view(np.float64).reshape(-1, 2)


def trace(
    strokes: Strokes, shape: tuple[int, int], scale: float = 1, origin: Floats | float = 0
) -> Floats:
    """Every place on a page of `shape` that the pen passed, once each, as (points, 2).

    What is left of a drawing has no stroke order, no direction and no pen speed.
    """
    if not len(strokes):
        return np.empty((0, 2))
    height, width = shape[0] * GRID + 1, shape[1] * GRID + 1
    points = (np.concatenate(strokes, dtype=float) - origin) * (scale * GRID)
    x, y = np.rint(_walk(points, np.array([len(one) for one in strokes]), STEP)).astype(np.intp).T
    visited = np.zeros(height * width, bool)
    visited[y.clip(0, height - 1) * width + x.clip(0, width - 1)] = True
    y, x = np.divmod(np.flatnonzero(visited), width)
    return np.column_stack([x, y]) / GRID


def stamp(points: Floats, shape: tuple[int, int], pen: float) -> Floats:
    """Press a round, anti-aliased pen `pen` pixels wide at each point.

    Pixel (row, column) has its centre at x = column + ½, y = row + ½.
    """
    reach = math.ceil(pen / 2 + 0.5)
    offsets = np.arange(1 - reach, reach + 1)[:, None]
    ink = np.zeros(shape[0] * shape[1], np.float32)
    for rows in chunks(len(points), max(1, PIXELS_AT_ONCE // reach**2)):
        x, y = points[rows].T - 0.5
        across = (np.floor(x).astype(np.intp) + offsets).clip(0, shape[1] - 1)
        down = (np.floor(y).astype(np.intp) + offsets).clip(0, shape[0] - 1)
        distance = np.sqrt((across - x) ** 2 + ((down - y) ** 2)[:, None], dtype=np.float32)
        pixels = down[:, None] * shape[1] + across
        np.maximum.at(ink, pixels.ravel(), (pen / 2 + 0.5 - distance).ravel())
    return np.minimum(ink, 1).reshape(shape)


def rasterise(strokes: Strokes, shape: tuple[int, int], pen: float, scale: float = 1) -> Floats:
    """Strokes and a pen, in units of `scale` pixels → ink from 0 to 1."""
    return stamp(trace(strokes, shape, scale), shape, pen * scale)


def erase(strokes: Strokes, centre: Floats, radius: float) -> list[Stroke]:
    """What remains of the strokes after rubbing out a disc."""
    remaining = []
    for stroke in strokes:
        dense = densify(stroke, radius / ERASER_STEPS)
        outside = np.linalg.norm(dense - centre, axis=1) > radius
        if outside.all():
            remaining.append(stroke)
            continue
        edges = np.flatnonzero(np.diff(outside, prepend=False, append=False))
        remaining += [dense[start:end] for start, end in edges.reshape(-1, 2)]
    return remaining
