"""Ruled lines, squares, boxes and patterns: ink that runs on for longer than writing does.

They are found by a path opening, which keeps what lies on a long, nearly level path. Such a path
may bend with the page, and the upright ones are the level ones of the transposed picture.
"""

import numpy as np
from scipy import ndimage

from digitpad.base.arrays import Array, Floats, Integers, Mask
from digitpad.page.paper import running_maximum
from digitpad.page.patches import labelled
from digitpad.page.strip import weighted_quantiles

STEP = 4  # a path goes this many pixels along for each one that it may go aside
# Lengths, in heights of the writing.
RULE = 4  # or half as long, if it is half as dark as the writing
THROUGH = 1.6  # a line from border to border
SIDE_OF_BOX = 0.7
SLENDER = 12  # pen widths; nothing shorter is a rule
UNEVEN = 1.5  # a stroke on a rule is this many times as dark as the rule, or pixels thicker
ENCLOSING = 0.85  # the share of a box's lines that have its inside next to them


def without_rules(depth: Array, inked: Mask) -> tuple[Array, Mask]:
    """(h, w) uint8 depth with the rules rubbed out, but not what crosses them; and their places."""
    pen = pen_width(inked)
    height, darkness = _writing(depth * inked, pen)
    shortest = SLENDER * (pen + 1)

    def level_rules(depth: Array) -> Array:
        if depth.shape[1] < THROUGH * height:
            return np.zeros_like(depth)
        length = max(min(RULE * height, depth.shape[1]), shortest)
        short = _on_paths(depth, max(length / 2, THROUGH * height, shortest))
        is_faint = short < darkness / 2
        return short if is_faint.all() else np.maximum(_on_paths(depth, length), short * is_faint)

    flat, upright = level_rules(depth), level_rules(depth.T).T
    is_grid = ((flat > 0) & (upright > 0) & inked).any()
    if not is_grid or upright.max() < darkness / 2:
        sides = _boxes(depth * inked, max(SIDE_OF_BOX * height, shortest / 2), pen)
        flat, upright = np.maximum([flat, upright], sides)
    # Off a page of squares, a faint path may lead through joined digits, and must leave them whole.
    slack = UNEVEN if is_grid and min(depth.shape) > RULE * height else 1
    if slack > 1:  # there, a faint swelling is no stroke either
        inked = inked & (depth > darkness / 2)
    depth = _erased(_erased(depth, flat, inked, slack).T, upright.T, inked.T, slack).T
    return depth, (flat | upright) > 0


def pen_width(inked: Mask) -> float:
    """A ribbon's area over half its outline."""
    outline = sum(np.count_nonzero(np.diff(one)) for one in (inked, inked.T))
    return float(2 * np.count_nonzero(inked) / (outline + 1))


