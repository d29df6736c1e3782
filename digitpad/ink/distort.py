"""Small changes that leave a digit the same digit: for extra training data and for stress tests."""

import numpy as np
from scipy.ndimage import gaussian_filter, map_coordinates

from digitpad.base.arrays import Floats


def warp(images: Floats, dx: Floats, dy: Floats) -> Floats:
    """Fetch each pixel of (n, h, w) images from (dx, dy) away."""
    count, height, width = images.shape
    y, x = np.indices((height, width), np.float32)
    # Side by side with blank margins, the stack is one tall picture: a single 2-D look-up.
    sheet = np.pad(images, ((0, 0), (1, 1), (1, 1))).reshape(-1, width + 2)
    top = np.arange(count)[:, None, None] * (height + 2)
    rows, columns = np.broadcast_arrays((y + dy + 1).clip(0, height + 1) + top, x + dx + 1)
    return map_coordinates(sheet, [rows, columns], order=1)


def rotate(images: Floats, degrees: float | Floats) -> Floats:
    """Turn clockwise about the middle, by one angle or by one for each image."""
    shape = images.shape[1:]
    y, x = np.indices(shape) - (np.array(shape)[:, None, None] - 1) / 2
    angle = np.radians(degrees).reshape(-1, 1, 1)
    cos, sin = np.cos(angle), np.sin(angle)
    return warp(images, (cos - 1) * x + sin * y, (cos - 1) * y - sin * x)


def rewidth(images: Floats, pixels: Floats) -> Floats:
    """Widen each image's strokes by up to about a pixel, or narrow them if `pixels` is negative.

    Blurring turns an edge into a slope, and cutting the slope at another height moves the edge.
    """
    blurred = gaussian_filter(images, 0.7, axes=(1, 2))
    edge = 0.5 - 0.25 * pixels[:, None, None]
    return (0.5 + (blurred - edge) / (2 * np.minimum(edge, 0.3))).clip(0, 1)
