"""What tells symbols apart, learned beforehand, for training sets that are too small to show it.

Two drawings of one symbol differ mostly in the same few ways, whatever the symbol. Fisher's
discriminant on thousands of generated symbols finds the directions B along which they do not.
The map x → x + BᵀB x lengthens those, and loses none of the others.
"""

from functools import cache

import numpy as np

from digitpad.base.arrays import Floats
from digitpad.base.assets import asset
from digitpad.base.linalg import squared_norms
from digitpad.features.batch import Batch
from digitpad.ink.frame import Frame
from digitpad.models import archive
from digitpad.models.samples import Samples

FILE = "emphasis.npz"
HELP = "with few images, stress the edges that tell symbols apart"
ENOUGH = 50  # images of a class, on average, show it as well by themselves
MOST_LEEWAY = 1.5  # pixels; it was learned on marks of one size and place, in their own proportions
RECENT = 1000  # images whose features are kept

_recent: dict[object, Floats] = {}


def no_emphasis() -> Floats:
    return np.zeros((0, 0), np.float32)


def emphasis_for(samples: Samples) -> Floats:
    """B as (directions, 1024), or an empty one. A model keeps its own copy."""
    is_suited = suits(samples.images.frame, len(samples.labels), samples.classes)
    return _shipped() if is_suited else no_emphasis()


def suits(frame: Frame, images: int, classes: int) -> bool:
    is_fitted = (frame.is_standard or frame.leeway <= MOST_LEEWAY) and frame.stretch == 1
    return is_fitted and images <= ENOUGH * classes


def emphasised(batch: Batch, directions: Floats) -> Floats:
    """(n, 1024), at unit length."""
    x = batch.both_gradients()
    return _unit(x + x @ directions.T @ directions)


def emphasised_again(batch: Batch) -> Floats:
    """By the shipped directions. A collection trains on its old examples after each new one."""
    keys = [(image.shape, image.tobytes()) for image in batch.plain]
    found = [_recent.get(key) for key in keys]
    if new := [row for row, x in enumerate(found) if x is None]:
        if len(_recent) > RECENT:
            _recent.clear()
        for row, x in zip(new, emphasised(Batch(batch.plain[new]), _shipped()), strict=True):
            found[row] = _recent[keys[row]] = x
    return np.array(found)


def discriminants(x: Floats) -> Floats:
    """(n, 1024) → (n, directions), at unit length: only what the shipped emphasis adds."""
    return _unit(x @ _shipped().T * np.sqrt(squared_norms(_shipped())))


def _unit(x: Floats) -> Floats:
    return x / np.sqrt(np.maximum(squared_norms(x), 1e-12))[:, None]


def exported(directions: Floats) -> dict[str, Floats]:
    return {"B": directions} if len(directions) else {}


@cache
def _shipped() -> Floats:
    return archive.read(asset("models", FILE))[1]["emphasis"].astype(np.float32)
