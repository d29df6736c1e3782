"""Sort pieces of writing into lines, in one sweep from left to right."""

from collections.abc import Sequence

import numpy as np

from digitpad.base.arrays import Floats, Integers
from digitpad.page.pieces import Piece, boxes_of
from digitpad.page.strip import weighted_quantiles

MAX_PIECES = 50_000  # on one page; a full sheet of digits has a few hundred
SLOPES = np.linspace(-0.3, 0.3, 41)
# In usual heights.
SPECK = 0.25  # anything smaller is no line on its own
BODY = 0.6  # anything lower does not say where a line runs
NEAR = 0.35  # to a line's band, for a small piece to belong to it
BESIDE = 1.5  # and to the nearest body along the line


def find_lines(pieces: Sequence[Piece]) -> list[list[Piece]]:
    """The lines from top to bottom. Specks that stand far from all writing are left out."""
    if len(pieces) < 2:
        return [list(pieces)] if pieces else []
    left, top, right, bottom = boxes = boxes_of(pieces)
    x, y, heights = (left + right) / 2, (top + bottom) / 2, bottom - top
    if (top < y.min()).all() and (bottom > y.max()).all():  # each is level with all the others
        return [list(pieces)]
    usual = usual_height(boxes)
    bodies = np.flatnonzero(heights >= min(BODY * usual, heights.max()))
    # From here on, y is measured from a line that slopes as the writing does.
    y = y - _slope(x[bodies], y[bodies], usual) * x
    line_of = np.full(len(pieces), -1)
    bands = np.maximum(heights, SPECK * usual)  # even a level stroke has some
    line_of[bodies] = _swept(x[bodies], y[bodies], bands[bodies])

    # A small piece goes with the nearest body. Those that have none may be smaller writing.
    by_level = bodies[y[bodies].argsort()]
    reach = heights[bodies].max() + usual
    small = np.flatnonzero(line_of < 0)
    windows = y[by_level].searchsorted(y[small, None] + (-reach, reach))
    for index, (first, last) in zip(small, windows, strict=True):
        near = by_level[first:last]
        beside = np.maximum(left[near] - right[index], left[index] - right[near]).clip(0)
        apart = np.abs(y[near] - y[index]) - heights[near] / 2
        distances = np.hypot(beside / BESIDE, apart.clip(0) / NEAR) / np.maximum(
            heights[near], usual
        )
        if distances.min(initial=np.inf) <= 1:
            line_of[index] = line_of[near[distances.argmin()]]
    rest = np.flatnonzero((line_of < 0) & (np.maximum(right - left, heights) > SPECK * usual))
    if len(rest):
        known = np.concatenate([bodies, rest])
        again = _swept(x[known], y[known], bands[known])
        # Each takes the line of a body that it was swept up with, or else a new one.
        lines = np.arange(again.max() + 1) + len(pieces)
        lines[again[: len(bodies)]] = line_of[bodies]
        line_of[rest] = lines[again[len(bodies) :]]

    order = np.flatnonzero(line_of >= 0)
    order = order[line_of[order].argsort(kind="stable")]
    groups = np.split(order, np.flatnonzero(np.diff(line_of[order])) + 1)
    groups.sort(key=lambda group: y[group].mean())
    return [[pieces[index] for index in group.tolist()] for group in groups]


def usual_height(boxes: Floats) -> float:
    """The median height, with tall pieces counting more: many are mere bars and specks."""
    left, top, right, bottom = boxes
    heights = bottom - top
    usual = weighted_quantiles(heights, heights, 0.5)
    return float(usual or (right - left).max() or 1)


def _slope(x: Floats, y: Floats, usual: float) -> float:
    """The one at which the most pieces are level with each other."""
    # For each slope, the pieces are sorted into bands; a full band has many level pairs.
    levels = (y - SLOPES[:, None] * x) / (BODY * usual)
    levels = levels - levels.min() + (np.ptp(levels) + 2) * np.arange(len(SLOPES))[:, None]
    levels = np.sort(levels, axis=None)
    pairs = sum(levels.searchsorted(levels + near) - np.arange(levels.size) for near in (0.5, 1))
    # With little to go by, writing is taken to be level.
    sharpness = np.reshape(pairs, (len(SLOPES), -1)).sum(axis=1) * (1 - np.abs(SLOPES))
    return float(SLOPES[sharpness.argmax()])


def _swept(x: Floats, y: Floats, heights: Floats) -> Integers:
    """Each piece continues the line that it is most level with, however far back that ended."""
    levels, bands, count = np.zeros(len(x)), np.zeros(len(x)), 0
    line_of = np.zeros(len(x), np.intp)
    for index in x.argsort().tolist():
        offsets = np.abs(levels[:count] - y[index]) / np.maximum(bands[:count], heights[index])
        if offsets.min(initial=np.inf) < BODY:
            line = int(offsets.argmin())
            levels[line] += (y[index] - levels[line]) / 2
            bands[line] += (heights[index] - bands[line]) / 2
        else:
            line, count = count, count + 1
            levels[line], bands[line] = y[index], heights[index]
        line_of[index] = line
    return _merged(line_of, y, heights)


def _merged(line_of: Integers, y: Floats, heights: Floats) -> Integers:
    """The two circles of an 8 may each have begun a line, which then lie closer than lines do."""
    totals: Floats = np.bincount(line_of, heights).astype(float)
    levels, bands = (np.bincount(line_of, heights * one) / totals for one in (y, heights))
    order = levels.argsort()
    ink, band = (np.array([one[order][:-1], one[order][1:]]) for one in (totals, bands))
    # So may a long comma, which is lower than the digits, and has far less ink than they have.
    is_minor = ink.argmin(axis=0) == band.argmin(axis=0)
    is_minor &= ink.min(axis=0) < ink.max(axis=0) * NEAR
    is_minor &= band.min(axis=0) < band.max(axis=0) * (1 - SPECK / 2)
    is_apart = np.diff(levels[order]) > BODY * (band.max(axis=0) + is_minor * band.min(axis=0))
    # A scrap between two lines goes with the nearer, and does not join them.
    steps = np.diff(levels[order])
    is_bridge = (
        ~is_apart[:-1] & ~is_apart[1:] & (ink[1, :-1] < np.minimum(ink[0, :-1], ink[1, 1:]) / 2)
    )
    for line in np.flatnonzero(is_bridge):
        is_apart[line + int(steps[line + 1] > steps[line])] = True
    return np.append(0, is_apart.cumsum())[order.argsort()][line_of]
