"""`handwriting`, the set that the shipped models learn from.

MNIST is American office writing. mfeat adds Dutch hands, and generated digits add the ways that
the rest of the world writes, and the lines of a finger, a trackpad and a mouse.
"""

from collections.abc import Sequence

import numpy as np

from digitpad.base.arrays import DIGITS, Array
from digitpad.base.progress import stage, track
from digitpad.data.bundled import mfeat, mnist
from digitpad.data.dataset import Dataset
from digitpad.data.hand import write
from digitpad.data.legibility import legible
from digitpad.data.styles import Style, pick, styles_of
from digitpad.ink.distort import rewidth
from digitpad.ink.fit import fit_ink, fit_strokes
from digitpad.ink.levels import to_bytes

GENERATED = 17_400  # more would help the subspaces with pens, but cost them on MNIST
TURNS = (*range(DIGITS), 4, 9)  # the world's 4s and 9s are least like MNIST's, so they come twice
OTHER_PENS = 0.3  # the share of generated marks that are not drawn with the standard pen


def handwriting() -> Dataset:
    """uint8 images of 28×28, the same every time."""
    with stage("Reading MNIST", 0, 0):  # too quick to count
        sets = [mnist("train")]
    with stage("Fitting mfeat", 0, 0.15):
        sets.append(unstretched_mfeat())
    with stage("Writing digits", 0.15, 0.6):
        generated = generated_digits(GENERATED, np.random.default_rng(0), TURNS)
    with stage("Dropping the illegible ones", 0.6, 1):
        sets.append(legible(generated, sets[0].subset(slice(None, None, 3))))
    images = np.concatenate([part.images for part in sets])
    return Dataset("handwriting", images, np.concatenate([part.labels for part in sets]))


def generated_digits(
    count: int, rng: np.random.Generator, turns: Sequence[int] = range(DIGITS)
) -> Dataset:
    """The digits in turn, in all their styles."""
    styles = [pick(styles_of(str(digit)), -(-count // len(turns)), rng) for digit in turns]
    images = written([styles[i % len(turns)][i // len(turns)] for i in range(count)], rng)
    return Dataset("generated", images, np.resize(turns, count))


def written(styles: Sequence[Style], rng: np.random.Generator) -> Array:
    """One fitted uint8 image in each of these styles."""
    images = [fit_strokes(write(style.sketch(rng), rng)) for style in track(styles, "Writing")]
    return with_other_pens(np.stack(images), rng)


def with_other_pens(images: Array, rng: np.random.Generator) -> Array:
    """Make some strokes thinner or thicker, as they come from pictures. Returns uint8."""
    rows = np.flatnonzero(rng.random(len(images)) < OTHER_PENS)
    images[rows] = rewidth(images[rows], rng.uniform(-0.6, 1, len(rows)))
    return to_bytes(images)


def unstretched_mfeat() -> Dataset:
    """mfeat's digits were each stretched to fill their frame; this gives them a usual width."""
    stretched, rng = mfeat("train"), np.random.default_rng(0)
    # Repeating rows and columns 8 and 6 times, say, makes a digit three quarters as wide.
    widths = rng.integers(5, 8, len(stretched)) - 2 * (stretched.labels == 1)
    images = [
        fit_ink(image.repeat(8, axis=0).repeat(width, axis=1))
        for image, width in zip(track(stretched.images, "Fitting"), widths, strict=True)
    ]
    return Dataset(stretched.name, to_bytes(np.stack(images)), stretched.labels)
