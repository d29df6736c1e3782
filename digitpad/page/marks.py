"""The writing in a picture, as pieces or as one fitted mark."""

import numpy as np
from PIL import Image

from digitpad.base.arrays import Floats
from digitpad.ink.fit import SIDE
from digitpad.ink.pictures import opaque, open_picture
from digitpad.page.lines import find_lines
from digitpad.page.pieces import Piece, join


def picture_pieces(picture: Image.Image) -> list[Piece]:
    """The connected pieces of writing in an opened picture."""
    from digitpad.page.writing import (
        find_writing,  # scipy is slow to import, and strokes do without it
    )

    return list(find_writing(opaque(picture)))


def single_mark(picture: Image.Image) -> Floats:
    """The one mark in a picture, fitted to 28×28; all zeros if there is no ink."""
    pieces = [piece for line in find_lines(picture_pieces(open_picture(picture))) for piece in line]
    return join(pieces).image() if pieces else np.zeros((SIDE, SIDE), np.float32)
