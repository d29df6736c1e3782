"""Labelled images."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Integral

import numpy as np

from digitpad.base import notebook
from digitpad.base.arrays import Array, Floats, Integers
from digitpad.base.errors import DigitpadError
from digitpad.base.labels import Label, listing, names_of, places_in, rows_by_class


@dataclass(frozen=True, eq=False)
class Dataset:
    """Upright images with light ink on a dark ground: uint8 to 255, or float32 to 1."""

    name: str
    images: Array  # (n, h, w)
    labels: Array  # (n,): int64 if all are whole numbers, and else text

    def __len__(self) -> int:
        return len(self.labels)

    def __repr__(self) -> str:
        size = "×".join(map(str, self.images.shape[1:]))
        return f"{self.name}: {len(self):,} images of {size}, in {len(self.classes):,} classes"

    def _repr_html_(self) -> str:
        def some(rows: Integers) -> str:
            return notebook.gallery((notebook.picture(self.image(r)), f"{r}") for r in rows[:8])

        pairs = zip(self.classes, self.class_rows, strict=True)
        lines = ([label, f"{len(rows):,}", some(rows)] for label, rows in pairs)
        header = ["class", "images", "the first, with their rows"]
        return notebook.section(repr(self), notebook.table(header, lines, len(self.classes)))

    @cached_property
    def classes(self) -> Array:
        """The labels that occur, sorted."""
        return np.unique(self.labels)

    @cached_property
    def class_rows(self) -> list[Integers]:
        """The rows of each of `classes`."""
        return rows_by_class(np.searchsorted(self.classes, self.labels), len(self.classes))

    def counts(self) -> Integers:
        """How many images each of `classes` has."""
        return np.array([len(rows) for rows in self.class_rows])

    def image(self, row: int) -> Floats:
        """One image, from 0 to 1."""
        return self.images[row].astype(np.float32) / (255 if self.images.dtype == np.uint8 else 1)

    def subset(self, rows: Array | slice) -> "Dataset":
        return replace(self, images=self.images[rows], labels=self.labels[rows])

    def first(self, per_class: int | None) -> "Dataset":
        """The first `per_class` images of each class, in their order; None keeps all."""
        if per_class is None:
            return self
        if not isinstance(per_class, Integral) or per_class < 1:
            raise DigitpadError(
                f"images per class must be a whole number, at least 1, not {per_class}"
            )
        return self._joined([rows[:per_class] for rows in self.class_rows])

    def only(self, classes: Sequence[Label], all_needed: bool = True) -> "Dataset":
        """The images of these classes; naming none keeps all."""
        if not len(classes):
            return self
        names = names_of(classes)
        absent = [name for name in names if name not in set(names_of(self.classes))]
        if absent and (all_needed or len(absent) == len(names)):
            raise DigitpadError(
                f"{self.name} has no class {listing(absent)}; it has {listing(self.classes)}"
            )
        return self.subset(places_in(names, self.labels) >= 0)

    def split(self, test_share: float) -> tuple["Dataset", "Dataset"]:
        """The start of each class to train on, and its last `test_share` to test on."""
        if not 0 < test_share < 1:
            raise DigitpadError(f"the test share must lie between 0 and 1, not {test_share:g}")
        # Each class keeps at least one image to learn from.
        parts = [
            np.split(rows, [max(len(rows) - round(test_share * len(rows)), 1)])
            for rows in self.class_rows
        ]
        train, test = (self._joined(rows) for rows in zip(*parts, strict=True))
        if not len(test):
            raise DigitpadError(f"{self.name}: a share of {test_share:g} leaves no image to test")
        return train, test

    def _joined(self, rows: Sequence[Integers]) -> "Dataset":
        return self.subset(np.sort(np.concatenate(rows)))
