"""Marks of classes that are no digits."""

import numpy as np
from PIL import Image, ImageDraw

from digitpad.ink.fit import fit_strokes

OUTLINES = {
    "triangle": [(0, 90), (50, 0), (100, 90), (0, 90)],
    "square □": [(0, 0), (90, 0), (90, 90), (0, 90), (0, 0)],
    "=зигзаг": [(0, 0), (25, 90), (50, 10), (75, 90), (100, 0)],
}


def drawn(outline, rng):
    return [np.array(outline, float) + rng.normal(0, 3, (len(outline), 2))]


def small_picture(strokes):
    pen = ImageDraw.Draw(picture := Image.new("1", (105, 105), 1))
    for stroke in strokes:
        pen.line(stroke.ravel().tolist(), 0, 3)
        pen.circle(stroke[0].tolist(), 1.5, 0)
    return picture


def three(each, seed=0):
    """Strokes and their labels."""
    rng = np.random.default_rng(seed)
    return [(drawn(outline, rng), name) for _ in range(each) for name, outline in OUTLINES.items()]


def many(count, each, seed=0):
    """Images of `count` invented signs, which are the same for every seed, and their labels."""
    outlines, rng = (
        np.random.default_rng(0).uniform(0, 100, (count, 7, 2)),
        np.random.default_rng(seed),
    )
    images = [fit_strokes(drawn(outline, rng)) for outline in outlines for _ in range(each)]
    return np.stack(images), np.repeat([f"<i>знак & {n}" for n in range(count)], each)


def sheet(each, seed=0):
    """The strokes of a page with a row for each outline, and a fourth row of equals signs."""
    rng, strokes = np.random.default_rng(seed), []
    rows = [*([outline] for outline in OUTLINES.values()), [[(0, y), (90, y)] for y in (34, 58)]]
    for y, parts in enumerate(rows):
        for x in range(each):
            strokes += [drawn(part, rng)[0] + (165 * x, 170 * y) for part in parts]
    return strokes
