"""The paper, the grain and the ink of each image, measured from that image alone.

Ink lies on only one side of the paper, so whatever lies on the other side is grain. A plane is
fitted to the pixels, those that grain cannot explain are set aside, and the plane is fitted again.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from digitpad.base.arrays import Array, Floats, Mask
from digitpad.ink.polarity import have_light_paper, lightness

DEVIATIONS = 2  # how many standard deviations grain reaches from the paper
SETTLED = 0.9  # the paper is found when another fit leaves this share of its deviation
SHORTEST = 0.25  # of an image's side: any stroke has more pixels than this
FAINT = 0.25  # of full ink: what is fainter is no part of a stroke's body
ONE_DEVIATION = 0.8413  # the share of a normal distribution that lies below it
TINY = 1e-6  # of the contrast: mere rounding


class OwnLevels(NamedTuple):
    paper: Floats  # (n,): its stored value, in the middle of the image
    contrast: Floats  # (n,): from there to full ink; negative if the ink is dark
    is_grainy: Mask  # (n,)
    ink: Floats  # (n, h, w): from 0 to about 1, with all that grain could explain rubbed out


def despeckled(images: Array) -> tuple[Floats, Floats]:
    """A float copy without lone pixels far beyond all the others, and each image's lightness."""
    images = images.astype(np.float32 if np.can_cast(images.dtype, np.float32) else np.float64)
    ordered = np.sort(images.reshape(len(images), -1))
    strays = int(SHORTEST * min(images.shape[1:]))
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
    rising = images.reshape(len(images), -1) * sign[:, None]  # ink now lies above paper
    lowest = rising.min(axis=1)
    rising -= lowest[:, None]
    span = np.where(rising.any(axis=1), rising.max(axis=1), 1)
    rising /= span[:, None]
    paper, deviation, above = _fit_paper(rising.astype(np.float32), *images.shape[1:])
    nearby = _over_neighbours(_over_neighbours(above, np.add), np.maximum) / 9
    # Where the scale cuts the paper off, its grain shows only above it, away from the strokes.
    is_bare = (above <= TINY) | (nearby < FAINT * nearby.max(axis=(1, 2), keepdims=True))
    grain = np.maximum(deviation, _quantile(above, is_bare, ONE_DEVIATION))
    reach = DEVIATIONS * grain
    # Grain lifts the luckiest pixel of a stroke too.
    contrast = np.maximum(above.max(axis=(1, 2)) - reach, reach)
    above *= (above > grain[:, None, None] + TINY) & (nearby > reach[:, None, None])
    return OwnLevels(
        (lowest + paper * span) * sign,
        contrast * span * sign,
        grain > TINY,
        above / np.maximum(contrast, TINY)[:, None, None],
    )


def without_specks(images: Floats) -> Floats:
    """Images from 0 to 1, less the pixels that have next to no ink beside them."""
    return images * (_over_neighbours(images, np.add) - images > FAINT * images)


def _fit_paper(pixels: Floats, height: int, width: int) -> tuple[Floats, Floats, Floats]:
    """(n, h·w) → the paper's level and standard deviation, and each pixel's height above it."""
    paper, deviation = np.zeros(len(pixels)), np.full(len(pixels), np.inf, np.float32)
    heights, rows = np.empty_like(pixels), np.arange(len(pixels))
    is_paper = pixels <= FAINT
    while len(rows):
        paper[rows], above = _above_plane(pixels[rows], is_paper, height, width)
        below = np.minimum(above, 0)
        found = np.sqrt(2 * np.vecdot(below, below) / is_paper.sum(axis=1, dtype=np.float32))
        goes_on = (found < SETTLED * deviation[rows]) & (found > TINY)
        heights[rows], deviation[rows] = above, found
        rows, is_paper = rows[goes_on], above[goes_on] <= DEVIATIONS * found[goes_on, None]
    return paper, deviation, heights.reshape(-1, height, width)


def _above_plane(pixels: Floats, among: Mask, height: int, width: int) -> tuple[Floats, Floats]:
    """The middle of the plane that fits the chosen pixels best, and all pixels less the plane."""
    terms, products = _plane_terms(height, width)
    weights = among.astype(np.float32)
    normal = (weights @ products).reshape(-1, 3, 3) + 1e-6 * np.eye(3)
    plane = np.linalg.solve(normal, ((weights * pixels) @ terms)[..., None])[..., 0]
    return plane[:, 0], pixels - plane.astype(np.float32) @ terms.T


@lru_cache
def _plane_terms(height: int, width: int) -> tuple[Floats, Floats]:
    """For each pixel: 1, x and y from the middle, and their nine products."""
    y, x = np.mgrid[-1 : 1 : height * 1j, -1 : 1 : width * 1j].reshape(2, -1)
    terms = np.column_stack([np.ones_like(x), x, y]).astype(np.float32)
    return terms, (terms[:, :, None] * terms[:, None]).reshape(len(terms), -1)


def _over_neighbours(images: Floats, join: Callable[[Floats, Floats], Floats]) -> Floats:
    """Join the 3×3 pixels about each pixel."""
    padded = np.pad(images, ((0, 0), (1, 1), (1, 1)), "symmetric")
    rows = join(join(padded[:, :-2], padded[:, 1:-1]), padded[:, 2:])
    return join(join(rows[..., :-2], rows[..., 1:-1]), rows[..., 2:])


def _quantile(images: Floats, among: Mask, share: float) -> Floats:
    """Of the chosen pixels in each image."""
    ordered = np.sort(np.where(among, images, np.inf).reshape(len(images), -1))
    return ordered[np.arange(len(images)), (among.sum(axis=(1, 2)) * share).astype(np.intp)]
