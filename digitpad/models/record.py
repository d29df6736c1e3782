"""What every fitted model knows of its training, whatever its method."""

from dataclasses import dataclass, field

import numpy as np

from digitpad.base.arrays import Array, Floats, Integers
from digitpad.features.batch import Batch
from digitpad.ink.frame import Frame
from digitpad.ink.levels import to_bytes
from digitpad.models.confidence import Calibration


@dataclass(frozen=True)
class Record:
    frame: Frame
    classes: Integers  # the digits that it saw
    count: int  # how many images it saw
    fingerprints: Array
    calibration: Calibration
    # Accuracy on MNIST's test set at each value of the control, once someone has measured it.
    test_accuracy: Floats = field(default_factory=lambda: np.empty(0))

    def recognises(self, batch: Batch) -> int:
        """How many of these images are among the fingerprinted training images."""
        inked = batch.plain.any(axis=(1, 2))
        return int((np.isin(fingerprints(batch), self.fingerprints) & inked).sum())


def fingerprint_count(images: int) -> int:
    """A sample of the training images is enough to notice them among test images."""
    return min(max(2000, images // 16), 20_000)


def fingerprints(batch: Batch) -> Array:
    """A 64-bit polynomial hash of each image's pixels."""
    pixels = to_bytes(batch.pixels(straight=False))
    powers = np.full(pixels.shape[1], 0x9E3779B97F4A7C15, np.uint64).cumprod()
    return np.einsum("ij,j->i", pixels, powers)
