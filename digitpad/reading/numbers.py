"""Find the marks on pages of writing.

The search goes in rounds, each dearer than the last and needed less often: all the ink as one
digit, then runs of whole pieces, then cuts. A round judges its candidates from all pages at once.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias

import numpy as np

from digitpad.base.arrays import Floats
from digitpad.ink.lines import find_lines
from digitpad.ink.pieces import Piece, boxes_of, join
from digitpad.reading.lattice import Candidate, Lattice
from digitpad.reading.verdict import Verdict

Judge: TypeAlias = Callable[[Sequence[Floats]], list[Verdict]]
Lines: TypeAlias = list[list[Candidate]]

PLAINLY_A_DIGIT = 0.9  # digitness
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
        self.lines = find_lines(pieces)
        self.lattices: list[Lattice] = []
        self.whole: Candidate | None = None
        self.single = single
        kept = {piece for line in self.lines for piece in line}
        if kept:
            self.gap, self.leading = _widest_blanks(list(kept))
            ink = join([piece for piece in pieces if piece in kept])
            is_compact = (
                max(self.gap, self.leading) < LOOSEST * ink.size and ink.width < 2 * ink.height
            )
            self.whole = Candidate(ink) if single or is_compact else None

    def widen(self) -> list[Lattice]:
        """The lines to search, which are none if the page plainly is one digit."""
        is_settled = self.whole and (
            self.single
            or (
                self.whole.verdict.digitness > PLAINLY_A_DIGIT
                and self.gap == 0
                and len(self.lines) == 1
            )
        )
        self.lattices = [] if is_settled else [Lattice(line) for line in self.lines]
        return self.lattices

    def result(self) -> Lines:
        lines = [list(lattice.best().marks) for lattice in self.lattices]
        if self.whole and (not lines or (len(lines) > 1 and self._is_one_mark(self.whole, lines))):
            return [[self.whole]]
        return lines

    def _is_one_mark(self, whole: Candidate, lines: Lines) -> bool:
        """Whether what seemed several lines is one mark in pieces, as an 8 of two circles is."""
        marks = [mark for line in lines for mark in line]
        digits = sum(mark.verdict.is_digit for mark in marks)
        is_tight = self.leading < 0.1 * whole.piece.height
        if whole.verdict.is_digit:
            return is_tight or digits < len(marks)
        return is_tight and digits <= len(marks) / 2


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
