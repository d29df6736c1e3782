"""Stored images, prepared a chunk at a time so that memory does not grow with their number."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from digitpad.base.arrays import Array, Floats, Integers, spread_out
from digitpad.base.parallel import CHUNK, chunks, in_parallel
from digitpad.features.batch import Batch
from digitpad.ink.frame import Frame
from digitpad.ink.levels import Levels
from digitpad.ink.stacks import as_images

R = TypeVar("R")


@dataclass(frozen=True)
class Images:
    stored: Array  # (n, h, w), on any scale
    levels: Levels | None  # None if they are from 0 to 1 and must not be repaired
    frame: Frame
    margin: float = np.inf  # how far a mark may stray from the frame before it is fitted to it

    @classmethod
    def of(cls, values: "ArrayLike | Images", frame: Frame | None = None) -> "Images":
        """Check the user's array. Without a `frame`, the images set their own."""
        if isinstance(values, Images):
            return values
        stored = as_images(values, frame.shape if frame else None)
        levels = Levels.of(stored)
        if frame is None:
            return cls(stored, levels, Frame.of(levels.apply(stored[spread_out(len(stored), 300)])))
        if stored.shape[1:] not in (frame.shape, Frame().shape):
            return cls(stored, levels, frame)
        # Images of another size reach the frame by way of the standard one.
        first = frame if stored.shape[1:] == frame.shape else Frame()
        margin = first.margin_for(levels.apply(stored[spread_out(len(stored), 64)]))
        return cls(stored, levels, frame, margin)

    @classmethod
    def as_they_are(cls, images: Floats, frame: Frame) -> "Images":
        """(n, h, w) from 0 to 1, keeping their noise and place. Only another size is fitted."""
        return cls(images, None, frame)

    def __len__(self) -> int:
        return len(self.stored)

    def batch(self, rows: Integers | slice) -> Batch:
        stored = self.stored[rows]
        images = self.levels.apply(stored) if self.levels else stored.astype(np.float32)
        return Batch(self.frame.adopt(images, self.margin))

    def map(
        self, work: Callable[[Batch], R], rows: Integers | None = None, size: int = CHUNK
    ) -> Iterator[R]:
        """`work(batch)` for each chunk of the chosen rows, or of all, in order."""
        parts = chunks(len(self if rows is None else rows), size)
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
class Remembered(Images):
    """Few enough to keep each batch, so that no feature is worked out twice."""

    batches: dict[bytes, Batch] = field(default_factory=dict)

    def batch(self, rows: Integers | slice) -> Batch:
        if (key := np.arange(len(self))[rows].tobytes()) not in self.batches:
            self.batches[key] = super().batch(rows)
        return self.batches[key]
