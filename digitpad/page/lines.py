"""Sort pieces of writing into lines, and leave out the specks."""

from collections.abc import Sequence

import numpy as np

from digitpad.base.arrays import Floats, Integers
from digitpad.page.pieces import Piece, boxes_of, join

SPECK = 0.22  # of the writing's height: anything smaller is no mark on its own
CRUMB = 0.25  # of the same: anything smaller goes with its nearest neighbour
MAX_PIECES = 3000  # on one page; a full sheet of digits has a few hundred
STEEPEST = 0.6


def find_lines(pieces: Sequence[Piece]) -> list[list[Piece]]:
    """The lines from top to bottom, each with its pieces in no order."""
    if len(pieces) < 2:
        return [list(pieces)] if pieces else []
    left, top, right, bottom = boxes = boxes_of(pieces)
    x, heights, usual = (left + right) / 2, bottom - top, usual_height(boxes)
    is_body = heights >= 0.4 * usual
    bodies = np.flatnonzero(is_body)
    # From here on, y is measured from a line that slopes as the writing does.
    y = (top + bottom) / 2
    y = y - _slope(x[bodies], y[bodies], heights[bodies]) * x
    chains = [bodies[chain] for chain in _chains(x[bodies], y[bodies], heights[bodies])]
    chains.sort(key=lambda chain: -(heights[chain] ** 2).sum())
    sizes = np.maximum(right - left, heights)
    is_streak = (sizes > 1.8 * usual) & (sizes > 6 * heights)  # an underline, or a crease
    scraps = sorted(np.flatnonzero(~is_body & ~is_streak), key=lambda index: -sizes[index])

    line_of = np.full(len(pieces), -1)
    for group in [*chains, *np.array(scraps, int)[:, None]]:
        is_speck = sizes[group].max() < SPECK * usual
        # A speck may continue a broken stroke. Anything larger has to stand by a real digit.
        placed = np.flatnonzero((line_of >= 0) & (is_body | is_speck))
        beside = np.maximum(left[placed] - right[group, None], left[group, None] - right[placed])
        apart = np.abs(y[placed] - y[group, None]) - (heights[placed] + heights[group, None]) / 2
        distance = np.hypot(beside.clip(0), apart.clip(0))
        is_level = apart <= -0.4 * np.minimum(heights[placed], heights[group, None])
        if is_speck:
            fits = distance <= min(0.03 * usual + sizes[group].max() / 2, 0.12 * usual)
        elif is_body[group[0]]:
            fits = is_level & (
                distance <= distance.min(axis=1, keepdims=True, initial=np.inf) + 2 * usual
            )
        else:
            fits = distance < np.where(is_level, 1, 0.3) * usual
        if fits.any(axis=1).mean() >= 0.5:
            line_of[group] = line_of[placed[np.where(fits, distance, np.inf).min(axis=0).argmin()]]
        elif heights[group].max() >= SPECK * usual:
            line_of[group] = group[0]
    lines = [np.flatnonzero(line_of == line) for line in np.unique(line_of[line_of >= 0])]
    lines.sort(key=lambda line: y[line].mean())
    return [[pieces[index] for index in line.tolist()] for line in lines]


def usual_height(boxes: Floats, power: int = 2) -> float:
    """The median height, with tall pieces counting more: many are mere bars and specks."""
    heights = np.sort(boxes[3] - boxes[1])
    running = (heights**power).cumsum()
    return float(heights[np.searchsorted(running, running[-1] / 2)])


def _slope(x: Floats, y: Floats, heights: Floats) -> float:
    """The usual direction from a piece to those that stand beside it."""
    if len(x) < 3:
        return 0.0
    across, down = x - x[:, None], y - y[:, None]
    beside = (across > 0.3 * heights) & (across < 3 * heights) & (np.abs(down) < STEEPEST * across)
    distance = np.where(beside, across + 2 * np.abs(down), np.inf)
    start = np.flatnonzero(beside.any(axis=1))
    if len(start) < 2:
        return 0.0
    end = distance[start].argmin(axis=1)
    rises, runs = down[start, end], across[start, end]
    typical = np.abs(rises - np.median(rises / runs) * runs) <= 0.3 * heights[start]
    return float(rises[typical].sum() / runs[typical].sum()) if typical.any() else 0.0


def _chains(x: Floats, y: Floats, heights: Floats) -> list[Integers]:
    """Link each piece to the nearest on its right that is level with it and about as tall."""
    across, rise = x - x[:, None], np.abs(y - y[:, None])
    lower, taller = np.minimum(heights, heights[:, None]), np.maximum(heights, heights[:, None])
    linked = (across > 0) & (rise < 0.55 * lower) & (taller < 1.8 * lower) & (across < 4 * taller)
    following = np.where(linked, across + 2 * rise, np.inf).argmin(axis=1)
    last = np.where(linked.any(axis=1), following, np.arange(len(x)))
    while (last != last[last]).any():
        last = last[last]
    return [np.flatnonzero(last == end) for end in np.unique(last)]


def writing_height(line: Sequence[Piece]) -> float:
    """The usual height of a line's columns of ink, since one digit may be two pieces high."""
    columns: list[tuple[float, float, float, float]] = []
    for box in sorted(piece.box for piece in line):
        if columns and box[0] < columns[-1][2]:
            last = columns[-1]
            both = last[0], min(last[1], box[1]), max(last[2], box[2]), max(last[3], box[3])
            # A sloping line of touching digits is no column.
            if both[2] - both[0] < 1.5 * (both[3] - both[1]):
                columns[-1] = both
                continue
        columns.append(box)
    widest = max(piece.width for piece in line)
    return max(usual_height(np.array(columns).T, power=1), widest / 20) or 1.0


def without_crumbs(line: Sequence[Piece], height: float) -> list[Piece]:
    """The same ink, with each very small piece joined to its nearest neighbour."""
    large = [piece for piece in line if piece.size >= CRUMB * height]
    if len(large) in (0, len(line)):
        return list(line) if large else [join(line)]
    left, top, right, bottom = boxes_of(large)
    groups = [[piece] for piece in large]
    for crumb in (piece for piece in line if piece.size < CRUMB * height):
        x, y = crumb.box[0] + crumb.width / 2, crumb.box[1] + crumb.height / 2
        distance = np.hypot(x - np.clip(x, left, right), y - np.clip(y, top, bottom))
        groups[(distance + np.abs(x - (left + right) / 2) / 10).argmin()].append(crumb)
    return [join(group) for group in groups]
