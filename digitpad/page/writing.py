"""The connected pieces of writing in a picture."""

import math
from typing import NamedTuple

import numpy as np
from PIL import Image

from digitpad.base.arrays import Floats
from digitpad.base.errors import DigitpadError
from digitpad.ink.fit import BOX
from digitpad.page.clutter import shipped_sieve
from digitpad.page.lines import MAX_PIECES, usual_height
from digitpad.page.paper import sheet_of
from digitpad.page.patches import LIKENESS, Patches, strokes_in
from digitpad.page.pieces import Box, Doubts, Writing, boxes_of
from digitpad.page.rules import without_rules
from digitpad.page.strip import weighted_quantiles

ALIKE = 12  # how much worse it is to lose a patch that is like the writing, than to keep it wrongly
CLEAR = 1.8  # some stroke of any writing is this many times as deep as the noise
ON_A_RULE = 0.9  # a lesser chance of being writing is also reached where two rules cross
WORKING_PIXELS = 1_500_000  # larger pictures are shrunk, which also averages their grain away


class Found(NamedTuple):
    patches: Patches
    measures: Floats
    needed: Floats  # the chance at which each patch shows that the page has writing at all


def find_writing(picture: Image.Image, area: Box | None = None) -> Writing:
    """`picture` is in mode L or RGB. `area` is a part of it, in whole pixels."""
    area = area or Box(0, 0, *picture.size)
    step = _step(area)
    writing = _writing_in(picture, area, step)
    if not writing.pieces or step == 1:
        return writing
    # Small writing is looked at again, more closely.
    left, top, right, bottom = boxes = boxes_of(writing.pieces)
    if (height := usual_height(boxes)) >= BOX * step:
        return writing
    margin = np.array([[-1], [1]]) * BOX * step * 2
    corners = np.array([[left.min(), top.min()], [right.max(), bottom.max()]]) + margin
    area = Box.around(corners.clip(*area.corners).astype(int))
    closer = _writing_in(picture, area, min(_step(area), max(int(height / BOX), 1)))
    return closer if closer.pieces else writing


def find_patches(picture: Image.Image) -> Found | None:
    """All that might be writing, or None for a blank picture."""
    sheet = sheet_of(picture)
    inked, _ = strokes_in(sheet.depth, sheet)
    if not inked.any():
        return None
    depth, ruled = without_rules(sheet.depth * (sheet.depth > sheet.noise // 2), inked)
    patches = Patches.of(depth, sheet)
    if not len(patches):
        return None
    needed = np.where(patches.mean(ruled[patches.y, patches.x]) > 0.5, ON_A_RULE, 0.5)
    needed[patches.clarity(depth, sheet) <= CLEAR] = 1
    return Found(patches, patches.measures(depth, ruled, sheet), needed)


def _step(area: Box) -> int:
    return math.ceil(math.sqrt(np.ptp(area.corners, axis=0).prod() / WORKING_PIXELS))


def _writing_in(picture: Image.Image, area: Box, step: int) -> Writing:
    left, top, right, bottom = map(int, area)
    corner = np.array([[left], [top]]) // step
    box = left // step * step, top // step * step, right, bottom
    if not (found := find_patches(picture.reduce(step, box))):
        return Writing([])
    patches, chances = found.patches, shipped_sieve().chances(found.measures)
    # It is worse to lose a large patch than to keep one wrongly, and the reverse for a speck.
    areas = np.diff(patches.starts)
    bulk = (areas / weighted_quantiles(areas, areas * chances**2, 0.5)).clip(max=1)
    worth = 2 * np.sqrt(bulk)
    # A plain 1 has little ink, but the size, the pen and the darkness of the other writing.
    worth[np.abs(found.measures[:, :LIKENESS]).max(axis=1) < 0.5] = ALIKE
    is_stroke = areas >= min(BOX, (right - left) / step / BOX)
    worth *= (is_stroke & (chances > found.needed)).any()  # or else the page is blank
    kept = np.flatnonzero(chances * worth > 1 - chances).tolist()
    if len(kept) > MAX_PIECES:
        raise DigitpadError(f"there are more than {MAX_PIECES:,} pieces of ink; read a part of it")
    middles = (patches.mean(np.array([patches.x, patches.y])) + corner) * step
    doubts = Doubts(middles.T, np.minimum(chances, 1 - chances) * bulk)
    return Writing([patches.piece(index, corner, step, chances[index]) for index in kept], doubts)
