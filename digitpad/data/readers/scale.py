"""Bring stored values to a data set's scale: uint8 to 255 where that loses nothing, else 0..1."""

import numpy as np

from digitpad.base.arrays import Array
from digitpad.base.errors import DigitpadError
from digitpad.base.parallel import chunks
from digitpad.base.progress import track
from digitpad.ink.levels import Levels, check_finite, to_bytes

PIXELS_AT_ONCE = 400_000


def check_values(images: Array) -> None:
    check_finite(images)
    if all(some.min() == some.max() for some in (images[:1], images)):
        raise DigitpadError("the images are all blank")


def standard_scale(images: Array) -> Array:
    """Contiguous images with light ink on a dark ground, copied only if something changes."""
    levels = Levels.of(images)
    blocks = chunks(len(images), max(1, PIXELS_AT_ONCE // images[0].size))
    is_bytes = images.dtype == np.uint8 and (levels.paper, levels.ink) == (0, 255)
    is_clean = is_bytes and levels.describes(images).all()
    if is_clean and images.flags.c_contiguous and images.flags.writeable:
        return images
    fits_bytes = 255 % abs(levels.ink - levels.paper) == 0 and (
        images.dtype.kind in "bui" or all((images[b] == np.rint(images[b])).all() for b in blocks)
    )
    result = np.empty(images.shape, np.uint8 if fits_bytes else np.float32)
    for rows in track(blocks, "Arranging images"):
        block = images[rows].copy(order="K")  # gathered first, it is turned within the cache
        if not is_clean:
            block = to_bytes(levels.apply(block)) if fits_bytes else levels.apply(block).clip(0, 1)
        result[rows] = block
    return result
