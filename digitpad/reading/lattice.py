"""All the ways to part one line of writing into marks, and the cheapest of them.

The pieces stand in order from left to right, and a mark is a run of them. The cheapest reading
of the first j pieces is the cheapest of the first i, plus a border at i, plus the mark i..j.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from digitpad.base.arrays import Floats
from digitpad.ink.cuts import slices
from digitpad.ink.lines import usual_height
from digitpad.ink.pieces import Piece, boxes_of, join
from digitpad.reading import costs
from digitpad.reading.costs import Faults
from digitpad.reading.verdict import Verdict

WIDEST = 1.9  # heights: no wider run is tried as one mark
WIDEST_GAP = 0.35  # heights, inside one mark
LONGEST_RUN = 8  # borders inside one mark
DEEPEST_OVERLAP = 0.5  # heights, of two marks
CRUMB = 0.25  # heights: a piece this small goes with its nearest neighbour


@dataclass(eq=False)
class Candidate:
    """Some pieces that may be one digit."""

    piece: Piece
    verdict: Verdict = field(init=False)  # set for many candidates at once

    @cached_property
    def image(self) -> Floats:
        return self.piece.image()


class Lattice:
    def __init__(self, pieces: Sequence[Piece]) -> None:
        self.height = _writing_height(pieces)
        self._pieces = _without_crumbs(pieces, self.height)
        self._cut_from: dict[Piece, Piece] = {}
        self._known: dict[frozenset[Piece], Candidate] = {}
        self._arrange()

    def unjudged(self) -> list[Candidate]:
        return [one for one in self._known.values() if not hasattr(one, "verdict")]

    def best(self) -> tuple[float, list[Candidate]]:
        """The least cost of the line, and its marks."""
        cheapest: dict[int, tuple[float, list[Candidate]]] = {0: (0, [])}
        for (start, end), (candidate, gap) in self._runs.items():
            before, marks = cheapest[start]
            faults = costs.of_mark(candidate.piece, candidate.verdict, gap, self.height)
            cost = before + self._borders[start].cost + faults.cost
            if end not in cheapest or cost < cheapest[end][0]:
                cheapest[end] = cost, [*marks, candidate]
        return cheapest[len(self._pieces)]

    def cut_doubtful(self) -> None:
        """Offer cuts through the marks that do not look like one digit."""
        members = {candidate: pieces for pieces, candidate in self._known.items()}
        suspects = {
            piece
            for mark in self.best()[1]
            if mark.verdict.digitness < 0.95 or mark.piece.width > 1.2 * self.height
            for piece in members[mark]
            if piece.width > 0.45 * self.height
        }
        if not suspects:
            return
        whole = [piece for piece in self._pieces if piece not in suspects]
        for piece in self._pieces:
            if piece in suspects:
                self._cut_from |= dict.fromkeys(slices(piece, self.height), piece)
        self._pieces = [*whole, *self._cut_from]
        self._arrange()

    def _arrange(self) -> None:
        self._pieces.sort(key=lambda piece: piece.box[0] + piece.box[2])
        pieces, count = self._pieces, len(self._pieces)
        left, _, right, _ = boxes_of(pieces)
        # At each place, how far the ink before it reaches, and where the ink after it begins.
        reach, onset = np.maximum.accumulate(right), np.minimum.accumulate(left[::-1])[::-1]
        overlaps = dict(enumerate((reach[:-1] - onset[1:]).tolist(), start=1))
        span = reach[-1] - onset[0]
        self._borders = {0: Faults()}
        for place, overlap in overlaps.items():
            if overlap < DEEPEST_OVERLAP * self.height:
                before, after = pieces[max(0, place - 3) : place], pieces[place : place + 3]
                is_cut = not self._origins(before).isdisjoint(self._origins(after))
                self._borders[place] = costs.of_border(
                    before, after, overlap, is_cut, span, self.height
                )
        places = [*self._borders, count]
        self._runs: dict[tuple[int, int], tuple[Candidate, float]] = {}
        for index, start in enumerate(places):
            for end in places[index + 1 : index + 2 + LONGEST_RUN]:
                gap = max([0, *(-overlaps[place] for place in range(start + 1, end))])
                width = right[start:end].max() - left[start:end].min()
                is_plausible = gap <= WIDEST_GAP * self.height and width <= WIDEST * self.height
                is_uncut = len(self._origins(pieces[start:end])) == 1
                if end == places[index + 1] or is_plausible or is_uncut:
                    self._runs[start, end] = self._candidate(pieces[start:end]), gap

    def _origins(self, pieces: Sequence[Piece]) -> set[Piece]:
        return {self._cut_from.get(piece, piece) for piece in pieces}

    def _candidate(self, run: Sequence[Piece]) -> Candidate:
        """Slices that add up to the piece they came from count as that piece."""
        outside = self._origins([piece for piece in self._cut_from if piece not in run])
        origins = (self._cut_from.get(piece, piece) for piece in run)
        whole = [
            piece if origin in outside else origin
            for piece, origin in zip(run, origins, strict=True)
        ]
        if (key := frozenset(whole)) not in self._known:
            self._known[key] = Candidate(join(list(dict.fromkeys(whole))))
        return self._known[key]


def _writing_height(pieces: Sequence[Piece]) -> float:
    """The usual height of the columns of ink, since one digit may be two pieces high."""
    columns: list[list[float]] = []
    for left, top, right, bottom in sorted(piece.box for piece in pieces):
        if (
            columns
            and left < columns[-1][2]
            and right - columns[-1][0] < 1.5 * (bottom - top + columns[-1][3] - columns[-1][1]) / 2
        ):
            last = columns[-1]
            last[1:] = min(last[1], top), max(last[2], right), max(last[3], bottom)
        else:
            columns.append([left, top, right, bottom])
    widest = max(piece.width for piece in pieces)
    return max(usual_height(np.array(columns).T), widest / 50) or 1.0


def _without_crumbs(pieces: Sequence[Piece], height: float) -> list[Piece]:
    large = [piece for piece in pieces if piece.size >= CRUMB * height]
    if len(large) in (0, len(pieces)):
        return list(pieces)
    left, top, right, bottom = boxes_of(large)
    groups = [[piece] for piece in large]
    for crumb in (piece for piece in pieces if piece.size < CRUMB * height):
        x, y = crumb.box[0] + crumb.width / 2, crumb.box[1] + crumb.height / 2
        distance = np.hypot(x - np.clip(x, left, right), y - np.clip(y, top, bottom))
        groups[(distance + np.abs(x - (left + right) / 2) / 10).argmin()].append(crumb)
    return [join(group) for group in groups]
