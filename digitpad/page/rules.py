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
            return np.zeros(depth.shape, depth.dtype)
        length = max(min(RULE * height, depth.shape[1]), shortest)
        short = _on_paths(depth, max(length / 2, THROUGH * height, shortest))
        is_faint = short < darkness / 2
        return short if is_faint.all() else np.maximum(_on_paths(depth, length), short * is_faint)

    flat, upright = level_rules(depth), level_rules(depth.T)
    is_grid = ((flat > 0) & (upright.T > 0) & inked).any()
    if not is_grid or upright.max() < darkness / 2:
        sides = _boxes(depth * inked, max(SIDE_OF_BOX * height, shortest / 2), pen)
        if sides is not None:
            flat, upright = np.maximum(flat, sides[0]), np.maximum(upright, sides[1].T)
    # Off a page of squares, a faint path may lead through joined digits, and must leave them whole.
    slack = UNEVEN if is_grid and min(depth.shape) > RULE * height else 1
    if slack > 1:  # there, a faint swelling is no stroke either
        inked = inked & (depth > darkness / 2)
    depth = _erased(_erased(depth, flat, inked, slack).T, upright, inked.T, slack).T
    return np.ascontiguousarray(depth), (flat > 0) | (upright.T > 0)


def pen_width(inked: Mask) -> float:
    """A ribbon's area over half its outline."""
    outline = sum(np.count_nonzero(np.diff(one)) for one in (inked, inked.T))
    return float(2 * np.count_nonzero(inked) / (outline + 1))


def _on_paths(depth: Array, length: float) -> Array:
    """For each pixel, the faintest ink on the darkest path of this length through it."""
    (height, width), columns = depth.shape, depth.shape[1] // STEP
    found = np.zeros(depth.shape, depth.dtype)
    if length > width or not columns:
        return found
    # Each column becomes a row, with a blank at its end that no path can cross.
    tall = np.zeros((columns * STEP, height + 1), depth.dtype)
    tall[:, :-1] = depth[:, : columns * STEP].T
    ink = _widened(tall).reshape(columns, STEP, -1).min(axis=1)
    ink[:, -1] = 0
    steps, ending = max(int(length / STEP) - 1, 0), ink
    for step in range(1, steps + 1):
        ending = np.minimum(ink[step:], _widened(ending[:-1]))
        if not np.count_nonzero(ending):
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
    paths = np.minimum(paths, straight)[:, :-1]
    for beside in (paths, paths[::-1]):
        np.maximum(beside[1:], beside[:-1], out=beside[1:])
    return np.ascontiguousarray(paths.T).take(np.arange(width) // STEP, axis=1, mode="clip")


def _widened(rows: Array) -> Array:
    """The maximum of each value and the two beside it. Rows run on into each other, for speed."""
    flat, wide = rows.ravel(), rows.flatten()
    np.maximum(wide[1:], flat[:-1], out=wide[1:])
    np.maximum(wide[:-1], flat[1:], out=wide[:-1])
    return wide.reshape(rows.shape)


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
    peaks = running_maximum(left, 2)  # this also closes the pinholes in a stroke
    labels, count = labelled(peaks)
    if not count:  # then a bar is all that was written, unless it runs right across
        return max(depth.shape) / RULE, 0
    heights = np.array([rows.stop - rows.start for rows, _ in ndimage.find_objects(labels)])
    found = np.flatnonzero(peaks > 0)
    areas = np.bincount(labels.ravel()[found])[1:]
    darkness = _means(peaks.ravel()[found], labels.ravel()[found])[1:]
    weights = np.sqrt(areas * heights) * darkness**2
    height, usual = (weighted_quantiles(one, weights, 0.5) for one in (heights, darkness))
    return float(height), float(usual)


def _boxes(depth: Array, side: float, pen: float) -> Array | None:
    """(2, h, w): the level and the upright sides of boxes, if any of them has ink in it."""
    if not np.count_nonzero(flat := _on_paths(depth, side)):
        return None
    sides = np.array([flat, _on_paths(depth.T, side).T])
    if not np.count_nonzero(sides.min(axis=0)):
        return None
    walls = (sides[0] | sides[1]) > 0
    rooms, _ = ndimage.label(np.pad(~walls, 1, constant_values=True))
    is_room = np.bincount(rooms.ravel()) > side**2
    is_room[:2] = False  # the walls, and the outside
    inside = is_room[rooms[1:-1, 1:-1]]
    if np.count_nonzero(depth[inside] > depth.max() / 2) < side * pen / 2:
        return None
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
    if not np.count_nonzero(rules):
        return depth
    left, inked, ruled = depth.copy(), np.ascontiguousarray(inked), rules > 0
    places = np.flatnonzero(ruled & (left > 0))
    rule, here, faintest = (one.take(places) for one in (labelled(ruled)[0], left, rules))
    # A rule is mostly darker than its faintest stretch, but not without bounds.
    column = places + np.array([[-1], [0], [1]]) * left.shape[1]
    peaks = left.take(column, mode="clip").max(axis=0, initial=0).astype(float)
    level = (_means(peaks**2, rule) / _means(peaks, rule).clip(1))[rule]
    level = level.clip(faintest, slack * faintest)
    thickness = _thickness(inked & (left > 0), ruled, places)
    # A harmonic mean, to which the few thick places add little.
    thinness = (thickness > 0) / thickness.clip(1)
    usual = _means(thinness, rule) / _means(thinness**2, rule).clip(1 / len(depth) ** 2)
    is_thick = thickness > np.maximum(usual + UNEVEN, usual * np.sqrt(UNEVEN))[rule]
    # From there, a stroke is followed for as long as it adds anything to the rule.
    swollen = np.zeros_like(ruled)
    swollen.put(places, thickness > np.rint(usual)[rule])
    stretch = labelled(swollen)[0].take(places)
    is_thick = (np.bincount(stretch, is_thick) > 0)[stretch]
    left.put(places, here * ((here > UNEVEN * level) | (is_thick & inked.take(places))))
    return left


def _thickness(inked: Mask, ruled: Mask, places: Integers) -> Floats:
    """For some flat places on rules, the ink in their unbroken column of ink and rule."""
    x, y = np.divmod(down_the_columns := np.flatnonzero((inked | ruled).T), len(inked))
    runs = np.cumsum((np.diff(down_the_columns, prepend=0) != 1) | (y == 0))
    thickness = np.zeros(inked.size, np.float32)
    own = y * inked.shape[1] + x
    thickness[own] = np.bincount(runs, inked.take(own))[runs]
    return thickness[places]


def _means(values: Array, groups: Integers) -> Floats:
    return np.bincount(groups, values) / np.bincount(groups).clip(1)
