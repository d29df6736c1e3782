"""Stored images, prepared a chunk at a time so that memory does not grow with their number."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from digitpad.base.arrays import Array, Integers, spread_out
from digitpad.base.parallel import chunks, in_parallel
from digitpad.features.batch import Batch
from digitpad.ink.frame import Frame
from digitpad.ink.levels import Levels, as_images

R = TypeVar("R")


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
