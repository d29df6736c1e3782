"""`handwriting`, the set that the shipped models learn from.

MNIST is American office writing. mfeat adds Dutch hands, and generated digits add the ways that
the rest of the world writes, and the lines of a finger, a trackpad and a mouse.
"""

from collections.abc import Sequence

import numpy as np

from digitpad.base.arrays import DIGITS
from digitpad.base.progress import stage, track
from digitpad.data.dataset import Dataset
from digitpad.data.readers.bundled import mfeat, mnist
from digitpad.ink.fit import fit_ink
from digitpad.ink.levels import to_bytes
from digitpad.synth.legibility import is_legible, is_taken
from digitpad.synth.pens import with_other_pens, written
from digitpad.synth.styles import pick, styles_of

GENERATED = 25_500  # more would cost accuracy on MNIST and USPS, and gain little elsewhere
TURNS = (*range(DIGITS), 1, 1, 4, 7, 9)  # the digits that the world writes least as MNIST does


def handwriting() -> Dataset:
    """uint8 images of 28×28, the same every time."""
    with stage("Reading MNIST", 0, 0):  # too quick to count
        sets = [mnist("train")]
    with stage("Fitting mfeat", 0, 0.15):
        sets.append(unstretched_mfeat())
    with stage("Writing digits", 0.15, 0.6):
        # Whatever is read has been fitted to the standard pen, so these need no other.
        generated = generated_digits(GENERATED, np.random.default_rng(0), TURNS, one_pen=True)
    with stage("Dropping the illegible ones", 0.6, 0.85):
        real = sets[0].subset(slice(None, None, 3))
        clear = is_legible(generated.images, generated.labels, real.images, real.labels)
    with stage("Dropping the misleading ones", 0.85, 1):
        taken = is_taken(generated.images, generated.labels, sets[0].images, sets[0].labels)
        sets.append(generated.subset(clear & ~taken))
    images = np.concatenate([part.images for part in sets])
    return Dataset("handwriting", images, np.concatenate([part.labels for part in sets]))


def generated_digits(
    count: int,
    rng: np.random.Generator,
    turns: Sequence[int] = range(DIGITS),
    one_pen: bool = False,
) -> Dataset:
    """The digits in turn, in all their styles."""
    styles = [pick(styles_of(str(digit)), -(-count // len(turns)), rng) for digit in turns]
    images = written([styles[i % len(turns)][i // len(turns)] for i in range(count)], rng)
    return Dataset(
        "generated",
        to_bytes(images) if one_pen else with_other_pens(images, rng),
        np.resize(turns, count),
    )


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
