"""What the scorer sees of a candidate: its shape, and its size and place in the line.

The shape is the gradient directions of `features/gradients.py`. Candidates share most of their
ink, so no image is made of each: the line's edges are moved straight into each one's frame.
"""

import numpy as np

from digitpad.base.arrays import Array, Floats, Integers
from digitpad.features.gradients import ARROWS
from digitpad.ink.fit import SIDE
from digitpad.ink.straighten import SPREAD
from digitpad.reading.lattice import Lattice

GRID = 8
CELLS = 2 * GRID  # across a candidate's frame
# (GRID, CELLS): each point of the grid gathers from the cells under a Gaussian.
POOLING = np.exp(-((np.arange(CELLS) - 2 * np.arange(GRID)[:, None] - 0.5) ** 2) / 2, dtype="f4")
LEAST_SPREAD = 0.08  # heights; so that a dot is not blown up into a 0
CONTEXT = 2  # heights to each side, in which the neighbours are looked at


def describe(lattice: Lattice, runs: slice | Integers) -> tuple[Floats, Floats]:
    """The shapes and the places of some candidates, each as rows."""
    starts, ends = lattice.starts[runs], lattice.ends[runs]
    strip, running = lattice.strip, lattice.running
    first, last = lattice.first_edges[starts], lattice.first_edges[ends]
    own = running[:, last] - running[:, first]
    mass, cx, cy, xx, xy, yy = _moments(own)
    slant = xy / yy
    across, down = np.sqrt(xx - slant * xy), np.sqrt(yy)

    # As in `straighten`, the aspect ratio r is made √r. But the slant is half the line's, so that
    # the scorer errs on other marks than the default model does.
    longer = np.maximum(across, down)
    frames = cx, cy, slant / 2, SPREAD * np.sqrt(across * longer), SPREAD * np.sqrt(down * longer)
    counts = last - first
    chosen = np.arange(counts.sum()) + (first - counts.cumsum() + counts).repeat(counts)
    x, y, gradients = lattice.x[chosen], lattice.y[chosen], lattice.gradients[chosen]
    shapes = _shapes(x, y, gradients, counts, np.array(frames), strip.slant)

    # The writing around a candidate, in which its own ink counts for little.
    onset = np.maximum.accumulate(lattice.left)
    near = lattice.first_edges[onset.searchsorted([cx - CONTEXT - 0.5, cx + CONTEXT])]
    around = running[:, np.maximum(near[1], last)] - running[:, np.minimum(near[0], first)]
    _, _, level, _, _, variance = _moments(around - own * (1 - LEAST_SPREAD))
    height = SPREAD * np.sqrt(variance)
    left, top = -lattice.most(-lattice.left, runs), -lattice.most(-lattice.top, runs)
    right, bottom = lattice.most(lattice.right, runs), lattice.most(lattice.bottom, runs)
    inner_gaps = lattice.most(lattice.gaps, runs, skip=1)
    inner_gaps[ends - starts == 1] = -1
    places = [
        np.tanh((top - level) / height),
        np.tanh((bottom - level) / height),
        np.tanh((cy - level) / height),
        np.tanh((bottom - top) / height),
        np.tanh(bottom - top),
        np.tanh((right - left) / 2),
        np.tanh(across / down / 2),
        np.tanh(mass / SIDE / GRID),
        np.tanh(slant),
        np.tanh(slant + strip.slant),
        np.tanh(SPREAD * lattice.gaps[starts]),
        np.tanh(SPREAD * lattice.gaps[ends]),
        np.tanh(SPREAD * inner_gaps),
        lattice.is_cut[starts],
        lattice.is_cut[ends],
        starts == 0,
        ends == len(lattice.atoms),
    ]
    # The lower a mark is, the less its shape says beside its place.
    shapes *= np.tanh(SPREAD * (bottom - top) / 2 + SPREAD * LEAST_SPREAD)[:, None]
    return shapes, np.array(places, np.float32).T


def _moments(sums: Floats) -> tuple[Floats, ...]:
    """The mass, the centre, and the second moments about it."""
    mass = sums[0] + np.finfo(np.float32).eps
    x, y, xx, xy, yy = sums[1:] / mass
    floor = LEAST_SPREAD**2
    return mass, x, y, np.abs(xx - x * x) + floor, xy - x * y, np.abs(yy - y * y) + floor


def _shapes(
    x: Floats, y: Floats, gradients: Array, counts: Integers, frames: Floats, line_slant: float
) -> Floats:
    """`counts` edges belong to each frame in turn."""
    cx, cy, slant, width, height = frames.astype(np.float32).repeat(counts, axis=1)
    y = y - cy
    column = (((x - cx - slant * y) / width + 0.5) * CELLS).clip(0, CELLS - 1).astype(np.int32)
    row = ((y / height + 0.5) * CELLS).clip(0, CELLS - 1).astype(np.int32)
    across = gradients.real
    down = gradients.imag + (slant + line_slant) * across
    # Each edge is shared between the two nearest of the directions.
    directions = len(ARROWS)
    angle = np.arctan2(down * height, across * width) * (directions / 2 / np.pi) + directions
    before = angle.astype(np.int32)
    strength = np.abs(gradients)
    later = (angle - before.astype(np.float32)) * strength
    cell = row * CELLS + column + (np.arange(len(counts)) * directions * CELLS**2).repeat(counts)
    planes = np.zeros(len(counts) * directions * CELLS**2, np.float32)
    np.add.at(planes, cell + before % directions * CELLS**2, strength - later)
    np.add.at(planes, cell + (before + 1) % directions * CELLS**2, later)
    pooled = POOLING @ (planes.reshape(-1, CELLS) @ POOLING.T).reshape(-1, CELLS, GRID)
    pooled = pooled.reshape(len(counts), -1)
    return np.sqrt(pooled / (pooled.sum(axis=1, keepdims=True) + np.finfo(np.float32).eps))
