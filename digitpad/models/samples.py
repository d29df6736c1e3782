"""What a method learns from."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from digitpad.base.arrays import DIGITS, Integers, Mask
from digitpad.base.errors import DigitpadError
from digitpad.models.images import Images

MAX_TABLE_VALUES = 150_000_000  # 600 MB of float32, for solvers that need their rows in memory


@dataclass(frozen=True)
class Samples:
    """What a method learns from."""

    images: Images
    labels: Integers
    held_out: Mask  # left out at first, to see how far the method's scores can be trusted
    rng: np.random.Generator

    @classmethod
    def of(cls, values: ArrayLike, labels: ArrayLike, seed: int) -> "Samples":
        images, rng = Images.of(values), np.random.default_rng(seed)
        digits = as_labels(labels, len(images))
        if digits.min() == digits.max():
            raise DigitpadError(f"training needs at least two digits, and all are {digits[0]}")
        held_out = np.zeros(len(digits), bool)
        for digit in range(DIGITS):
            rows = np.flatnonzero(digits == digit)
            count = min(len(rows) // 5, 100 + len(rows) // 40, 1000)
            held_out[rng.choice(rows, count, replace=False)] = True
        return cls(images, digits, held_out, rng)

    def some(self, count: int) -> Integers:
        """All rows if they are no more than `count`; else that many at random, in order."""
        if len(self.labels) <= count:
            return np.arange(len(self.labels))
        return np.sort(self.rng.choice(len(self.labels), count, replace=False))

    def as_many_as_fit(self, columns: int) -> Integers:
        """The rows for a table that is `columns` wide, with the held-out ones last."""
        rows = self.some(MAX_TABLE_VALUES // columns)
        return rows[np.argsort(self.held_out[rows], kind="stable")]


def as_labels(values: ArrayLike, count: int) -> Integers:
    """Check that there are `count` labels, each a digit."""
    given = np.asarray(values).ravel()
    if len(given) != count:
        raise DigitpadError(f"there are {count:,} images but {len(given):,} labels")
    if given.dtype.kind not in "iuf":
        raise DigitpadError("labels must be numbers; convert text with labels.astype(int)")
    wrong = given[~np.isin(given, np.arange(DIGITS))]
    if len(wrong):
        raise DigitpadError(f"labels must be digits from 0 to 9, not {wrong[0]}")
    return given.astype(np.intp)
