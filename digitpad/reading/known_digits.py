"""Digits that are known already, and the room that they leave for a lesson."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from digitpad.base.arrays import DIGITS, Floats, Integers
from digitpad.features.batch import Batch
from digitpad.ink.fit import fit_strokes
from digitpad.models.emphasis import discriminants
from digitpad.models.registry import DEFAULT_METHOD, shipped_model

STROKES = 600


@dataclass(frozen=True)
class KnownDigits:
    vectors: Floats  # (m, d), at unit length, in the order of their digits
    starts: Integers  # (10,): where each digit's rows begin

    def room(self, x: Floats) -> Floats:
        """(n, 10): for each digit, the distance to the nearest example of any other."""
        cosines = np.maximum.reduceat(x @ self.vectors.T, self.starts, axis=1)
        return distance(np.where(np.eye(DIGITS, dtype=bool), -1, cosines[:, None]).max(axis=2))

    @cached_property
    def emphasised(self) -> "KnownDigits":
        return KnownDigits(discriminants(self.vectors), self.starts)


@cache
def known_digits() -> KnownDigits:
    """The gradient features of the default model's examples, and of plain strokes."""
    record = shipped_model(DEFAULT_METHOD).record
    images = [record.examples.of_class(record.index_of(digit)).plain for digit in range(DIGITS)]
    images[1] = np.concatenate([images[1], _plain_strokes()])
    starts = np.cumsum([0, *map(len, images[:-1])])
    return KnownDigits(Batch(np.concatenate(images)).both_gradients(), starts)


def distance(cosine: Floats) -> Floats:
    """Between unit vectors."""
    return np.sqrt(np.maximum(2 - 2 * cosine.astype(float), 0))


def _plain_strokes() -> Floats:
    """The 1s of a mouse or a finger are far more alike than any digits on paper."""
    rng, y = np.random.default_rng(0), np.linspace(-1, 1, 12)
    slant, shake = rng.laplace(0, (0.1, 0.012), (STROKES, 2)).T[..., None]
    lines = slant * y + shake * rng.normal(size=(STROKES, len(y))).cumsum(axis=1)
    return np.stack([fit_strokes([np.column_stack([x, y])]) for x in lines])
