"""The connected pieces of writing in a picture."""

import math

import numpy as np
from PIL import Image
from scipy import ndimage

from digitpad.base.arrays import Floats, Mask
from digitpad.page.clutter import writing_among
from digitpad.page.lines import MAX_PIECES
from digitpad.page.paper import Sheet, running_maximum, sheet_of
from digitpad.page.patches import Patches
from digitpad.page.pieces import PixelPiece, boxes_of
from digitpad.page.rules import erase_rules

WORKING_SIDE = 1400  # larger pictures are shrunk to this, which also averages their grain away
SMALL = 24  # working pixels: writing lower than this is looked at again, more closely
EDGE = 0.27  # of the strongest ink nearby: where a stroke ends


def find_writing(picture: Image.Image) -> list[PixelPiece]:
    """`picture` is in mode L or RGB."""
    whole = (0, 0, *picture.size)
    pieces = _writing_in(picture, whole)
    if not pieces or pieces[0].spacing == 1:
        return pieces
    left, top, right, bottom = boxes_of(pieces)
    step, tallest = pieces[0].spacing, (bottom - top).max()
    if tallest >= SMALL * step:
        return pieces
    low = (np.array([left.min(), top.min()]) - 4 * SMALL * step).clip(0) // step * step
    high = np.minimum(np.array([right.max(), bottom.max()]) + 4 * SMALL * step, picture.size)
    (x0, y0), (x1, y1) = low.astype(int).tolist(), high.astype(int).tolist()
    return _writing_in(picture, (x0, y0, x1, y1), most=step // 2) or pieces


def _writing_in(
    picture: Image.Image, box: tuple[int, int, int, int], most: float = math.inf
) -> list[PixelPiece]:
    # By area, so that a long strip of writing keeps its height.
    area = (box[2] - box[0]) * (box[3] - box[1])
    step = int(min(math.ceil(math.sqrt(area / 0.75) / WORKING_SIDE), most))
    sheet = sheet_of(picture.reduce(step, box))
    inked = sheet.depth > sheet.noise
    if not inked.any():
        return []
    erase_rules(sheet.depth, inked)
    inked, strength = _inked(sheet)
    labels, count = ndimage.label(inked, np.ones((3, 3)))
    if not count:
        return []
    patches = Patches.of(labels, sheet)
    corner = np.array(box[:2])[:, None] // step
    return [
        PixelPiece(np.array([x, y]) + corner, sheet.depth[y, x] / strength[y, x], step)
        for y, x in map(patches.pixels, writing_among(patches, labels)[:MAX_PIECES])
    ]


def _inked(sheet: Sheet) -> tuple[Mask, Floats]:
    """Which pixels are ink, and how deep the strongest ink near each is."""
    levels = (sheet.depth.clip(0, 1) * 255).astype(np.uint8)
    strength = (running_maximum(levels, sheet.window * 2 // 3) + np.float32(1)) / 255
    return sheet.depth > np.maximum(sheet.noise, EDGE * strength), strength
