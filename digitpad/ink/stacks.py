"""Whatever a user passes as images, as one (n, h, w) array of numbers."""

import math

import numpy as np
from numpy.typing import ArrayLike

from digitpad.base.arrays import Array, spread_out
from digitpad.base.errors import DigitpadError

MIN_SIDE = 4
SMALLEST = 8  # the shortest side of the digits in any known set
SAMPLE = 64  # rows from which a table's layout is judged
ALIKE = 0.75  # neighbouring pixels differ by less than this share of what distant ones do
FAR = 0.25  # of an image's side: pixels so far apart are distant
MFEAT_SHAPE = (16, 15)
ONE_IMAGE = "pass a single image as [image], or a picture to digitpad.read"


def image_shape(pixels: int) -> tuple[int, int] | None:
    """The height and width of a flattened image with this many pixels, if there is a usual one."""
    side = math.isqrt(pixels)
    if side * side == pixels:
        return side, side
    return MFEAT_SHAPE if pixels == math.prod(MFEAT_SHAPE) else None


def as_numbers(values: ArrayLike) -> Array:
    """A dense array of real numbers. Some of the wording is what scikit-learn looks for."""
    if hasattr(values, "toarray"):
        raise DigitpadError("sparse input is not supported; make it dense with .toarray()")
    try:
        numbers = np.asarray(values)
    except ValueError as error:
        raise DigitpadError("the images must all have the same size") from error
    if numbers.dtype == object and numbers.ndim:
        if numbers.size and np.ndim(numbers.flat[0]):  # a column with an image in each cell
            return as_numbers(numbers.tolist())
        try:
            numbers = numbers.astype(np.float64)
        except TypeError as error:
            raise NotNumbers(f"images must be numbers: {error}") from error
        except ValueError as error:
            raise DigitpadError(f"images must be numbers: {error}") from error
    if numbers.dtype.kind == "c":
        raise DigitpadError("Complex data not supported: images must be real numbers")
    if numbers.dtype.kind not in "buif":
        raise DigitpadError(f"images must be numbers, not {numbers.dtype}")
    return numbers.view(np.uint8) if numbers.dtype == bool else numbers


class NotNumbers(DigitpadError, TypeError):
    """scikit-learn expects a TypeError for a value that could never be a number."""


def as_images(values: ArrayLike, expected: tuple[int, int] | None = None) -> Array:
    """View (n, h, w) or flat (n, h·w) numbers as (n, h, w). `expected` is a model's own size."""
    images = as_numbers(values)
    if images.size == 0:
        raise DigitpadError(
            f"there are no images: found 0 {'feature' if len(images) else 'sample'}(s) "
            f"(shape={images.shape}) while a minimum of 1 is required."
        )
    if images.ndim == 4 and 1 in (images.shape[1], images.shape[3]):
        images = images[..., 0] if images.shape[3] == 1 else images[:, 0]
    if images.ndim == 2:
        images = _unflattened(images, expected)
    is_rgba = images.ndim == 3 and images.shape[2] == 4 and images.shape[1] > SMALLEST
    if images.ndim != 3 or min(images.shape[1:]) < MIN_SIDE or is_rgba:
        raise DigitpadError(
            f"expected images of at least 4×4 as (n, h, w) or (n, h·w), not {images.shape}. "
            f"Reshape your data; {ONE_IMAGE}"
        )
    return images


def _unflattened(table: Array, expected: tuple[int, int] | None) -> Array:
    """Its size cannot tell 64 flat images of 8×8 from one of 64×64, but its content can."""
    count, pixels = table.shape
    is_expected = expected is not None and math.prod(expected) == pixels
    shape = expected if is_expected else image_shape(pixels)
    if shape and min(shape) < MIN_SIDE:
        shape = None
    if shape and (count < MIN_SIDE or _wraps_at(table, shape[1])):
        return table.reshape(-1, *shape)
    if (across := image_shape(count)) and min(across) >= SMALLEST and _wraps_at(table.T, across[1]):
        raise DigitpadError(
            f"these {table.shape} values seem to hold one image in each column; "
            "digitpad.load_dataset(images, labels) turns them into upright images, one in each row"
        )
    if runs_on_downwards(table):
        raise DigitpadError(f"these {table.shape} values seem to be one image; {ONE_IMAGE}")
    if shape and (is_expected or expected is None):
        return table.reshape(-1, *shape)
    if expected:
        raise DigitpadError(
            f"X has {pixels} features, but digitpad is expecting {math.prod(expected)} features "
            f"as input, or images of any size as (n, h, w); {ONE_IMAGE}"
        )
    raise DigitpadError(
        f"expected images of at least 4×4 as (n, h, w) or square ones as (n, h·w), not {count} "
        f"sample(s) of {pixels} feature(s). Reshape your data; {ONE_IMAGE}"
    )


def _wraps_at(table: Array, width: int) -> bool:
    """In a flat image, the pixel `width` further on lies just below, so it is much the same."""
    rows = table[spread_out(len(table), SAMPLE)].astype(np.float32)
    below, aside = (_gap(rows[:, step:], rows[:, :-step]) for step in (width, width // 2))
    return below < ALIKE * aside


def runs_on_downwards(table: Array) -> bool:
    """In one image, each row is much like the next. In a batch they are strangers."""
    far = int(FAR * len(table))
    if far < 2:
        return False
    rows = spread_out(len(table) - far, SAMPLE)
    here = table[rows].astype(np.float32)
    return _gap(here, table[rows + 1]) < ALIKE * _gap(here, table[rows + far])


def _gap(these: Array, those: Array) -> float:
    with np.errstate(all="ignore"):  # NaN and infinite values get a message of their own later
        return float(np.square(these - those).mean())
