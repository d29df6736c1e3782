"""A small picture of strokes on spotless paper, as a paint program or a set of symbols has them.

It has no clutter, so all of its ink counts. The sieve, which learned from pages of digits, would
take a lone bar for a rule and a dot for a speck.
"""

import numpy as np
from PIL import Image

from digitpad.ink.pictures import opaque
from digitpad.page.pieces import Piece, PixelPiece

LARGEST = 512  # pixels a side; anything larger may be a ruled page
FAINTEST = 0.15  # of the darkest ink
THICKEST = 0.15  # of the picture's side: a wider stroke is a patch, such as a pasted photo
DOT = 0.5  # of the pen's width squared: less ink than this is a speck


def is_small(picture: Image.Image) -> bool:
    return max(picture.size) <= LARGEST


def clean_pieces(picture: Image.Image) -> list[Piece]:
    """The connected pieces of an opened picture, or none if it is not of that kind."""
    from scipy.ndimage import value_indices  # slow to import

    from digitpad.page.patches import labelled

    if not is_small(picture):
        return []
    grey = np.asarray(opaque(picture).convert("L"), np.float32)
    ink = np.abs(grey - grey[0, 0])
    if ink[[0, -1]].any() or ink[:, [0, -1]].any() or np.median(ink) or not ink.any():
        return []
    ink /= ink.max()
    inked = ink > FAINTEST
    # A ribbon's area is its width times half its outline.
    pen = 2 * inked.sum() / (np.diff(inked, axis=0).sum() + np.diff(inked, axis=1).sum())
    if pen > THICKEST * max(picture.size):
        return []
    patches = value_indices(labelled(inked)[0], ignore_value=0).values()
    return [PixelPiece(np.array([x, y]), ink[y, x], 1) for y, x in patches if len(x) > DOT * pen**2]
