"""How unlikely it is that some ink is one digit, or that two digits meet at some place.

Costs are on the scale of −log probability, and lengths are in heights of the line's writing.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from digitpad.base.arrays import Floats
from digitpad.ink.pieces import Piece
from digitpad.reading.verdict import Verdict

NEAR = 0.08  # ink this close together is as good as touching


class Faults(NamedTuple):
    """What can speak against a reading of a line. Each has a price."""

    marks: float = 0
    odd: float = 0  # the gate has its doubts
    no_digit: float = 0  # the gate objects
    ambiguous: float = 0  # the model cannot tell which digit
    short: float = 0
    half: float = 0
    broad: float = 0
    wide: float = 0
    gap_inside: float = 0
    touching: float = 0  # between two marks, as are the rest
    contact: float = 0
    overlap: float = 0
    tangle: float = 0
    cut_pixels: float = 0
    cut_strokes: float = 0
    letter_sized: float = 0  # the two touch, and the whole line is no wider than a letter

    @property
    def cost(self) -> float:
        return sum(amount * price for amount, price in zip(self, PRICES, strict=True))


PRICES = Faults(0.5, 0.6, 0.8, 1, 10, 0, 1, 6, 20, 1, 1, 2, 2, 1.0, 3, 4)


def of_mark(piece: Piece, verdict: Verdict, gap: float, height: float) -> Faults:
    """`gap` is the widest blank column inside the mark."""
    likeness = min(max(verdict.digitness, 1e-4), 1 - 1e-4)
    odds = math.log(likeness / (1 - likeness))
    return Faults(
        marks=1,
        odd=min(max(5 - odds, 0), 5),
        no_digit=max(-odds, 0),
        ambiguous=1 - float(verdict.probabilities[verdict.digit]),
        short=max(0.85 - piece.height / height, 0),
        half=min(max(0.7 - piece.height / height, 0), 0.15),
        broad=max(piece.width / height - 0.5, 0),
        wide=max(piece.width / max(height, piece.height) - 1.1, 0),
        gap_inside=gap / height,
    )


def of_border(
    left: Sequence[Piece],
    right: Sequence[Piece],
    overlap: float,
    is_cut: bool,
    span: float,
    height: float,
) -> Faults:
    """`left` and `right` are the pieces next to the border; `span` is the width of the line."""
    if overlap < -2 * NEAR * height:
        return Faults()
    before, after = _some_points(left) / height, _some_points(right) / height
    distances = np.abs(before[:, None] - after)
    touching = 1.0 if is_cut else float(np.clip(2 - distances.min() / NEAR, 0, 1))
    # Unlike the overlap of the boxes, this is not fooled by slanted writing.
    is_level = np.abs(before.imag[:, None] - after.imag) < NEAR / 2
    beyond = np.where(is_level, before.real[:, None] - after.real, 0)
    return Faults(
        touching=touching,
        contact=float(
            (distances.min(axis=0) < NEAR).mean() + (distances.min(axis=1) < NEAR).mean()
        ),
        overlap=max(overlap / height, 0),
        tangle=max(float(beyond.max()), 0),
        cut_pixels=is_cut and not left[0].strokes,
        cut_strokes=is_cut and bool(left[0].strokes),
        letter_sized=touching * min(max(1.7 - span / height, 0), 1),
    )


def _some_points(pieces: Sequence[Piece]) -> Floats:
    points = np.concatenate([piece.points[:: len(piece.points) // 80 + 1] for piece in pieces])
    return points[:, 0] + 1j * points[:, 1]
