"""Some training images of each class, which a model keeps to show and to compare marks with."""

from dataclasses import dataclass

import numpy as np

from digitpad.base.arrays import Array, Integers, spread_out
from digitpad.features.batch import Batch
from digitpad.ink.levels import to_bytes
from digitpad.models.samples import Samples

IN_ALL = 2000
EACH = 8, 200  # the fewest and the most, where a class has that many


@dataclass(frozen=True)
class Examples:
    images: Array  # (m, h, w) uint8, in the model's frame
    labels: Integers  # (m,) class indices

    @classmethod
    def of(cls, samples: Samples) -> "Examples":
        each = int(np.clip(IN_ALL // samples.classes, *EACH))
        rows = np.concatenate([own[spread_out(len(own), each)] for own in samples.class_rows])
        return cls(samples.images.table(lambda b: to_bytes(b.plain), rows), samples.labels[rows])

    def of_class(self, index: int) -> Batch:
        return Batch(self.images[self.labels == index] / np.float32(255))
