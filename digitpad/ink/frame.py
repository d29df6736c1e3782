"""How a training set frames its digits, so that other images can be framed the same way."""

from dataclasses import dataclass, replace

import numpy as np

from digitpad.base.arrays import Floats, Mask
from digitpad.ink.fit import BOX, SIDE, fit_ink
from digitpad.ink.own_levels import without_specks
from digitpad.ink.straighten import moments, resample

MAX_PIXELS = 64 * 64  # larger images are fitted to 28×28: their Gram matrices would be huge
ROUNDING = 0.5  # pixels: MNIST's digits were centred to the nearest whole one
MARGIN = 0.035  # of the frame's side: how much further than the set's own marks another may stray
MANY = 0.25  # once this share of a set strays, its other marks lose that margin
EDGE = 0.1  # the faintest ink that counts towards a mark's size
ASPECT = 0.75  # the width of a usual written mark over its height


@dataclass(frozen=True)
class Frame:
    """The size of a set's images, and where its ink usually lies in them."""

    height: int = SIDE
    width: int = SIDE
    ink_height: float = BOX  # the long side of a usual mark, which in a digit is its height
    stretch: float = 1.0  # how much wider the set's marks are than written ones
    by_mass: bool = True  # centred by the centre of mass, or else by the bounding box
    leeway: float = 0.0  # pixels by which the set's own marks stray from all this; 0 if unknown

    @classmethod
    def of(cls, images: Floats) -> "Frame":
        """Measure a sample of a set."""
        _, height, width = images.shape
        if height * width > MAX_PIXELS:
            return cls()
        if (is_inked := images.any(axis=(1, 2))).any():
            images = images[is_inked]
        (x, ink_width), (y, ink_height) = _span(images, axis=1), _span(images, axis=2)
        m = moments(images)
        by_mass = m.x.std() + m.y.std() < x.std() + y.std()
        size = float(np.median(np.maximum(ink_width, ink_height)))
        # Written marks seldom fill a frame both ways, unless each was stretched to do so.
        is_stretched = np.median((ink_width == width) & (ink_height == height))
        stretch = width / height / ASPECT if is_stretched else 1.0
        frame = cls(height, width, size, stretch, bool(by_mass))
        # Most marks lie within the leeway, and with the margin even the oddest of this sample does.
        strays = frame._straying(images)
        oddest = strays.max() - MARGIN * max(height, width)
        return replace(frame, leeway=float(max(np.quantile(strays, 0.95), oddest, ROUNDING)))

    @property
    def shape(self) -> tuple[int, int]:
        return self.height, self.width

    @property
    def is_standard(self) -> bool:
        """As MNIST is framed, and every drawing."""
        return self.shape == (SIDE, SIDE) and abs(self.ink_height - BOX) <= 1 and self.by_mass

    def margin_for(self, sample: Floats) -> float:
        """The margin with which to `adopt` a set of this size; infinite if it is framed alike."""
        share = self._misfits(sample, MARGIN).mean()
        return np.inf if not share else MARGIN if share < MANY else 0

    def _misfits(self, images: Floats, margin: float) -> Mask:
        """Which images have a mark of another size, or in another place."""
        leeway = self.leeway or (ROUNDING if self.is_standard else np.inf)
        allowed = leeway + margin * max(self.shape) + 1e-3
        is_odd = (self._straying(images) > allowed) & images.any(axis=(1, 2))
        if is_odd.any():  # perhaps only by the specks that grain leaves
            marks = without_specks(images[is_odd])
            is_odd[is_odd] = (self._straying(marks) > allowed) & marks.any(axis=(1, 2))
        return is_odd

    def _straying(self, images: Floats) -> Floats:
        """How far each mark's middle or ends lie from where this frame has them, in pixels."""
        (x, ink_width), (y, ink_height) = _span(images, axis=1), _span(images, axis=2)
        x, y = moments(images)[:2] if self.by_mass else (x + 0.5, y + 0.5)
        ends = (np.maximum(ink_width, ink_height) - self.ink_height) / 2
        return np.abs([x - self.width / 2, y - self.height / 2, ends]).max(axis=0)

    def adopt(self, images: Floats, margin: float = MARGIN) -> Floats:
        """Images that are framed like this stay as they are; others are fitted into it."""
        if images.shape[1:] == self.shape:
            if margin < np.inf and (odd := self._misfits(images, margin)).any():
                images = images.copy()
                images[odd] = self._fitted(without_specks(images[odd]))
            return images
        if images.shape[1:] == (SIDE, SIDE):
            return self.reframe(Frame().adopt(images, margin))
        return self._fitted(images)

    def _fitted(self, images: Floats) -> Floats:
        return self.reframe(np.stack([fit_ink(image) for image in images]))

    def reframe(self, fitted: Floats) -> Floats:
        """Move (n, 28, 28) fitted marks into this frame."""
        if self.is_standard:
            return fitted
        (x, ink_width), (y, _) = _span(fitted, axis=1), _span(fitted, axis=2)
        if self.by_mass:
            x, y, *_ = moments(fitted)
        y_step = np.full(len(fitted), BOX / self.ink_height)
        x_step = np.maximum(y_step / self.stretch, ink_width / self.width)
        return resample(fitted, self.shape, x, y, x_step, y_step, np.zeros(len(fitted)))


def _span(images: Floats, axis: int) -> tuple[Floats, Floats]:
    """The middle and the length of each image's ink, seen along `axis`."""
    inked = images.max(axis=axis) > EDGE
    first, last = inked.argmax(axis=1), inked.shape[1] - 1 - inked[:, ::-1].argmax(axis=1)
    return (first + last) / 2, last - first + 1.0
