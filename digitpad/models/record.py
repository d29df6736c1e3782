"""What every fitted model knows of its training, whatever its method."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from digitpad.base.arrays import Array, Floats
from digitpad.base.errors import DigitpadError
from digitpad.base.labels import Label, are_digits, listing, name_of, names_of
from digitpad.features.batch import Batch
from digitpad.ink.fit import SIDE
from digitpad.ink.frame import Frame
from digitpad.ink.levels import to_bytes
from digitpad.models.confidence import Calibration
from digitpad.models.emphasis import suits
from digitpad.models.examples import Examples
from digitpad.models.novelty import Novelty
from digitpad.models.twins import Twins


@dataclass(frozen=True, eq=False)
class Record:
    frame: Frame
    classes: Array  # the labels, sorted or as their collection lists them; all else goes by index
    count: int  # how many images it saw
    fingerprints: Array
    calibration: Calibration
    examples: Examples
    source: str = "arrays"  # what it was trained on, in words
    uses_gate: bool = False  # whether the shipped gate says what is a digit, instead of `novelty`
    # The accuracy at each value of the control, once someone has measured it, and on what.
    test_accuracy: Floats = field(default_factory=lambda: np.empty(0))
    tested_on: str = ""

    @cached_property
    def names(self) -> list[str]:
        """The labels as text."""
        return names_of(self.classes)

    @cached_property
    def has_digits(self) -> bool:
        """Whether each class is labelled with a digit."""
        return are_digits(self.classes)

    @cached_property
    def novelty(self) -> Novelty:
        """Worked out for the first mark that is read, so that training does not wait for it."""
        return Novelty.fit(self.examples, refits=self.frame.shape != (SIDE, SIDE))

    @cached_property
    def twins(self) -> Twins | None:
        """Only a model of few examples needs this second opinion."""
        is_needed = not self.uses_gate and suits(self.frame, self.count, len(self.classes))
        return Twins.fit(self.examples) if is_needed else None

    def index_of(self, label: Label) -> int:
        if (name := name_of(label)) not in self.names:
            raise DigitpadError(f"the model has no class {name}; it has {listing(self.names)}")
        return self.names.index(name)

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
