"""The ways in which an array could hold a given number of images. All of them are views."""

import math
from itertools import product
from typing import NamedTuple

import numpy as np

from digitpad.base.arrays import Array
from digitpad.base.errors import DigitpadError
from digitpad.data.readers.stored import MAX_SIDE, Orientation, Shape, is_image_size
from digitpad.ink.stacks import MIN_SIDE, image_shape


class Layout(NamedTuple):
    images: Array  # (n, h, w)
    orientation: Orientation  # how the file stores them, if these are upright


def flat_shape(pixels: int, shape: Shape | None) -> Shape | None:
    """The size of an image with this many pixels, given the user's `shape` or none."""
    shape = shape or image_shape(max(pixels, 0))
    return shape if shape and math.prod(shape) == pixels and is_image_size(shape) else None


def without_channels(values: Array) -> Array:
    """(n, h, w, 1), (n, 1, h, w) and their colour forms → (n, h, w)."""
    for channels, axis in product((1, 3), (3, 1, 2)) if values.ndim == 4 else ():
        if values.shape[axis] == channels:
            return values.squeeze(axis) if channels == 1 else values.mean(axis, dtype=np.float32)
    return values


def layouts(values: Array, shape: Shape | None) -> list[Layout]:
    """The images may be counted along the first axis or the last, and lie by rows or by columns."""
    found = []
    for stack in (values, np.moveaxis(values, -1, 0)) if values.ndim in (2, 3) else ():
        if stack.ndim == 3:
            found += [Layout(stack, "upright"), Layout(stack.mT, "transposed")]
        elif size := flat_shape(stack.shape[1], shape):
            found.append(Layout(stack.reshape(-1, *size), "upright"))
            found.append(Layout(stack.reshape(-1, *size[::-1]).mT, "transposed"))
    found = [layout for layout in found if is_image_size(layout.images.shape[1:])]
    return [layout for layout in found if shape in (None, layout.images.shape[1:])]


def layouts_for(count: int | None, values: Array, shape: Shape | None) -> list[Layout]:
    """The layouts that give an image for each of `count` labels, if that is known. At least one."""
    possible = layouts(values, shape)
    if matching := [layout for layout in possible if count in (None, len(layout.images))]:
        return matching
    if possible and not (values.ndim == 2 and len(values) == count):
        smallest = min(possible, key=lambda layout: layout.images[0].size > 64 * 64)
        raise DigitpadError(f"there are {len(smallest.images):,} images but {count:,} labels")
    if shape:
        raise DigitpadError(f"{values.shape} values do not fit --shape {shape[0]}x{shape[1]}")
    if values.ndim == 2:
        raise DigitpadError(
            f"cannot tell the size of the images in {len(values):,} rows of {values.shape[1]:,} "
            "values; give their height and width, as in --shape 16x15"
        )
    raise DigitpadError(
        f"expected (n, h, w), (n, h·w) or (h·w, n) values with sides from {MIN_SIDE} to "
        f"{MAX_SIDE}, not {values.shape}"
    )
