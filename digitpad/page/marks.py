"""The writing in a picture, as pieces or as one fitted mark."""

import numpy as np
from PIL import Image

from digitpad.base.arrays import Floats
from digitpad.ink.fit import SIDE
from digitpad.ink.pictures import opaque, open_picture
from digitpad.page.clean import clean_pieces
from digitpad.page.lines import find_lines
from digitpad.page.pieces import Box, Writing, join


def picture_writing(picture: Image.Image, region: Box | None = None) -> Writing:
    """The connected pieces of writing in an opened picture, or in a region of it."""
    # scipy is slow to import, and strokes do without it.
    from digitpad.page.writing import find_writing

    if region:
        region = Box.around(np.rint(region.corners.clip(0, picture.size)).astype(int))
        if not np.ptp(region.corners, axis=0).all():
            return Writing([])
    return find_writing(opaque(picture), region)


def single_mark(picture: Image.Image) -> Floats:
    """The one mark in a picture, fitted to 28×28; all zeros if there is no ink."""
    picture = open_picture(picture)
    pieces = clean_pieces(picture) or [
        piece for line in find_lines(picture_writing(picture).pieces) for piece in line
    ]
    return join(pieces).image if pieces else np.zeros((SIDE, SIDE), np.float32)
