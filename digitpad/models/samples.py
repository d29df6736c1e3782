"""What a method learns from."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from digitpad.base.arrays import Array, Integers, Mask
from digitpad.base.errors import DigitpadError
from digitpad.base.labels import MAX_CLASSES, as_labels, name_of, places_in, rows_by_class
from digitpad.base.parallel import in_parallel
from digitpad.base.progress import track
from digitpad.models.images import Images

R = TypeVar("R")

HANDFUL = 500  # images: too few to share among threads
MAX_TABLE_VALUES = 150_000_000  # 600 MB of float32, for solvers that need their rows in memory
MAX_HELD_OUT_SCORES = 100_000  # each held-out image gets a score for each class


@dataclass(frozen=True)
class Samples:
    images: Images
    labels: Integers  # class indices, from 0 to C − 1
    class_rows: list[Integers]
    held_out: Mask  # left out of a trial fit, to see how far the method's scores can be trusted
    rng: np.random.Generator

    @classmethod
    def of(cls, images: Images, labels: Integers, seed: int) -> "Samples":
        rng, class_rows = np.random.default_rng(seed), rows_by_class(labels, labels.max() + 1)
        most = min(max(MAX_HELD_OUT_SCORES // len(class_rows) ** 2, 1), 1000)
        held_out = np.zeros(len(labels), bool)
        for rows in class_rows:
            count = min(len(rows) // 5, 100 + len(rows) // 40, most)
            held_out[rng.choice(rows, count, replace=False)] = True
        return cls(images, labels, class_rows, held_out, rng)

    @property
    def classes(self) -> int:
        return len(self.class_rows)

    def by_class(self, work: Callable[[int], R]) -> Iterator[R]:
        """`work(index)` for each class, in order."""
        if len(self.labels) <= HANDFUL:
            return map(work, track(range(self.classes), "Working"))
        return in_parallel(work, range(self.classes))

    def standing_for(self, rows: Integers, images: Images) -> "Samples":
        """Other images, each in the place of one of these rows."""
        labels = self.labels[rows]
        class_rows = rows_by_class(labels, self.classes)
        return Samples(images, labels, class_rows, self.held_out[rows], self.rng)

    def some(self, count: int) -> Integers:
        """All rows if they are no more than `count`; else that many at random, in order."""
        if len(self.labels) <= count:
            return np.arange(len(self.labels))
        return np.sort(self.rng.choice(len(self.labels), count, replace=False))

    def as_many_as_fit(self, columns: int) -> Integers:
        """The rows for a table that is `columns` wide, with the held-out ones last."""
        rows = self.some(MAX_TABLE_VALUES // max(columns, self.classes))
        return rows[np.argsort(self.held_out[rows], kind="stable")]


def encode(labels: ArrayLike, count: int, order: Sequence[str] = ()) -> tuple[Array, Integers]:
    """The classes, sorted or in the given order, and each label's index among them."""
    checked = as_labels(labels, count)
    classes = np.unique(checked)
    if len(classes) < 2:
        raise DigitpadError(
            f"training needs at least two classes, but there is one class: {name_of(classes[0])}"
        )
    if len(classes) > MAX_CLASSES:
        raise DigitpadError(f"there are {len(classes):,} classes, and the most is {MAX_CLASSES:,}")
    ranking = np.argsort(places_in(order, classes), kind="stable")
    return classes[ranking], np.argsort(ranking)[np.searchsorted(classes, checked)]
