"""Labelled images."""

from dataclasses import dataclass, replace
from numbers import Integral

import numpy as np

from digitpad.base.arrays import DIGITS, Array, Floats, Integers
from digitpad.base.errors import DigitpadError


@dataclass(frozen=True, eq=False)
class Dataset:
    """Upright images with light ink on a dark ground: uint8 to 255, or float32 to 1."""

    name: str
    images: Array  # (n, h, w)
    labels: Integers  # (n,), from 0 to 9

    def __len__(self) -> int:
        return len(self.labels)

    def counts(self) -> Integers:
        """How many images each digit has."""
        return np.bincount(self.labels, minlength=DIGITS)

    def image(self, row: int) -> Floats:
        """One image, from 0 to 1."""
        return self.images[row].astype(np.float32) / (255 if self.images.dtype == np.uint8 else 1)

    def subset(self, rows: Array | slice) -> "Dataset":
        return replace(self, images=self.images[rows], labels=self.labels[rows])

    def first(self, per_class: int | None) -> "Dataset":
        """The first `per_class` images of each digit, in their order; None keeps all."""
        if per_class is None:
            return self
        if not isinstance(per_class, Integral) or per_class < 1:
            raise DigitpadError(
                f"images per digit must be a whole number, at least 1, not {per_class}"
            )
        rows = [np.flatnonzero(self.labels == digit)[:per_class] for digit in range(DIGITS)]
        return self.subset(np.sort(np.concatenate(rows)))
