"""How much images of any size look like the bundled examples of the digits they are labelled."""

from functools import cache
from typing import NamedTuple

import numpy as np

from digitpad.base.arrays import DIGITS, Array, Floats, Integers
from digitpad.data.bundled import mfeat, mnist
from digitpad.ink.levels import Levels
from digitpad.ink.straighten import straighten

GRID = 10  # a sketch is this many cells high and wide
SAMPLE = 30  # of each label in the set to judge


class Likeness(NamedTuple):
    scores: Floats  # for each image, its correlation with the nearest example of its label
    agreement: float  # the share of images whose nearest example of all has their label

    def lead_over(self, other: "Likeness") -> float:
        return float((self.scores - other.scores).mean())

    def beats(self, other: "Likeness") -> bool:
        """By more than one set's style differs from another's, and more than chance would give."""
        return self.lead_over(other) > 0.03 + 0.1 / np.sqrt(len(self.scores))


def sample_rows(labels: Integers) -> Integers:
    """A few rows of each label, from all over the set."""
    groups = [np.flatnonzero(labels == label) for label in np.flatnonzero(np.bincount(labels))]
    wanted = SAMPLE * DIGITS // len(groups)
    return np.concatenate([rows[:: -(-len(rows) // wanted)] for rows in groups])


def sketch(images: Array, rows: Integers) -> Floats:
    """Some of (n, h, w) → (m, GRID, GRID), free of size, position, slant, scale and polarity."""
    step = max(1, min(images.shape[1:]) // 64)
    some = images[:, ::step, ::step][rows]
    ink = Levels.of(some).apply(some)
    paper = np.quantile(ink, 0.2, axis=(1, 2), keepdims=True).astype(np.float32)
    upright = straighten(np.maximum(ink - paper, 0))
    cells = _pooling(upright.shape[1]) @ upright @ _pooling(upright.shape[2]).T
    cells -= cells.mean(axis=(1, 2), keepdims=True)
    return cells / np.maximum(np.linalg.norm(cells, axis=(1, 2), keepdims=True), 1e-6)


def likeness(sketches: Floats, labels: Integers) -> Likeness:
    correlations = sketches.reshape(len(labels), -1) @ _examples().T
    nearest = correlations.reshape(len(labels), DIGITS, -1).max(axis=2)
    agreement = float(np.mean(nearest.argmax(axis=1) == labels))
    return Likeness(nearest[np.arange(len(labels)), labels], agreement)


@cache
def _examples() -> Floats:
    """(10 · examples, GRID²), digit by digit. mfeat adds European forms and stretched frames."""
    sets = mnist("test").first(150), mfeat("train")
    sketches = [sketch(known.images, np.argsort(known.labels, kind="stable")) for known in sets]
    return np.hstack([s.reshape(DIGITS, -1, GRID**2) for s in sketches]).reshape(-1, GRID**2)


def _pooling(size: int) -> Floats:
    """(GRID, size): each cell's Gaussian weights on the pixels along one side."""
    pixels, cells = (np.arange(size) + 0.5) / size * GRID, np.arange(GRID) + 0.5
    weights = np.exp(-2 * (pixels - cells[:, None]) ** 2)
    return (weights / weights.sum(axis=1, keepdims=True)).astype(np.float32)
