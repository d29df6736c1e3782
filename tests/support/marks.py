"""Marks that are no digit, made without the styles or the hand that the gate learned from."""

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from digitpad.ink.fit import fit_ink, fit_strokes

# Straight lines between the keys of a 5×5 pad: "04" is column 0, row 4. A comma lifts the pen.
SEEN = {
    "A": "04 20 44, 12 32",
    "E": "30 00 04 34, 02 22",
    "F": "30 00 04, 02 22",
    "H": "00 04, 30 34, 02 32",
    "K": "00 04, 30 02 34",
    "M": "04 00 22 40 44",
    "N": "04 00 34 30",
    "R": "04 00 20 31 22 02 34",
    "T": "00 40, 20 24",
    "V": "00 24 40",
    "W": "00 14 21 34 40",
    "X": "00 44, 40 04",
    "plus": "20 24, 02 42",
    "triangle": "20 04 44 20",
    "arrow": "02 42, 31 42 33",
    "grid": "10 14, 30 34, 01 41, 03 43",
}
UNSEEN = {
    "pi": "00 40, 10 14, 30 34",
    "psi": "00 02 42 40, 20 24",
    "sigma": "30 00 22 04 34",
    "lambda": "10 44, 22 04",
    "sha": "00 04 44 40, 20 24",
    "zhe": "00 44, 40 04, 20 24",
    "ya": "34 30 10 01 12 32 04",
    "king": "00 40, 12 32, 04 44, 20 24",
    "middle": "01 41 43 03 01, 20 24",
    "not equal": "01 41, 03 43, 30 14",
    "bow tie": "01 43 41 03 01",
    "flag": "04 00 31 02",
    "stairs": "04 13 23 22 32 31 41 40",
    "crown": "03 00 12 20 32 40 43 03",
    "window": "00 40 44 04 00, 20 24, 02 42",
    "envelope": "00 40 43 03 00 22 40",
}
SEEN_GLYPHS, UNSEEN_GLYPHS = "AEFHKMNRTVWXYaehkmnruvwx#+=%", "@&«»©®±"


def drawn(kinds, each, rng):
    """Fitted images of these kinds, each with shifted corners and a slight shake."""
    return np.stack(
        [
            fit_strokes(_distorted([_line(keys, rng) for keys in path.split(",")], rng))
            for path in kinds.values()
            for _ in range(each)
        ]
    )


def printed(glyphs, each, rng):
    """Fitted images of characters in Pillow's own font, turned and emboldened at random."""
    font, images = ImageFont.load_default(60), []
    for glyph in glyphs * each:
        page = Image.new("L", (120, 120))
        bold = int(rng.integers(2))
        ImageDraw.Draw(page).text((60, 60), glyph, 255, font, "mm", stroke_width=bold)
        page = page.rotate(rng.normal(0, 7), Image.Resampling.BILINEAR)
        images.append(fit_ink(np.asarray(page, np.float32) / 255))
    return np.stack(images)


def doodles(count, rng):
    """Fitted images of a pen that wanders, turning more and less sharply at random."""
    turning = rng.normal(0, 0.25, (count, 12)).repeat(12, axis=1)
    paths = np.exp(1j * turning.cumsum(axis=1)).cumsum(axis=1)
    return np.stack([fit_strokes([np.column_stack([path.real, path.imag])]) for path in paths])


def _line(keys, rng):
    corners = np.array([list(map(int, key)) for key in keys.split()], float)
    corners += rng.normal(0, 0.14, corners.shape)
    points = np.linspace(corners[:-1], corners[1:], 5, axis=1).reshape(-1, 2)
    return points + rng.normal(0, 0.04, points.shape)


def _distorted(strokes, rng):
    matrix = np.eye(2) + rng.normal(0, 0.08, (2, 2))
    return [stroke @ matrix for stroke in strokes]
