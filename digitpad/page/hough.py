"""Long, thin, straight runs of ink, found by a Hough transform."""

from dataclasses import dataclass

import numpy as np

from digitpad.base.arrays import Floats, Integers, Mask

PROBES = 48  # columns in which to look for lines
SHORTEST = 0.3  # of the picture's side
STEEPEST = 0.45  # about 25°
SLENDER = 25  # a rule is at least this many times as long as it is thick
MOST = 200  # lines
MISSES = 12  # rows of writing line up by chance too, but with fewer votes than rules


@dataclass(frozen=True, eq=False)
class Line:
    """A straight run of ink across an array, which for upright lines is the transposed picture."""

    x: Integers
    y: Integers
    reach: int  # it covers this many rows above and below y
    depth: float
    span: float  # its share of the array's width


def flat_lines(depth: Floats, inked: Mask) -> list[Line]:
    """Each stroke met in a few columns votes for the lines through it."""
    height, width = depth.shape
    probes = np.linspace(0, width - 1, PROBES).astype(int)
    column, edge = np.nonzero(np.diff(inked[:, probes].T, prepend=False, append=False))
    thin = edge[1::2] - edge[::2] <= 1.5 * width / SLENDER + 2  # or even a whole row is too short
    x, y = probes[column[::2]][thin], (edge[::2] + edge[1::2] - 1)[thin] / 2
    if not SHORTEST * PROBES <= len(x) <= MOST * PROBES:
        return []
    slack = max(1.5, width / 400)
    slopes = np.arange(-STEEPEST, STEEPEST, 2 * slack / width)
    bins = int((height + width) / (2 * slack)) + 2
    places = (y - slopes[:, None] * (x - width / 2) + width / 2) / (2 * slack)
    ballots = places.astype(np.intp) + bins * np.arange(len(slopes))[:, None]
    votes = np.bincount(ballots.ravel(), minlength=bins * len(slopes))
    lines, free, misses = [], np.ones(len(x), bool), 0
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
        votes[best] = 0
        if near is not voters and (line := _followed(depth, inked, curve, round(slack))):
            lines.append(line)
            np.subtract.at(votes, ballots[:, near | voters], 1)
            free &= ~(near | voters)
        elif (misses := misses + 1) > MISSES:
            break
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
