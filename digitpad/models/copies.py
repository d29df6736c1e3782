"""Distorted copies, which stand in for the examples that a very small training set lacks."""

from functools import lru_cache

import numpy as np

from digitpad.base.arrays import Floats, Integers
from digitpad.models.images import Remembered
from digitpad.models.samples import Samples

# Strengths of distortion: the usual turn in radians, and shear and stretch as shares.
SAME_HAND = 0.06
OTHER_HAND = 0.32
BEND = 0.3  # the usual sideways shift of a stroke, as a share of the side, for a strength of 1
FEW = 2000  # images in all; a larger set gets no copies
FILLED = 56  # copies fill a class up to this many images
MOST_COPIES = 16  # of one image


def has_copies(in_class: int, in_all: int) -> bool:
    return 2 * in_class <= FILLED and in_all <= FEW


def with_copies(samples: Samples) -> Samples:
    """The samples, and copies of those in small classes. A copy is held out with its original."""
    sizes = np.bincount(samples.labels)
    if not has_copies(sizes.min(), len(samples.labels)):
        return samples
    counts = (FILLED // sizes - 1).clip(0, MOST_COPIES)[samples.labels]
    rows = np.arange(len(counts)).repeat(counts)
    ways = np.arange(len(rows)) - (counts.cumsum() - counts)[rows]
    originals = samples.images.table(lambda batch: batch.plain)
    images = np.concatenate([originals, distorted(originals[rows], ways, SAME_HAND)])
    every = np.concatenate([np.arange(len(counts)), rows])
    return samples.standing_for(every, Remembered(images, None, samples.images.frame))


def distorted(images: Floats, ways: Integers, strength: float) -> Floats:
    """Each of the (n, h, w) images in one of many numbered ways, which are always the same."""
    from digitpad.ink.distort import warp  # slow to import, and reading digits does without it

    dx, dy = np.stack([_field(way, images.shape[1:]) for way in ways.tolist()], axis=1) * strength
    return warp(images, dx, dy)


@lru_cache(maxsize=256)
def _field(way: int, shape: tuple[int, int]) -> Floats:
    """(2, h, w) shifts: a linear map that keeps the area, and a smooth bend."""
    from scipy.ndimage import gaussian_filter

    if way % 2:  # opposite pairs leave a class's average where it was
        return -_field(way - 1, shape)
    rng, side = np.random.default_rng(way), max(shape)
    stretch, shear, turn = rng.normal(0, (0.7, 0.7, 1))
    y, x = np.indices(shape) - (np.array(shape)[:, None, None] - 1) / 2
    linear = np.stack([stretch * x + (shear + turn) * y, (shear - turn) * x - stretch * y])
    bend = gaussian_filter(rng.normal(size=(2, *shape)), side / 6, mode="wrap", axes=(1, 2))
    bend -= bend.mean(axis=(1, 2), keepdims=True)
    return (linear + bend * (BEND * side / max(bend.std(), 1e-9))).astype(np.float32)