def _on_paths(depth: Array, length: float) -> Array:
    """For each pixel, the faintest ink on the darkest path of this length through it."""
    found, columns = np.zeros_like(depth), depth.shape[1] // STEP
    if length > depth.shape[1] or not columns:
        return found
    tall = _widened(np.ascontiguousarray(depth[:, : columns * STEP].T))
    ink = tall.reshape(columns, STEP, -1).min(axis=1)
    steps, ending = max(int(length / STEP) - 1, 0), ink
    for step in range(1, steps + 1):
        ending = np.minimum(ink[step:], _widened(ending[:-1]))
        if not ending.any():
            return found
    # Those are the ends of the paths. From there, follow them back.
    paths, middles, tip = np.zeros_like(ink), np.zeros_like(ink), steps // STEP
    for step in range(steps, -1, -1):
        along = slice(step, step + len(ending))
        ending = np.minimum(ink[along], _widened(ending)) if step < steps else ending
        np.maximum(paths[along], ending, out=paths[along])
        if tip <= step <= steps - tip:
            np.maximum(middles[along], ending, out=middles[along])
    # A path may end by turning off into a digit, so its tips count only if they run straight on.
    straight = ndimage.maximum_filter1d(_widened(middles), 2 * tip + 1, axis=0)
    paths = _widened(np.ascontiguousarray(np.minimum(paths, straight).T))
    return paths[:, (np.arange(depth.shape[1]) // STEP).clip(max=columns - 1)]


def _widened(rows: Array) -> Array:
    wide = rows.copy()
    np.maximum(wide[:, 1:], rows[:, :-1], out=wide[:, 1:])
    np.maximum(wide[:, :-1], rows[:, 1:], out=wide[:, :-1])
    return wide


def _writing(depth: Array, pen: float) -> tuple[float, float]:
    """Its height and its depth. Rules may join it all up, so the very long ones go first."""
    inked = depth > 0
    extent = max(np.ptp(np.flatnonzero(inked.any(axis=axis))) for axis in (0, 1))
    long = max(extent / 2, SLENDER * (pen + 1))
    flat, upright = _on_paths(depth, long), _on_paths(depth.T, long)
    left = _erased(depth, flat, inked)
    # A lone digit has long uprights too, but they are not many.
    if (inked & ((flat | upright.T) > 0)).sum() > RULE * extent * pen:
        left = _erased(left.T, upright, inked.T).T
    peaks = _widened(_widened(left).T).T  # this also closes the pinholes in a stroke
    labels, count = labelled(peaks)
    if not count:
        return extent / RULE, 0
    heights = np.array([rows.stop - rows.start for rows, _ in ndimage.find_objects(labels)])
    found = np.flatnonzero(labels)
    areas = np.bincount(labels.ravel()[found])[1:]
    darkness = _means(peaks.ravel()[found], labels.ravel()[found])[1:]
    weights = np.sqrt(areas * heights) * darkness**2
    height, usual = (weighted_quantiles(one, weights, 1 / 2) for one in (heights, darkness))
    return float(height), float(usual)


def _boxes(depth: Array, side: float, pen: float) -> Array:
    """(2, h, w): the level and the upright sides of boxes, if any of them has ink in it."""
    flat = _on_paths(depth, side)
    sides = np.array([flat, _on_paths(depth.T, side).T if flat.any() else flat])
    if not sides.all(axis=0).any():
        return np.zeros_like(sides)
    walls = (sides[0] | sides[1]) > 0
    rooms, _ = ndimage.label(np.pad(~walls, 1, constant_values=True))
    is_room = np.bincount(rooms.ravel()) > side**2
    is_room[:2] = False  # the walls, and the outside
    inside = is_room[rooms[1:-1, 1:-1]]
    if np.count_nonzero(depth[inside] > depth.max() / 2) < side * pen / 2:
        return np.zeros_like(sides)
    reach = 2 * int(pen + STEP)
    frames, beside = labelled(walls)[0], running_maximum(inside, 2 * reach)
    sides *= (_means(beside[walls], frames[walls]) > ENCLOSING)[frames] & beside
    # The straight strokes of what is written in a box do not reach its outside.
    outside = running_maximum(rooms == 1, reach)[1:-1, 1:-1]
    for lines in sides:
        numbers, _ = labelled(lines)
        lines *= np.isin(numbers, numbers[outside])
    return sides


def _erased(depth: Array, rules: Array, inked: Mask, slack: float = 1) -> Array:
    """Rub out level rules, except where they are much darker or thicker than usual."""
    if not (ruled := (rules > 0) & (depth > 0)).any():
        return depth
    rule, here = labelled(rules)[0][ruled], depth[ruled]
    # A rule is mostly darker than its faintest stretch, but not without bounds.
    peaks = _widened(depth.T).T[ruled].astype(float)
    level = (_means(peaks**2, rule) / _means(peaks, rule).clip(1))[rule]
    level = level.clip(rules[ruled], slack * rules[ruled])
    thickness = _thickness(inked & (depth > 0), rules > 0)[ruled]
    # A harmonic mean, to which the few thick places add little.
    thinness = (thickness > 0) / thickness.clip(1)
    usual = _means(thinness, rule) / _means(thinness**2, rule).clip(1 / len(depth) ** 2)
    is_thick = thickness > np.maximum(usual + UNEVEN, usual * np.sqrt(UNEVEN))[rule]
    # From there, a stroke is followed for as long as it adds anything to the rule.
    swollen = np.zeros_like(ruled)
    swollen[ruled] = thickness > usual[rule] + UNEVEN / 2
    stretch = labelled(swollen)[0][ruled]
    is_thick = (np.bincount(stretch, is_thick) > 0)[stretch]
    is_stroke = (here > UNEVEN * level) | (is_thick & inked[ruled])
    left = depth.copy()
    left[ruled] = np.where(is_stroke, here, 0)
    return left


def _thickness(inked: Mask, ruled: Mask) -> Integers:
    """For each pixel, the ink in its unbroken column of ink and rule."""
    ink, either = (np.pad(one.T, ((0, 0), (1, 0))) for one in (inked, inked | ruled))
    runs = np.cumsum(~either, dtype=np.int32).reshape(either.shape)
    return np.bincount(runs[ink], minlength=runs.max() + 1).astype(np.int32)[runs[:, 1:]].T


def _means(values: Array, groups: Integers) -> Floats:
    return np.bincount(groups, values) / np.bincount(groups).clip(1)
