"""Stored images, prepared a chunk at a time so that memory does not grow with their number."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from digitpad.base.arrays import DIGITS, Array, Integers, Mask
from digitpad.base.errors import DigitpadError
from digitpad.base.parallel import chunks, in_parallel
from digitpad.features.batch import Batch
from digitpad.ink.frame import Frame
from digitpad.ink.levels import Levels, as_images

R = TypeVar("R")

MAX_TABLE_VALUES = 150_000_000  # 600 MB of float32, for solvers that need their rows in memory


@dataclass(frozen=True)
class Images:
    stored: Array  # (n, h, w), on any scale
    levels: Levels
    frame: Frame

    @classmethod
    def of(cls, values: ArrayLike, frame: Frame | None = None) -> "Images":
        """Check the user's array. Without a `frame`, the images set their own."""
        stored = as_images(values, frame.shape if frame else None)
        levels = Levels.of(stored)
        frame = frame or Frame.of(levels.apply(stored[spread_out(len(stored), 300)]))
        return cls(stored, levels, frame)

    def __len__(self) -> int:
        return len(self.stored)

    def batch(self, rows: Integers | slice) -> Batch:
        return Batch(self.frame.adopt(self.levels.apply(self.stored[rows])))

    def map(self, work: Callable[[Batch], R], rows: Integers | None = None) -> Iterator[R]:
        """`work(batch)` for each chunk of the chosen rows, or of all, in order."""
        parts = chunks(len(self if rows is None else rows))
        return in_parallel(
            lambda part: work(self.batch(part if rows is None else rows[part])), parts, "Reading"
        )

    def table(self, work: Callable[[Batch], Array], rows: Integers | None = None) -> Array:
        """The rows that `work` makes of each chunk, in one array."""
        count, filled = len(self if rows is None else rows), 0
        for part in self.map(work, rows):
            if not filled:
                table = np.empty((count, *part.shape[1:]), part.dtype)
            table[filled : filled + len(part)] = part
            filled += len(part)
        return table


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


def spread_out(total: int, count: int) -> Integers:
    """Up to `count` rows, evenly spaced from the first to the last."""
    return np.linspace(0, total - 1, min(total, count)).round().astype(int)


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
