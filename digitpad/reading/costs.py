"""How unlikely it is that some ink is one digit, or that two digits meet at some place.

Costs are on the scale of −log probability. Lengths are in heights of the line's writing.
"""

import math
from collections.abc import Sequence

import numpy as np

from digitpad.base.arrays import Array
from digitpad.page.pieces import Piece
from digitpad.reading.verdict import Verdict

MARK = -1.3  # a good digit is a reason to see one more
NO_DIGIT = 0.55  # for each unit by which the gate's log-odds fall short of 5
AMBIGUOUS = 4  # for the probability that the model gives to other digits
SHORT = 10  # for a height under 0.85, down to 0.6: beside long tails, real digits are lower still
TINY = 25  # for a height under 0.45
WIDE = 2.2  # for a width over 0.5
GAP_INSIDE = 8
TANGLE = 3  # for how far one mark reaches past the next
TWO_PLACES = 8  # for how far apart the places are where they meet, as when a 0 is halved
CUT_PIXELS = 1.3
CUT_STROKE = 5  # people lift the pen between digits
LETTER_SIZED = 6.5  # for touching marks in a line under 1.7 wide, which could be one letter
NEAR = 0.08  # ink this close together is as good as touching


def of_mark(piece: Piece, verdict: Verdict, gap: float, height: float) -> float:
    """`gap` is the widest blank band from the mark's top to its bottom."""
    digitness = min(max(verdict.familiarity, 1e-4), 1 - 1e-4)
    return (
        MARK
        + NO_DIGIT * max(5 - math.log(digitness / (1 - digitness)), 0)
        + AMBIGUOUS * (1 - float(verdict.probabilities[verdict.best]))
        + SHORT * min(max(0.85 - piece.height / height, 0), 0.25)
        + TINY * max(0.45 - piece.height / height, 0)
        + WIDE * max(piece.width / height - 0.5, 0)
        + GAP_INSIDE * gap / height
    )


def of_border(
    left: Sequence[Piece],
    right: Sequence[Piece],
    is_cut: bool,
    line_width: float,
    height: float,
) -> float:
    """`left` and `right` are the pieces next to the border."""
    gap = min(piece.box[0] for piece in right) - max(piece.box[2] for piece in left)
    if gap > 2 * NEAR * height:
        return 0
    before = _some_points(left) / height
    offsets = before[:, None] - _some_points(right) / height
    distances = np.abs(offsets).min(axis=1)
    meeting = before.imag[distances < NEAR]
    spread = float(np.ptp(meeting)) if len(meeting) else 0
    touching = 1 if is_cut else min(max(2 - float(distances.min()) / NEAR, 0), 1)
    # Comparing only points that are level is fair to slanted writing, whose boxes overlap.
    tangle = float(offsets.real[np.abs(offsets.imag) < NEAR / 2].max(initial=0))
    return (
        is_cut * (CUT_STROKE if left[0].strokes else CUT_PIXELS)
        + TANGLE * tangle
        + TWO_PLACES * max(spread - 0.6, 0)
        + LETTER_SIZED * touching * min(max(1.7 - line_width / height, 0), 1)
    )


def distance(one: Piece, other: Piece) -> float:
    return float(np.abs(_some_points([one])[:, None] - _some_points([other])).min())


def _some_points(pieces: Sequence[Piece]) -> Array:
    """As x + iy."""
    points = np.concatenate([piece.points[:: len(piece.points) // 60 + 1] for piece in pieces])
    return points[:, 0] + 1j * points[:, 1]
