"""Ruled lines, squares, underlines and the edges of the sheet: straight, long, and not writing."""

import numpy as np
from scipy import ndimage

from digitpad.base.arrays import Floats, Integers, Mask
from digitpad.page.hough import SLENDER, Line, flat_lines

FAINT = 0.55  # of the strongest ink


def erase_rules(depth: Floats, inked: Mask) -> None:
    """Rub the rules out of `depth`, and leave the strokes that cross them.

    The straight strokes of a large digit are lines too, so a rule has to give itself away: by
    being faint, by having many like it, or by being far larger than the writing.
    """
    if min(depth.shape) < 2 * SLENDER:
        return
    flat, upright = flat_lines(depth, inked), flat_lines(depth.T, inked.T)
    if not flat and not upright:
        return
    labels, _ = ndimage.label(inked, np.ones((3, 3)))
    lone_flat, lone_upright = _lone_rules(flat, upright, labels)
    strongest = float(np.quantile(depth[inked], 0.995))
    rules = [line for line in flat if line.span > 0.5 and line.depth < FAINT * strongest]
    rules = flat if len(flat) >= 5 else rules
    margins = [line for line in upright if line.span > 0.9 and line.depth < FAINT * strongest]
    across, down = _right_through(flat, depth), _right_through(upright, depth.T)
    if across and len(across + down) >= 3:
        rules, margins = rules + across, margins + down
    rules = list(dict.fromkeys(rules + lone_flat))
    if len(rules) >= 3:
        printed = float(np.median([line.depth for line in rules]))
        margins += _on_ruled_paper(upright, rules, printed, depth.shape)
        if printed < 0.4 * strongest:  # this also takes the rules that the writing hid
            depth[depth < 1.15 * printed] = 0
    for line in rules:
        _erase(depth, line)
    for line in dict.fromkeys(margins + lone_upright):
        _erase(depth.T, line)


def _right_through(lines: list[Line], depth: Floats) -> list[Line]:
    """The lines that cross the picture from border to border, and not along a third."""
    return [line for line in lines if line.span > 0.97 and 0.03 < line.y.mean() / len(depth) < 0.97]


def _on_ruled_paper(
    upright: list[Line], rules: list[Line], printed: float, shape: tuple[int, ...]
) -> list[Line]:
    """The uprights that cross nearly all the rules, or are as faint as they are."""
    ruled = np.zeros(shape, bool)
    for rule in rules:
        ruled[rule.y, rule.x] = True
    return [
        line
        for line in upright
        if line.depth < 1.4 * printed < 0.6
        or ruled[line.x, line.y].sum() > max(0.9 * len(rules), 4)
    ]


def _owner(line: Line, labels: Integers) -> int:
    """The connected ink that a line is part of."""
    return int(np.bincount(labels[line.y, line.x], minlength=2)[1:].argmax()) + 1


def _lone_rules(flat: list[Line], upright: list[Line], labels: Integers) -> tuple[list[Line], ...]:
    """Of each kind, the lines that dwarf the writing. Two on one owner are a box, and stay."""
    rows, columns = (
        [_owner(one, labels) for one in flat],
        [_owner(one, labels.T) for one in upright],
    )
    boxes, lined = ndimage.find_objects(labels), {*rows, *columns}
    heights = {number: box[0].stop - box[0].start for number, box in enumerate(boxes, start=1)}
    tallest = max((heights[number] for number in heights.keys() - lined), default=0)

    def is_underline(line: Line, owner: int) -> bool:
        box = boxes[owner - 1]
        y, x = np.nonzero(labels[box] == owner)
        rise = np.ptp(y - np.interp(x + box[1].start, line.x, line.y))  # of what stands on it
        others = max((heights[number] for number in heights.keys() - {owner}), default=0)
        return line.span > 0.45 and len(line.x) > max(2.5 * rise, 1.5 * others)

    def is_huge(line: Line) -> bool:
        return 6 * line.reach < tallest < len(line.x) / 3

    return (
        [
            line
            for line, owner in zip(flat, rows, strict=True)
            if rows.count(owner) == 1 and (is_huge(line) or is_underline(line, owner))
        ],
        [
            line
            for line, owner in zip(upright, columns, strict=True)
            if columns.count(owner) == 1 and is_huge(line)
        ],
    )


def _erase(depth: Floats, line: Line) -> None:
    rows = (line.y + np.arange(-line.reach - 1, line.reach + 2)[:, None]).clip(0, len(depth) - 1)
    band = depth[rows, line.x]
    # A stroke that crosses is darker than the rule, or else shows on both sides of it.
    share = np.median(band, axis=1, keepdims=True)
    darker = np.where(band > 1.3 * line.depth + 0.02, band - share * (1 - band), 0)
    above, below = ndimage.maximum_filter1d(band[[0, -1]], line.reach | 1)
    crossing = np.minimum(band, np.minimum(above, below))
    depth[rows[1:-1], line.x] = np.maximum(darker, crossing)[1:-1]
