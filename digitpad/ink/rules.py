"""Ruled lines, squares, underlines and the edges of the sheet: straight, long, and not writing."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from scipy import ndimage

from digitpad.base.arrays import Floats, Integers, Mask

PROBES = 48  # columns in which to look for lines
SHORTEST = 0.3  # of the picture's side
STEEPEST = 0.45  # about 25°
SLENDER = 25  # a rule is at least this many times as long as it is thick
MOST = 200


@dataclass(frozen=True, eq=False)
class Line:
    """A straight run of ink across an array, which for upright lines is the transposed picture."""

    x: Integers
    y: Integers
    reach: int  # it covers this many rows above and below y
    depth: float
    span: float  # its share of the array's width


def erase_rules(depth: Floats, inked: Mask) -> None:
    """Rub the rules out of `depth`, and leave the strokes that cross them."""
    if min(depth.shape) < 2 * SLENDER:
        return
    flat, upright = _lines(depth, inked), _lines(depth.T, inked.T)
    if not flat and not upright:
        return
    labels, _ = ndimage.label(inked, np.ones((3, 3)))
    # Straight strokes of a large digit are lines too, so a rule has to give itself away.
    strongest = float(np.quantile(depth[inked], 0.995))
    rules = [line for line in flat if line.span > 0.5 and line.depth < 0.55 * strongest]
    rules = flat if len(flat) >= 5 or len(rules) >= 2 else rules + _underlines(flat, labels)
    margins = [line for line in upright if line.span > 0.9 and line.depth < 0.55 * strongest]
    if len(rules) >= 3:
        crossed = np.zeros(depth.shape, np.uint8)
        for line in rules:
            crossed[line.y, line.x] = 1
        # A squared sheet's uprights cross nearly all its rules, or are as faint as they are.
        faint = 1.4 * np.median([line.depth for line in rules])
        margins = [
            line
            for line in upright
            if line.span > 0.95
            or line.depth < faint
            or crossed[line.x, line.y].sum() > 0.9 * len(rules) > 4
        ]
    lone_flat, lone_upright = _dwarfing(flat, upright, labels)
    for line in dict.fromkeys(rules + lone_flat):
        _erase(depth, line)
    for line in dict.fromkeys(margins + lone_upright):
        _erase(depth.T, line)


def _lines(depth: Floats, inked: Mask) -> list[Line]:
    """A Hough transform: each stroke met in a few columns votes for the lines through it."""
    height, width = depth.shape
    probes = np.linspace(0, width - 1, PROBES).astype(int)
    column, edge = np.nonzero(np.diff(inked[:, probes].T, prepend=False, append=False))
    x, y = probes[column[::2]], (edge[::2] + edge[1::2] - 1) / 2
    if not SHORTEST * PROBES <= len(x) <= MOST * PROBES:
        return []
    slack = max(1.5, width / 400)
    slopes = np.arange(-STEEPEST, STEEPEST, 2 * slack / width)
    bins = int((height + width) / (2 * slack)) + 2
    places = (y - slopes[:, None] * (x - width / 2) + width / 2) / (2 * slack)
    ballots = places.astype(np.intp) + bins * np.arange(len(slopes))[:, None]
    votes = np.bincount(ballots.ravel(), minlength=bins * len(slopes))
    lines, free = [], np.ones(len(x), bool)
    popular = np.flatnonzero(votes >= 0.8 * SHORTEST * PROBES)
    for _ in range(MOST):
        if not len(popular := popular[votes[popular] >= 0.8 * SHORTEST * PROBES]):
            break
        best = popular[votes[popular].argmax()]
        voters = free & (ballots[best // bins] == best)
        near = voters
        for _ in range(2):  # a page is seldom quite flat, so the line is refitted as a curve
            if len(set(x[near].tolist())) > 3:
                bends = np.ptp(x[near]) > width / 2
                curve = np.polyfit(x[near], y[near], 2 if bends else 1)
                near = free & (np.abs(np.polyval(curve, x) - y) <= slack)
        np.subtract.at(votes, ballots[:, near | voters], 1)
        free &= ~(near | voters)
        if near is not voters and (line := _followed(depth, inked, curve, round(slack))):
            lines.append(line)
    return lines


def _followed(depth: Floats, inked: Mask, curve: Floats, slack: int) -> Line | None:
    """The longest stretch of ink along a curve, if it is long and thin enough for a rule."""
    height, width = depth.shape
    x = np.arange(width)
    y = np.rint(np.polyval(curve, x)).astype(np.intp)
    offsets = np.arange(-3 * slack, 3 * slack + 1)
    rows = (y + offsets[:, None]).clip(0, height - 1)
    is_inside = (y >= 0) & (y < height)
    met = np.flatnonzero(inked[rows[2 * slack : -2 * slack], x].any(axis=0) & is_inside)
    run = max(np.split(met, np.flatnonzero(np.diff(met) > width / 60 + 2) + 1), key=len)
    if len(run) < SHORTEST * width or len(run) < 0.7 * np.ptp(run):
        return None
    band = depth[rows[:, run], run]
    peak = float(np.quantile(band[2 * slack : -2 * slack].max(axis=0), 0.7))
    covered = np.quantile(band, 0.75, axis=1) > 0.2 * peak
    reach = int(np.abs(offsets[covered]).max(initial=0)) + 1
    if len(run) < SLENDER * np.median((band > peak / 2).sum(axis=0)):
        return None
    x = np.arange(run[0], run[-1] + 1)
    return Line(x, y[x].clip(0, height - 1), reach, peak, len(x) / width)


def _owner(line: Line, labels: Integers) -> int:
    """The connected ink that a line is part of."""
    return int(np.bincount(labels[line.y, line.x], minlength=2)[1:].argmax()) + 1


def _underlines(lines: list[Line], labels: Integers) -> list[Line]:
    """Lines far longer than whatever stands on them is tall. Two on one owner are a box."""
    owners = [_owner(line, labels) for line in lines]
    found = []
    for line, owner in zip(lines, owners, strict=True):
        y, x = np.nonzero(labels == owner)
        if owners.count(owner) == 1 and len(y):
            rise = np.ptp(y - np.interp(x, line.x, line.y))
            found += [line] if len(line.x) > 2.5 * rise and line.span > 0.45 else []
    return found


def _dwarfing(flat: list[Line], upright: list[Line], labels: Integers) -> list[list[Line]]:
    """Of each kind, the lone lines that are far longer than the other writing is tall."""
    owners = [[_owner(line, labels) for line in flat], [_owner(line, labels.T) for line in upright]]
    lined = {*owners[0], *owners[1]}
    boxes = enumerate(ndimage.find_objects(labels), start=1)
    tallest = max((rows.stop - rows.start for n, (rows, _) in boxes if n not in lined), default=0)
    return [
        [
            line
            for line, owner in zip(lines, numbers, strict=True)
            if Counter(numbers)[owner] == 1 and 6 * line.reach < tallest < len(line.x) / 3
        ]
        for lines, numbers in zip((flat, upright), owners, strict=True)
    ]


def _erase(depth: Floats, line: Line) -> None:
    rows = (line.y + np.arange(-line.reach - 1, line.reach + 2)[:, None]).clip(0, len(depth) - 1)
    band = depth[rows, line.x]
    # A stroke that crosses is darker than the rule, or else shows on both sides of it.
    share = np.median(band, axis=1, keepdims=True)
    darker = np.where(band > 1.3 * line.depth + 0.02, band - share * (1 - band), 0)
    above, below = ndimage.maximum_filter1d(band[[0, -1]], line.reach | 1)
    crossing = np.minimum(band, np.minimum(above, below))
    depth[rows[1:-1], line.x] = np.maximum(darker, crossing)[1:-1]
