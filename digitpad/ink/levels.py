"""Pixel values come as 0..1, 0..255, −1..1, 0..6 or 0..16. Inside, paper is 0 and ink is 1."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from digitpad.base.arrays import Array, Floats
from digitpad.base.errors import DigitpadError

USUAL_MAXIMA = (1, 6, 16, 255)
MFEAT_SHAPE = (16, 15)


@dataclass(frozen=True)
class Levels:
    """The stored values that mean bare paper and full ink."""

    paper: float
    ink: float

    @classmethod
    def of(cls, images: Array) -> "Levels":
        """Recognise the scale of (n, h, w) images, and whether their paper is light."""
        low, high = float(images.min()), float(images.max())
        if not math.isfinite(low + high):
            raise DigitpadError("the images hold NaN or infinite values")
        # Rounding up to a usual maximum gives one image the same scale alone as in its set.
        top = next((top for top in USUAL_MAXIMA if high <= top * 1.001), high)
        bottom = 0.0
        if low < -0.01 * high:
            bottom, top = (-1, 1) if low >= -1 and high <= 1 else (low, max(high, low + 1))
        if -0.2 * high < low < 0 and high < 1.3:  # resampling overshoots 0..1 a little
            bottom, top = 0, 1
        some = images[:: max(1, len(images) // 256)]
        if low < 0 and high > 8 and some.std() < 1.5:
            raise DigitpadError("the pixels seem standardised one by one, which leaves no image")
        rim = (some[:, [0, -1]].mean() + some[:, :, [0, -1]].mean()) / 2
        light_paper = high > low and rim > low + 0.85 * (high - low)
        return cls(top, bottom) if light_paper else cls(bottom, top)

    def apply(self, images: Array) -> Floats:
        """A float32 copy from 0 to 1."""
        above_paper = np.subtract(images, self.paper, dtype=np.float32) if self.paper else images
        return np.divide(above_paper, self.ink - self.paper, dtype=np.float32)


def to_bytes(images: Floats) -> Array:
    """0..1 → uint8, for keeping many images."""
    return np.rint(images.clip(0, 1) * 255).astype(np.uint8)


def image_shape(pixels: int) -> tuple[int, int] | None:
    """The height and width of a flattened image with this many pixels, if there is a usual one."""
    side = math.isqrt(pixels)
    if side * side == pixels:
        return side, side
    return MFEAT_SHAPE if pixels == math.prod(MFEAT_SHAPE) else None


def as_images(values: ArrayLike, expected: tuple[int, int] | None = None) -> Array:
    """View (n, h, w) or flat (n, h·w) numbers as (n, h, w)."""
    try:
        images = np.asarray(values)
    except ValueError as error:
        raise DigitpadError("the images must all have the same size") from error
    if images.dtype.kind not in "buif":
        raise DigitpadError(f"images must be numbers, not {images.dtype}")
    if images.size == 0:
        raise DigitpadError("there are no images")
    if images.ndim == 4 and 1 in (images.shape[1], images.shape[3]):
        images = images[..., 0] if images.shape[3] == 1 else images[:, 0]
    if images.ndim == 2:
        pixels = images.shape[1]
        shape = expected if expected and math.prod(expected) == pixels else image_shape(pixels)
        if shape and min(shape) >= 4 and images.shape != expected:
            images = images.reshape(-1, *shape)
    if images.ndim != 3 or min(images.shape[1:]) < 4:
        raise DigitpadError(
            f"expected images of at least 4×4 as (n, h, w) or (n, h·w), not {images.shape}; "
            "pass a single image as [image]"
        )
    return images
