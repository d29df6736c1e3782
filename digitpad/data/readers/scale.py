"""Bring stored values to a data set's scale: uint8 to 255 where that loses nothing, else 0..1."""

import numpy as np

from digitpad.base.arrays import Array
from digitpad.base.errors import DigitpadError
from digitpad.base.parallel import chunks
from digitpad.base.progress import track
from digitpad.ink.levels import USUAL_MAXIMA, Levels, to_bytes

PIXELS_AT_ONCE = 400_000


def check_values(images: Array) -> None:
    """One stray value, such as −999 for "missing", would silently set the scale of all."""
    low, high = float(images.min()), float(images.max())
    if low == high:
        raise DigitpadError("the images are all blank")
    if -1 <= low <= high <= max(USUAL_MAXIMA):
        return
    peaks = np.maximum(images.max(axis=(1, 2)), -images.min(axis=(1, 2)).astype(np.float64))
    if not (peaks < 1e30).all():
        first = int(np.argmin(peaks < 1e30))
        raise DigitpadError(f"image {first + 1} holds NaN or an infinite value")
    if np.median(peaks) < peaks.max() / 2:
        raise DigitpadError(
            f"image {peaks.argmax() + 1} has values far outside the range of the others "
            f"({low:g} to {high:g} in all)"
        )


def standard_scale(images: Array) -> Array:
    """Contiguous images with light ink on a dark ground, copied only if something changes."""
    levels = Levels.of(images)
    is_bytes = images.dtype == np.uint8 and levels == Levels(0, 255)
    if is_bytes and images.flags.c_contiguous and images.flags.writeable:
        return images
    blocks = chunks(len(images), max(1, PIXELS_AT_ONCE // images[0].size))
    fits_bytes = 255 % abs(levels.ink - levels.paper) == 0 and (
        images.dtype.kind in "bui" or all((images[b] == np.rint(images[b])).all() for b in blocks)
    )
    result = np.empty(images.shape, np.uint8 if fits_bytes else np.float32)
    for rows in track(blocks, "Arranging images"):
        block = images[rows].copy(order="K")  # gathered first, it is turned within the cache
        if not is_bytes:
            block = levels.apply(block).clip(0, 1)
            block = to_bytes(block) if fits_bytes else block
        result[rows] = block
    return result
