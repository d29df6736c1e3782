"""From styles to fitted images, with pens of several widths."""

from collections.abc import Sequence

import numpy as np

from digitpad.base.arrays import Array
from digitpad.base.progress import track
from digitpad.ink.distort import rewidth
from digitpad.ink.fit import fit_strokes
from digitpad.ink.levels import to_bytes
from digitpad.synth.hand import write
from digitpad.synth.styles import Style

OTHER_PENS = 0.3  # the share of generated marks that are not drawn with the standard pen


def written(styles: Sequence[Style], rng: np.random.Generator) -> Array:
    """One fitted uint8 image in each of these styles."""
    images = [fit_strokes(write(style.sketch(rng), rng)) for style in track(styles, "Writing")]
    return with_other_pens(np.stack(images), rng)


def with_other_pens(images: Array, rng: np.random.Generator) -> Array:
    """Make some strokes thinner or thicker, as they come from pictures. Returns uint8."""
    rows = np.flatnonzero(rng.random(len(images)) < OTHER_PENS)
    images[rows] = rewidth(images[rows], rng.uniform(-0.6, 1, len(rows)))
    return to_bytes(images)
