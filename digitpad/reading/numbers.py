"""Find the marks on pages of writing.

The search goes in rounds, each dearer than the last and needed less often: all the ink as one
digit, then runs of whole pieces, then cuts. A round judges its candidates from all pages at once.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import TypeAlias

import numpy as np

from digitpad.base.arrays import Floats
from digitpad.page.lines import find_lines
from digitpad.page.pieces import Piece, boxes_of, join
from digitpad.reading import costs
from digitpad.reading.lattice import Candidate, Lattice
from digitpad.reading.verdict import Verdict

Judge: TypeAlias = Callable[[Sequence[Floats]], list[Verdict]]
Lines: TypeAlias = list[list[Candidate]]

PLAINLY_A_DIGIT = 0.9  # digitness
CLEAR_PART = 0.8  # digitness
NEAR_PARTS = 0.06  # heights
NARROWEST_PART = 0.45  # heights, on average
LOOSEST = 0.2  # of its size: the widest blank band across a lone digit


def segment(pages: Sequence[Sequence[Piece]], judge: Judge, single: bool) -> list[Lines]:
    """The marks in each line of each page. `single` takes each page for one mark."""
    searches = [_Search(pieces, single) for pieces in pages]
    _judge_all((search.whole for search in searches if search.whole), judge)
    lattices = [lattice for search in searches for lattice in search.widen()]
    _judge_all((one for lattice in lattices for one in lattice.unjudged()), judge)
    for lattice in lattices:
        lattice.cut_doubtful()
    _judge_all((one for lattice in lattices for one in lattice.unjudged()), judge)
    return [search.result() for search in searches]


class _Search:
    """The state of the search on one page."""

    def __init__(self, pieces: Sequence[Piece], single: bool) -> None:
        self.single = single
        self.lines = find_lines(pieces)
        self.lattices: list[Lattice] = []
        self.whole: Candidate | None = None  # all the ink, if it could be one mark
        kept = {piece for line in self.lines for piece in line}
        if writing := [piece for piece in pieces if piece in kept]:  # in the order it was drawn
            ink, (gap, self.leading) = join(writing), _widest_blanks(writing)
            is_compact = max(gap, self.leading) < LOOSEST * ink.size and ink.width < 2 * ink.height
            self.whole = Candidate(ink, gap) if single or is_compact else None

    def widen(self) -> list[Lattice]:
        """The lines to search, which are none if the page plainly is one digit."""
        is_plain = self.whole and self.whole.verdict.familiarity > PLAINLY_A_DIGIT
        is_settled = is_plain and len(self.lines) == 1 and self.whole and not self.whole.gap
        self.lattices = [] if self.single or is_settled else [Lattice(one) for one in self.lines]
        return self.lattices

    def result(self) -> Lines:
        lines = [list(lattice.best().marks) for lattice in self.lattices]
        return [[self.whole]] if self.whole and self._is_one_mark(self.whole, lines) else lines

    def _is_one_mark(self, whole: Candidate, lines: Lines) -> bool:
        marks = [mark for line in lines for mark in line]
        if len(marks) < 2:
            return True
        if len(lines) == 1:
            return _is_letter(whole.piece, marks)
        # What seems several lines may be one mark in pieces, as an 8 of two circles is.
        others = sum(not mark.verdict.is_known for mark in marks)
        is_tight = self.leading < 0.12 * whole.piece.height
        if whole.verdict.is_known:
            return others >= len(marks) / 3 or (is_tight and len(marks) <= 3)
        return is_tight and others >= len(marks) / 3


def _is_letter(ink: Piece, marks: Sequence[Candidate]) -> bool:
    """The parts of a lone R or m look like digits, but they touch, and are crowded or poor."""
    if any(costs.distance(a.piece, b.piece) > NEAR_PARTS * ink.height for a, b in pairwise(marks)):
        return False
    if ink.width < NARROWEST_PART * ink.height * len(marks):
        return True
    is_clear = all(mark.verdict.sure and mark.verdict.familiarity > CLEAR_PART for mark in marks)
    return not is_clear and ink.width < 1.6 * ink.height


def _widest_blanks(pieces: Sequence[Piece]) -> tuple[float, float]:
    """The widest upright band and the widest flat band that run through the ink and meet none."""
    boxes = boxes_of(pieces)
    widths = []
    for starts, ends in (boxes[::2], boxes[1::2]):
        widths.append(float((np.sort(starts)[1:] - np.sort(ends)[:-1]).max(initial=0)))
    return widths[0], widths[1]


def _judge_all(candidates: Iterable[Candidate], judge: Judge) -> None:
    waiting = list(candidates)
    for candidate, verdict in zip(waiting, judge([one.image for one in waiting]), strict=True):
        candidate.verdict = verdict
