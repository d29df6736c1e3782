"""From styles to fitted images, with pens of several widths."""

from collections.abc import Sequence

import numpy as np
from scipy.ndimage import gaussian_filter

from digitpad.base.arrays import Array, Floats
from digitpad.base.progress import track
from digitpad.ink.distort import rewidth
from digitpad.ink.fit import fit_ink, fit_strokes
from digitpad.ink.levels import to_bytes
from digitpad.ink.strokes import Strokes, bounds, rasterise
from digitpad.synth.hand import write
from digitpad.synth.styles import Style

SCANNED = 0.35  # the share of generated marks that go through a coarse scanner
OTHER_PENS = 0.3  # the share of generated marks that are not drawn with the standard pen


def written(styles: Sequence[Style], rng: np.random.Generator) -> Floats:
    """One fitted image in each of these styles."""
    images = [
        _scanned(strokes, rng) if rng.random() < SCANNED else fit_strokes(strokes)
        for strokes in (write(style.sketch(rng), rng) for style in track(styles, "Writing"))
    ]
    return np.stack(images)


def ruled_ones(count: int, rng: np.random.Generator) -> Array:
    """Dead straight strokes, many of them dead upright, as a mouse draws them and no hand does."""
    leanings = rng.normal(0, 0.1, count) * (rng.random(count) < 0.5)
    strokes = [[np.array([[leaning, 0], [0, 1]])] for leaning in leanings]
    return with_other_pens(np.stack([fit_strokes(one) for one in strokes]), rng)


def _scanned(strokes: Strokes, rng: np.random.Generator) -> Floats:
    """Small, bold and blurred, so that loops fill up and gaps close."""
    (low, high), size = bounds(strokes), rng.uniform(17, 26)
    placed = [(stroke - low) * size / (high - low).max() + 4 for stroke in strokes]
    ink = gaussian_filter(
        rasterise(placed, (34, 34), size * rng.uniform(0.08, 0.19)), rng.uniform(0.5, 0.9)
    )
    return fit_ink(np.where(ink > ink.max() / 3, ink, 0))


def with_other_pens(images: Array, rng: np.random.Generator) -> Array:
    """Make some strokes thinner or thicker, as they come from pictures. Returns uint8."""
    rows = np.flatnonzero(rng.random(len(images)) < OTHER_PENS)
    images[rows] = rewidth(images[rows], rng.uniform(-0.6, 1, len(rows)))
    return to_bytes(images)
