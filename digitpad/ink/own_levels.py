"""The paper, the grain and the ink of each image, measured from that image alone."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from digitpad.base.arrays import Array, Floats, Mask
from digitpad.ink.polarity import have_light_paper, lightness

FLAT = 0.15  # if this share of an image has its very lowest value, that value is the paper
CROWDED = 0.3  # an image with less bare paper than this
NEAR_INK = 0.25  # of the way from paper to ink, in a blurred image


class OwnLevels(NamedTuple):
    """On the scale of the stored values."""

    paper: Floats  # (n,)
    ink: Floats  # (n,)
    grain: Floats  # (n,): the standard deviation of bare paper
    shading: Floats  # (n, h, w): what uneven light adds to the paper


def despeckled(images: Array) -> tuple[Floats, Floats]:
    """A float copy without lone pixels far beyond all the others, and each image's lightness."""
    images = images.astype(np.float32 if np.can_cast(images.dtype, np.float32) else np.float64)
    ordered = np.sort(images.reshape(len(images), -1))
    strays = min(images.shape[1:]) // 4  # any stroke has more pixels than this
    low, high = ordered[:, strays], ordered[:, -1 - strays]
    reach = (high - low) / 2
    beyond = np.maximum(ordered[:, -1] - high, low - ordered[:, 0]) > reach
    for row in np.flatnonzero(beyond & (reach > 0)):
        image = images[row]
        for y, x in np.argwhere((image > high[row] + reach[row]) | (image < low[row] - reach[row])):
            around = np.sort(image[max(y - 1, 0) : y + 2, max(x - 1, 0) : x + 2], axis=None)
            if abs(image[y, x] - image[y, x].clip(around[1], around[-2])) > reach[row]:
                image[y, x] = around[len(around) // 2]
    is_dot = reach == 0
    low, high = np.where(is_dot, ordered[:, 0], low), np.where(is_dot, ordered[:, -1], high)
    return images, lightness(images, low, high)


def measure(images: Floats, lightnesses: Floats, usually_light: bool) -> OwnLevels:
    sign = np.where(have_light_paper(lightnesses, usually_light), -1, 1).astype(images.dtype)
    rising = images * sign[:, None, None]  # ink now lies above paper
    nearby = _over_neighbours(_blurred(rising), np.maximum)
    least, most = nearby.min(axis=(1, 2), keepdims=True), nearby.max(axis=(1, 2), keepdims=True)
    is_bare = nearby <= least + NEAR_INK * (most - least)
    # In a crowded image, what little seems bare is the soft edge of the ink.
    is_crowded = is_bare.mean(axis=(1, 2)) < CROWDED
    is_flat = (rising == rising.min(axis=(1, 2), keepdims=True)).mean(axis=(1, 2)) > FLAT
    shading = _slopes(rising, is_bare & ~(is_flat | is_crowded)[:, None, None])

    pixels = (rising - shading).reshape(len(images), -1)
    ordered = np.sort(pixels)
    middle, upper = _quantiles(pixels, is_bare.reshape(pixels.shape), (0.5, 0.84))
    paper = np.where(is_flat, ordered[:, 0], middle)
    grain = np.where(is_flat & is_crowded, 0, upper - paper)

    # Not the very strongest pixels: a few overshoot, and grain lifts the luckiest.
    ink = ordered[:, -1 - min(images.shape[1:]) // 12]
    ink = np.where(ink > paper, ink, ordered[:, -1])
    ink -= np.minimum(1.5 * grain, (ink - paper) / 2)
    return OwnLevels(paper * sign, ink * sign, grain, shading * sign[:, None, None])


def on_clean_paper(images: Floats, levels: OwnLevels) -> Floats:
    """From 0 to 1, with all that grain could explain rubbed out."""
    paper, ink, grain = (level[:, None, None] for level in levels[:3])
    contrast = np.where(ink == paper, np.inf, ink - paper)
    scaled, grain = (images - levels.shading - paper) / contrast, grain / abs(contrast)
    # Blurring leaves a third of the grain, and most of a stroke.
    is_ink = (scaled > grain) & (_over_neighbours(_blurred(scaled), np.maximum) > 1.7 * grain)
    return np.where(is_ink | (grain == 0), scaled, 0).clip(0, 1)


def without_specks(images: Floats) -> Floats:
    """Images from 0 to 1, less the pixels that have no ink beside them."""
    return np.where(_over_neighbours(images, np.add) > 1.1 * images, images, 0)


def _slopes(images: Floats, among: Mask) -> Floats:
    """The plane that fits the chosen pixels best, less its height in the middle."""
    count, height, width = images.shape
    y, x = np.mgrid[-1 : 1 : height * 1j, -1 : 1 : width * 1j].reshape(2, -1)
    terms, weights = np.array([np.ones_like(x), x, y]), among.reshape(count, -1)
    normal = (weights @ (terms[:, None] * terms).reshape(9, -1).T).reshape(count, 3, 3)
    sums = (weights * images.reshape(count, -1)) @ terms.T
    plane = np.linalg.solve(normal + 1e-9 * np.eye(3), sums[..., None])[..., 0]
    return (plane[:, 1:] @ terms[1:]).reshape(images.shape).astype(images.dtype)


def _blurred(images: Floats) -> Floats:
    return _over_neighbours(images, np.add) / 9


def _over_neighbours(images: Floats, join: Callable[[Floats, Floats], Floats]) -> Floats:
    """Join the 3×3 pixels about each pixel."""
    padded = np.pad(images, ((0, 0), (1, 1), (1, 1)), "symmetric")
    rows = join(join(padded[:, :-2], padded[:, 1:-1]), padded[:, 2:])
    return join(join(rows[..., :-2], rows[..., 1:-1]), rows[..., 2:])


def _quantiles(values: Floats, among: Mask, shares: tuple[float, ...]) -> Floats:
    """(len(shares), n): of the chosen values in each row."""
    places = (among.sum(axis=1, keepdims=True) * np.array(shares)).astype(np.intp)
    return np.take_along_axis(np.sort(np.where(among, values, np.inf)), places, axis=1).T
