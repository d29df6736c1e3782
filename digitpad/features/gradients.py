"""Gradient directions, after Liu, Nakashima, Sako and Fujisawa (2003).

They say which way the edges of the ink run in each part of the image, so they change little when
a stroke moves by a pixel.
"""

from collections.abc import Iterator
from functools import cache

import numpy as np

from digitpad.base.arrays import Floats
from digitpad.base.linalg import squared_norms
from digitpad.base.parallel import in_blocks

ARROWS = "→↘↓↙←↖↑↗"  # the way the ink grows darker, for each of the eight planes
GRID = 8
FEATURES = len(ARROWS) * GRID * GRID


@in_blocks
def gradient_features(images: Floats) -> Floats:
    """(n, h, w) → (n, FEATURES): the cube roots of the pooled planes, at unit length."""
    count, height, width = images.shape
    pooled = [
        _pooling(height) @ (plane.reshape(-1, width) @ _pooling(width).T).reshape(count, -1, GRID)
        for plane in direction_planes(images)
    ]
    # The root lets a faint edge count: whether there is one matters more than how long it is.
    roots = np.cbrt(np.stack(pooled, axis=1).reshape(-1, FEATURES))
    roots /= np.sqrt(np.maximum(squared_norms(roots), 1e-12))[:, None]
    return roots


def direction_planes(images: Floats) -> Iterator[Floats]:
    """Split each Sobel gradient between its two nearest of 8 directions: eight times (n, h, w).

    By the parallelogram rule, (x, y) with x ≥ y ≥ 0 is x − y along → plus √2·y along ↘.
    """
    x, y = _sobel(images)
    abs_x, abs_y = np.abs(x), np.abs(y)
    along_axis = np.abs(abs_x - abs_y)
    along_diagonal = np.minimum(abs_x, abs_y)
    along_diagonal *= np.float32(np.sqrt(2))
    right, down, flat = x > 0, y > 0, abs_x > abs_y
    yield along_axis * (flat & right)
    yield along_diagonal * (right & down)
    yield along_axis * (~flat & down)
    yield along_diagonal * (~right & down)
    yield along_axis * (flat & ~right)
    yield along_diagonal * (~right & ~down)
    yield along_axis * (~flat & ~down)
    yield along_diagonal * (right & ~down)


def _sobel(images: Floats) -> tuple[Floats, Floats]:
    """Sobel's filter is a difference one way and a smoothing the other: two matrix products."""
    _, height, width = images.shape
    rows = images.reshape(-1, width)
    x = _band(height, (1, 2, 1)) @ (rows @ _band(width, (1, 0, -1))).reshape(images.shape)
    y = _band(height, (-1, 0, 1)) @ (rows @ _band(width, (1, 2, 1))).reshape(images.shape)
    return x, y


@cache
def _band(size: int, taps: tuple[int, int, int]) -> Floats:
    """A tridiagonal matrix with `taps` below, on and above the diagonal."""
    diagonals = [tap * np.eye(size, k=offset) for offset, tap in enumerate(taps, start=-1)]
    return np.sum(diagonals, axis=0, dtype=np.float32)


@cache
def _pooling(size: int) -> Floats:
    """(GRID, size): a Gaussian on each grid point, as wide as the sampling theorem asks."""
    spacing = size / GRID
    distance = np.arange(size) + 0.5 - (np.arange(GRID)[:, None] + 0.5) * spacing
    sigma = np.sqrt(2) * spacing / np.pi
    return np.exp(-0.5 * (distance / sigma) ** 2).astype(np.float32)
