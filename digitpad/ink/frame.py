"""How a training set frames its digits, so that other images can be framed the same way."""

from dataclasses import dataclass

import numpy as np

from digitpad.base.arrays import Floats
from digitpad.ink.fit import BOX, SIDE, fit_ink
from digitpad.ink.straighten import moments, resample

MAX_PIXELS = 64 * 64  # larger images are fitted to 28×28: their Gram matrices would be huge


@dataclass(frozen=True)
class Frame:
    """The size of a set's images, and where its ink usually lies in them."""

    height: int = SIDE
    width: int = SIDE
    ink_height: float = BOX
    stretch: float = 1.0  # how much wider the set's digits are than written ones
    by_mass: bool = True  # centred by the centre of mass, or else by the bounding box

    @classmethod
    def of(cls, images: Floats) -> "Frame":
        """Measure a sample of a set."""
        _, height, width = images.shape
        if height * width > MAX_PIXELS:
            return cls()
        (x, ink_width), (y, ink_height) = _span(images, axis=1), _span(images, axis=2)
        m = moments(images)
        by_mass = m.x.std() + m.y.std() < x.std() + y.std()
        # Written digits are seldom as wide as they are tall, unless each was stretched to a square.
        aspect = float(np.median(ink_width / ink_height))
        stretch = aspect / 0.75 if aspect > 0.9 else 1.0
        return cls(height, width, float(np.median(ink_height)), stretch, bool(by_mass))

    @property
    def shape(self) -> tuple[int, int]:
        return self.height, self.width

    def adopt(self, images: Floats) -> Floats:
        """Images of this frame's size stay as they are; others are fitted into it."""
        if images.shape[1:] == self.shape:
            return images
        if images.shape[1:] != (SIDE, SIDE):
            images = np.stack([fit_ink(image) for image in images])
        return self.reframe(images)

    def reframe(self, fitted: Floats) -> Floats:
        """Move (n, 28, 28) fitted digits into this frame."""
        if self.shape == (SIDE, SIDE) and abs(self.ink_height - BOX) <= 1 and self.by_mass:
            return fitted
        (x, ink_width), (y, _) = _span(fitted, axis=1), _span(fitted, axis=2)
        if self.by_mass:
            x, y, *_ = moments(fitted)
        y_step = np.full(len(fitted), BOX / self.ink_height)
        x_step = np.maximum(y_step / self.stretch, ink_width / self.width)
        return resample(fitted, self.shape, x, y, x_step, y_step, np.zeros(len(fitted)))


def _span(images: Floats, axis: int) -> tuple[Floats, Floats]:
    """The middle and the length of each image's ink, seen along `axis`."""
    inked = images.max(axis=axis) > 0.1
    first, last = inked.argmax(axis=1), inked.shape[1] - 1 - inked[:, ::-1].argmax(axis=1)
    return (first + last) / 2, last - first + 1.0
