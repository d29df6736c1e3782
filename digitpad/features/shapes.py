"""Shape features for ridge regression. A family is one function and one line in FAMILIES."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from digitpad.base.arrays import Floats, Mask

FULL_INK = 6  # the features were defined on mfeat, whose pixels run from 0 to 6
BLOCK_ROWS, BLOCK_COLUMNS = 4, 3


def template(images: Floats, means: Floats) -> Floats:
    """The dot product with each class's mean training image."""
    return images.reshape(len(images), -1) @ means.T * FULL_INK**2


def stripes(images: Floats, means: Floats) -> Floats:
    """For each row, then each column, the number of runs of ink."""
    _, height, width = images.shape
    per_row = run_starts(images, axis=2) @ np.ones(width, np.float32)
    return np.hstack([per_row, np.ones(height, np.float32) @ run_starts(images, axis=1)])


def holes(images: Floats, means: Floats) -> Floats:
    """The number of regions of paper that do not touch the border."""
    highest = hole_labels(images).max(axis=(1, 2))
    # Regions are numbered in reading order, so an image owns those after the last image's.
    return np.diff(np.maximum.accumulate(highest), prepend=0)[:, None].astype(np.float32)


def blocks(images: Floats, means: Floats) -> Floats:
    """The mean of each block of a 4×3 grid."""
    _, height, width = images.shape
    averages = _bands(height, BLOCK_ROWS) @ images @ _bands(width, BLOCK_COLUMNS).T
    return averages.reshape(len(images), -1) * FULL_INK


class Family(NamedTuple):
    measure: Callable[[Floats, Floats], Floats]  # (n, h, w) images, (C, h·w) means → (n, count)
    uses_means: bool = False  # if so, cross-validation measures it again in each fold


FAMILIES = {
    "template": Family(template, uses_means=True),
    "stripes": Family(stripes),
    "holes": Family(holes),
    "blocks": Family(blocks),
}


def shape_features(images: Floats, means: Floats, families: Sequence[str]) -> dict[str, Floats]:
    """The constant 1, then each family's columns."""
    measured = {name: FAMILIES[name].measure(images, means) for name in families}
    return {"bias": np.ones((len(images), 1), np.float32), **measured}


def run_starts(images: Floats, axis: int) -> Floats:
    """1 where a run of ink begins, going along `axis`."""
    ink = _inked(images)
    starts = ink.copy()
    np.moveaxis(starts, axis, 0)[1:] &= ~np.moveaxis(ink, axis, 0)[:-1]
    return starts.astype(np.float32)


def hole_labels(images: Floats) -> np.ndarray:
    """Number the 4-connected holes of all the images from 1 up; everything else is 0."""
    from scipy.ndimage import label  # slow to import, and most methods do without it

    count, height, width = images.shape
    # With a margin of paper, the stack is one tall picture whose outside is region 1.
    paper = np.ones((count, height + 2, width + 2), bool)
    paper[:, 1:-1, 1:-1] = ~_inked(images)
    regions = label(paper.reshape(-1, width + 2))[0].reshape(paper.shape)
    return np.maximum(regions[:, 1:-1, 1:-1] - 1, 0)


def _inked(images: Floats) -> Mask:
    return images >= 0.4999  # half intensity or more, whatever the rounding


def _bands(size: int, count: int) -> Floats:
    """(count, size): each row averages one band of pixels."""
    member = np.arange(size) * count // size == np.arange(count)[:, None]
    return (member / member.sum(axis=1, keepdims=True)).astype(np.float32)
