"""How a page is to be taken: as one mark or as lines, and which way up."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from digitpad.page.lines import find_lines
from digitpad.page.pieces import Piece, Writing, boxes_of, join
from digitpad.reading.numbers import digit_share, scored
from digitpad.reading.search import Line

TURNS = 4
TIGHT = 0.12  # of its size: the widest blank band across one mark
SAMPLE = 40  # pieces are enough to tell which way is up
READABLE = 0.85  # where this share of the ink is digits, no other layout is tried
UPRIGHT = 0.5  # the lead in that share that turning a page of one digit would need


@dataclass(frozen=True, eq=False)
class Layout:
    writing: Writing  # as it is turned
    turn: int = 0
    is_one_line: bool = False
    certainty: float = 1  # that no other layout is the right one

    @cached_property
    def rows(self) -> list[list[Piece]]:
        rows = find_lines(self.writing.pieces)
        return [[piece for row in rows for piece in row]] if self.is_one_line else rows

    @cached_property
    def pieces(self) -> list[Piece]:
        """Without the stray specks, in the order that they were drawn."""
        kept = {piece for row in self.rows for piece in row}
        return [piece for piece in self.writing.pieces if piece in kept]

    @cached_property
    def ink(self) -> Piece:
        return join(self.pieces)

    @cached_property
    def blanks(self) -> tuple[float, float]:
        """The widest upright and the widest level band that run through the ink and meet none."""
        starts, ends = np.sort(boxes_of(self.pieces).reshape(2, 2, -1))
        upright, level = (starts[:, 1:] - ends[:, :-1]).max(axis=1, initial=0)
        return upright, level

    @property
    def is_low(self) -> bool:
        """Whether the tallest piece leaves no room for a second line."""
        return self.ink.height < 2 * max(piece.height for piece in self.pieces)

    @property
    def is_compact(self) -> bool:
        """Whether all the ink could be one mark."""
        return max(self.blanks) <= TIGHT * self.ink.size


def best_layout(first: Layout, lines: list[Line], may_turn: bool) -> tuple[Layout, list[Line]]:
    """`lines` are those of the `first` layout. Another wins if more of its ink reads as digits."""
    best, share = (first, lines), digit_share(lines)
    # The dashes of a stroke are no lines, nor are the circles of an 8 beside another digit.
    if len(lines) > 1 and len(first.pieces) <= SAMPLE and (share < READABLE or first.is_low):
        joined = replace(first, is_one_line=True)
        if digit_share(other := scored(joined.rows)) > min(share, READABLE):
            best, share = (joined, other), digit_share(other)
    steps = sum(len(line.path) for line in lines)
    has_room = share < min(READABLE, 1 - UPRIGHT / math.sqrt(steps))  # for the lead that it needs
    if not (may_turn and has_room) or len(first.pieces) < 2:
        return best

    sample = _middle_of(first.pieces)
    if len(sample) < len(first.pieces):
        share = digit_share(scored(find_lines(sample)))
    is_one_row = len(lines) == 1 and first.ink.width > 2 * first.ink.height
    turns = [2] if is_one_row else range(1, TURNS)
    trials = [scored(Layout(Writing(sample).turned(turn)).rows) for turn in turns]
    shares = [digit_share(trial) for trial in trials]
    index = int(np.argmax(shares))
    marks = max(sum(line.digits() for line in trials[index]), 1)
    lead = (shares[index] - share) / (UPRIGHT / math.sqrt(marks))
    if lead <= 0:
        return best
    if lead < 1 or marks <= 2 or shares[index] < READABLE:
        return replace(best[0], certainty=1 - min(lead, 1) ** 2 / 2), best[1]
    turned = Layout(first.writing.turned(turns[index]), turns[index])
    return turned, scored(turned.rows)


def _middle_of(pieces: Sequence[Piece]) -> list[Piece]:
    left, top, *_ = boxes_of(pieces)
    distances = np.hypot(left - np.median(left), top - np.median(top))
    return [pieces[index] for index in np.sort(distances.argsort()[:SAMPLE])]
