"""Pixel values come on any scale, and on any paper. Inside, paper is 0 and ink is 1.

A set has one scale, which is only divided out. An image that does not keep to it (it is dim,
inverted or grainy, or has a paper of its own) is measured and put right by itself.
"""

import math
from dataclasses import dataclass

import numpy as np

from digitpad.base.arrays import Array, Floats, Mask, spread_out
from digitpad.base.errors import DigitpadError
from digitpad.base.parallel import chunks
from digitpad.ink.own_levels import SHORTEST, despeckled, measure
from digitpad.ink.polarity import CLEAR, RARE, rims, set_has_light_paper

USUAL_RANGES = ((0, 1), (0, 6), (0, 16), (0, 255), (-1, 1))
SAMPLE = 100  # images from which a set's scale is found
PIXELS_AT_ONCE = 100_000  # few enough to stay in the cache
HUGE = 1e30
CLOSE = 0.02  # levels that differ by this share of the contrast are the same
COARSE = 0.2  # the same for crowded images: in so few pixels, a stroke may never fill one
BARE = 0.75  # of the rim is exactly paper in a clean image; clipped grain leaves half
PROBES = 16  # places on the rim at which that is judged
SPIKE = 8  # standardising a pixel that is seldom inked makes it larger than this,
FLAT = 0.3  # and leaves a mean image that varies less than this


@dataclass(frozen=True)
class Levels:
    """The stored values that mean bare paper and full ink in most of a set."""

    paper: float
    ink: float
    crowded: bool = False  # the paper is clean, but the marks reach the edge, as in mfeat

    @classmethod
    def of(cls, images: Array) -> "Levels":
        """Recognise the scale of (n, h, w) images."""
        check_finite(images)
        some = images[spread_out(len(images), SAMPLE)]
        _check_not_standardised(some)
        plain = cls(*_usual(float(some.min()), float(some.max())))
        # A hot pixel may reach a usual maximum too, but a stroke has many.
        strong = np.count_nonzero(some > (plain.paper + plain.ink) / 2)
        is_usual = (plain.paper, plain.ink) in USUAL_RANGES and strong > SHORTEST * some[:, 0].size
        if is_usual and plain.describes(some).all():
            return plain
        return cls._measured(some)

    @classmethod
    def _measured(cls, some: Array) -> "Levels":
        images, lightnesses = despeckled(some)
        is_inked = images.max(axis=(1, 2)) > images.min(axis=(1, 2))
        if not is_inked.any():
            return cls(0, 1)
        images, lightnesses = images[is_inked], lightnesses[is_inked]
        light = set_has_light_paper(lightnesses)
        own, sign = measure(images, lightnesses, light), -1 if light else 1
        alike = sign * own.contrast > 0
        if not alike.any():
            return cls(1, 0) if light else cls(0, 1)
        paper = float(np.quantile(own.paper[alike], 0.5, method="nearest"))
        contrast = float(np.quantile(abs(own.contrast[alike]), 1 - RARE, method="lower"))
        paper, ink = _usual(*sorted((paper, paper + sign * contrast)))[::sign]
        crowded = not np.median(own.is_grainy) and np.median(_bare_share(images, paper)) < 1
        return cls(paper, ink, bool(crowded))

    def describes(self, images: Array) -> Mask:
        """Which images have this paper, free of grain, and about this ink."""
        starts_at_zero = images.dtype.kind in "bu" and not min(self.paper, self.ink)
        rising = self.ink > self.paper
        high = images.max(axis=(1, 2))
        low = 0 * high if starts_at_zero and rising else images.min(axis=(1, 2))
        weakest, strongest = map(self._scaled, (low, high) if rising else (high, low))
        if self.crowded:
            has_paper = self._scaled(rims(images)).mean(axis=1) < 0.5 + CLEAR
        else:
            has_paper = _bare_share(images, self.paper) >= BARE
        has_ink = (strongest >= 1 - (COARSE if self.crowded else CLOSE)) & (strongest < 1 + 1e-6)
        return has_paper & has_ink & (abs(weakest) < 1e-6)

    def apply(self, images: Array) -> Floats:
        """A float32 copy from 0 to 1."""
        scaled, odd = self._scaled(images), np.flatnonzero(~self.describes(images))
        for part in chunks(len(odd), max(1, PIXELS_AT_ONCE // images[0].size)):
            scaled[odd[part]] = self._put_right(images[odd[part]])
        return scaled

    def _scaled(self, values: Array) -> Floats:
        above_paper = np.subtract(values, self.paper, dtype=np.float32) if self.paper else values
        return np.divide(above_paper, self.ink - self.paper, dtype=np.float32)

    def _put_right(self, stored: Array) -> Floats:
        images, lightnesses = despeckled(stored)
        own = measure(images, lightnesses, self.paper > self.ink)
        strength = abs(own.contrast / (self.ink - self.paper))
        strength[abs(strength - 1) > CLOSE] = 1  # ink that is nearly the set's keeps its strength
        return np.minimum(own.ink * strength[:, None, None], 1)


def check_finite(images: Array) -> None:
    if images.dtype.kind == "f" and not -HUGE < float(images.min()) <= float(images.max()) < HUGE:
        peaks = np.maximum(images.max(axis=(1, 2)), -images.min(axis=(1, 2))).astype(float)
        raise DigitpadError(f"image {np.argmin(peaks < HUGE) + 1} holds NaN or an infinite value")


def _usual(low: float, high: float) -> tuple[float, float]:
    """Rounding to a usual range gives one image the same scale alone as in its set."""
    for bottom, top in USUAL_RANGES:
        is_within = bottom - 1e-6 <= low and high <= top + 1e-6
        if is_within and high - low >= (1 - CLOSE) * (top - bottom):
            return bottom, top
    return low, high


def _bare_share(images: Array, paper: float) -> Floats:
    """How much of each image's edge is exactly `paper`."""
    probes = rims(images, PROBES)
    is_bare = probes == (int(paper) if float(paper).is_integer() else paper)
    return is_bare.sum(axis=1, dtype=np.uint8) / probes.shape[1]


def _check_not_standardised(images: Array) -> None:
    if images.min() < 0 and images.max() > SPIKE and images.mean(axis=0).std() < FLAT:
        raise DigitpadError("the pixels seem standardised one by one, which leaves no image")


def picture_range(values: Array) -> Floats:
    """A picture from black at 0 to white at 1. Its paper is left for `page` to find."""
    low, high = float(values.min()), float(values.max())
    if not math.isfinite(low + high):
        raise DigitpadError("the picture holds NaN or infinite values")
    # A usual range keeps faint grain faint, unless it would leave the whole picture dark.
    fitting = ((a, b) for a, b in USUAL_RANGES if a <= low and (a + b) / 2 < high <= b)
    black, white = next(fitting, (min(low, 0), max(high, min(low, 0) + 1e-30)))
    return ((values - np.float64(black)) / (white - black or 1)).astype(np.float32)


def to_bytes(images: Floats) -> Array:
    """0..1 → uint8, for keeping many images."""
    return np.rint(images.clip(0, 1) * 255).astype(np.uint8)
