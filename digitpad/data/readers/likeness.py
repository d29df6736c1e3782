"""How much images labelled 0 to 9 look like bundled examples of those digits, or each other."""

from functools import cache
from typing import NamedTuple

import numpy as np

from digitpad.base.arrays import DIGITS, Array, Floats, Integers
from digitpad.data.readers.bundled import mfeat, mnist
from digitpad.ink.levels import Levels
from digitpad.ink.straighten import straighten

GRID = 10  # a sketch is this many cells high and wide
SAMPLE = 30  # of each label in the set to judge


class Likeness(NamedTuple):
    sketches: Floats
    scores: Floats  # for each image, its correlation with the nearest example of its label
    agreement: float  # the share of images whose nearest example of all has their label
    weakest: float  # that share in the digit a quarter of the way up from the worst

    @property
    def shows_digits(self) -> bool:
        """Other people's digits agree by 0.7 or more. Other numerals share only a few shapes."""
        return self.agreement >= 0.7 or (self.agreement >= 0.45 and self.weakest >= 0.3)

    def beats(self, other: "Likeness") -> bool:
        """By more than one set's style differs from another's, and more than chance would give."""
        return bool((self.scores - other.scores).mean() > 0.03 + 0.1 / np.sqrt(len(self.scores)))


def sample_rows(digits: Integers) -> Integers:
    """A few rows of each digit, from all over the set."""
    groups = [np.flatnonzero(digits == digit) for digit in np.flatnonzero(np.bincount(digits))]
    wanted = SAMPLE * DIGITS // len(groups)
    return np.concatenate([rows[:: -(-len(rows) // wanted)] for rows in groups])


def sketch(images: Array, rows: Integers) -> Floats:
    """Some of (n, h, w) → (m, GRID, GRID), free of size, position, slant, scale and polarity."""
    step = max(1, min(images.shape[1:]) // 64)
    some = images[:, ::step, ::step][rows]
    upright = straighten(Levels.of(some).apply(some))
    cells = _pooling(upright.shape[1]) @ upright @ _pooling(upright.shape[2]).T
    cells -= cells.mean(axis=(1, 2), keepdims=True)
    return cells / np.maximum(np.linalg.norm(cells, axis=(1, 2), keepdims=True), 1e-6)


def likeness(sketches: Floats, labels: Integers | None = None) -> Likeness:
    """Without labels, each image has that of its nearest example."""
    correlations = sketches.reshape(len(sketches), -1) @ _examples().T
    nearest = correlations.reshape(len(sketches), DIGITS, -1).max(axis=2)
    labels = nearest.argmax(axis=1) if labels is None else labels
    agrees = nearest.argmax(axis=1) == labels
    shares = sorted(float(agrees[labels == digit].mean()) for digit in set(labels.tolist()))
    scores = nearest[np.arange(len(labels)), labels]
    return Likeness(sketches, scores, float(agrees.mean()), shares[len(shares) // 4])


def seems_shuffled(sketches: Floats, labels: Integers) -> bool:
    """In a set of any shapes, an image's nearest neighbour has its label more often than chance."""
    flat = sketches.reshape(len(labels), -1)
    correlations = flat @ flat.T
    np.fill_diagonal(correlations, -np.inf)
    fellows = np.bincount(labels)[labels] - 1
    if np.count_nonzero(fellows) < 20:  # too few to tell
        return False
    agreement = (labels[correlations.argmax(axis=1)] == labels)[fellows > 0].mean()
    chance = fellows[fellows > 0].mean() / (len(labels) - 1)
    return bool(agreement - chance <= 0.2 * (1 - chance))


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
