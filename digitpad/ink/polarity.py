"""Is the ink light or dark? The edge of an image shows its paper, so that is where to look."""

from functools import lru_cache

import numpy as np

from digitpad.base.arrays import Array, Floats, Integers, Mask, spread_out
from digitpad.base.errors import DigitpadError

CLEAR = 0.15  # from one half. The rim of a bold digit that fills its frame can be 56% ink
RARE = 0.05  # a kind of image with a smaller share of its set is an exception
NO_PAPER = 0.3  # a set with this share of unclear rims is not of marks on paper at all
ODDS = 3  # by how much ridges must outweigh both other signs of which is the paper
STRIDE = 3  # a photo's usual tone is judged from every third row and column


def rims(images: Array, most: int | None = None) -> Array:
    """(n, h, w) → (n, the pixels of the edge, or up to `most` from all round it)."""
    rows, columns = _rim_places(*images.shape[1:], most)
    return images[:, rows, columns]


@lru_cache
def _rim_places(height: int, width: int, most: int | None) -> Integers:
    places = np.argwhere(np.pad(np.zeros((height - 2, width - 2)), 1, constant_values=1))
    return places[spread_out(len(places), most or len(places))].T


def lightness(images: Array, low: Floats, high: Floats) -> Floats:
    """Where each image's rim lies between its darkest value, 0, and its lightest, 1."""
    return (rims(images).mean(axis=1) - low) / np.where(high > low, high - low, np.inf)


def set_has_light_paper(lightnesses: Floats) -> bool:
    """What most of a set has. A mixed set is refused if its images do not each show their own."""
    light, dark = (lightnesses > 0.5 + CLEAR).mean(), (lightnesses < 0.5 - CLEAR).mean()
    if min(light, dark) > RARE and RARE < 1 - light - dark < NO_PAPER:
        raise DigitpadError(
            "some images have light ink and some dark, and in others the ink fills too much of "
            "the edge to tell which; give them all the same kind"
        )
    return bool(np.median(lightnesses) > 0.5 + CLEAR / 2)


def have_light_paper(lightnesses: Floats, usual: bool) -> Mask:
    """Each image speaks for itself, or goes with its set where ink covers much of its rim."""
    return np.where(abs(lightnesses - 0.5) > CLEAR, lightnesses > 0.5, usual)


def corner_colour(channels: Array) -> Array:
    """(c, h, w) → (c,). In a close crop, the corners show the paper best."""
    corners = np.sort(channels[:, [0, 0, -1, -1], [0, -1, 0, -1]])
    return (corners[:, 1] + corners[:, 2]) // 2


def photo_has_light_ink(channels: Array, dark_ridges: float, light_ridges: float) -> bool:
    """A photo's edge may be table or shadow, so the stronger kind of ridge is its ink.

    A close call goes to the rule that the corners, and most of the picture, are paper.
    """
    some = channels[:, ::STRIDE, ::STRIDE].sum(axis=0)
    papers = np.median(some), corner_colour(channels).sum()
    signs_of_light = sum(int(paper < some.mean()) for paper in papers)
    return bool(light_ridges + 1 > (dark_ridges + 1) * ODDS ** (1 - signs_of_light))
