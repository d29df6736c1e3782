"""All the ways to part one line of writing into marks, and the cheapest of them.

The pieces stand in order from left to right, and a mark is a run of them. The cheapest reading
of the first j pieces is the cheapest of the first i, plus a border at i, plus the mark i..j.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from digitpad.base.arrays import Floats
from digitpad.page.cuts import slices
from digitpad.page.lines import without_crumbs, writing_height
from digitpad.page.pieces import Piece, boxes_of, join
from digitpad.reading import costs
from digitpad.reading.verdict import Verdict

# What is not worth asking the model about, in heights of the writing.
WIDEST = 1.8
WIDEST_LOOSE = 1.2  # with a gap in it
NARROWEST_PAIR = 0.8  # anything narrower that is no digit is as likely a letter
WIDEST_SLICED = 1.6
LOWEST_SLICED = 0.55
WIDEST_GAP = 0.35  # inside one mark
DEEPEST_OVERLAP = 0.65  # of two marks
LONGEST_RUN = 14  # borders inside one mark


@dataclass(eq=False)
class Candidate:
    """Some pieces that may be one digit."""

    piece: Piece
    gap: float = 0  # the widest blank band from its top to its bottom
    verdict: Verdict = field(init=False)  # set for many candidates at once

    @cached_property
    def image(self) -> Floats:
        return self.piece.image()


class Path(NamedTuple):
    cost: float
    marks: tuple[Candidate, ...]


class Lattice:
    def __init__(self, pieces: Sequence[Piece]) -> None:
        self.height = writing_height(pieces)
        self._pieces = sorted(without_crumbs(pieces, self.height), key=_middle)
        self._origin = {piece: piece for piece in self._pieces}  # what each was cut from
        self._known: dict[frozenset[Piece], Candidate] = {}
        self._uncut = Path(np.inf, ())
        self._arrange()

    def unjudged(self) -> list[Candidate]:
        return [one for one in self._known.values() if not hasattr(one, "verdict")]

    def best(self) -> Path:
        cheapest = {0: Path(0, ())}
        for (start, end), mark in self._runs.items():
            own = costs.of_mark(mark.piece, mark.verdict, mark.gap, self.height)
            cost = cheapest[start].cost + self._borders[start] + own
            if end not in cheapest or cost < cheapest[end].cost:
                cheapest[end] = Path(cost, (*cheapest[start].marks, mark))
        found = cheapest.get(len(self._pieces), self._uncut)
        return found if found.cost < self._uncut.cost else self._uncut

    def cut_doubtful(self) -> None:
        """Offer cuts through the marks that do not look like one digit."""
        self._uncut = self.best()
        suspects = {
            piece
            for pieces, mark in self._known.items()
            if mark in self._uncut.marks and self._is_suspect(mark)
            for piece in pieces
            if piece.width > NARROWEST_PAIR * self.height
        }
        if not suspects:
            return
        middles: dict[Piece, float] = {}
        for piece in self._pieces:
            parts = slices(piece, self.height) if piece in suspects else [piece]
            # Slices keep the order of their seams, even where one curls around another.
            middles |= zip(parts, sorted(map(_middle, parts)), strict=True)
            del self._origin[piece]
            self._origin |= dict.fromkeys(parts, piece)
        self._pieces = sorted(middles, key=middles.__getitem__)
        self._arrange()

    def _is_suspect(self, mark: Candidate) -> bool:
        if len(self._uncut.marks) == 1 and mark.piece.width < 1.05 * self.height:
            return False
        is_wide = mark.piece.width > 1.1 * self.height
        return mark.verdict.familiarity < (0.99 if is_wide else 0.6)

    def _arrange(self) -> None:
        pieces, height = self._pieces, self.height
        left, top, right, bottom = boxes_of(pieces)
        # At each place, how far the ink before it reaches, and where the ink after it begins.
        reach, onset = np.maximum.accumulate(right), np.minimum.accumulate(left[::-1])[::-1]
        overlaps = [0, *(reach[:-1] - onset[1:]).tolist()]
        self._borders = {
            place: self._border(place, reach[-1] - onset[0]) if place else 0
            for place, overlap in enumerate(overlaps)
            if overlap < DEEPEST_OVERLAP * height
        }
        places, reached = [*self._borders, len(pieces)], {0}
        shares = Counter(self._origin.values())
        self._runs: dict[tuple[int, int], Candidate] = {}
        for index, start in enumerate(places[:-1]):
            for end in places[index + 1 : index + 2 + LONGEST_RUN] if start in reached else ():
                gap = -min([0, *overlaps[start + 1 : end]])
                if gap > WIDEST_GAP * height:
                    break
                run = self._mended(pieces[start:end], shares)
                width = (right[start:end].max() - left[start:end].min()) / height
                if shares.keys() >= set(run):
                    is_smallest = len(run) == 1 or end == places[index + 1]
                    is_plausible = is_smallest or width <= (WIDEST_LOOSE if gap else WIDEST)
                else:
                    tall = (bottom[start:end].max() - top[start:end].min()) / height
                    is_plausible = width <= WIDEST_SLICED and tall >= LOWEST_SLICED and not gap
                if is_plausible:
                    if (key := frozenset(run)) not in self._known:
                        self._known[key] = Candidate(join(run), gap)
                    self._runs[start, end] = self._known[key]
                    reached.add(end)

    def _border(self, place: int, line_width: float) -> float:
        before, after = self._pieces[max(0, place - 3) : place], self._pieces[place : place + 3]
        begun = {self._origin[piece] for piece in before}
        is_cut = any(self._origin[piece] in begun for piece in after)
        return costs.of_border(before, after, is_cut, line_width, self.height)

    def _mended(self, run: Sequence[Piece], shares: Counter[Piece]) -> list[Piece]:
        """All the slices of a piece count as that piece, which has been judged already."""
        origins = [self._origin[piece] for piece in run]
        mended = (
            origin if origins.count(origin) == shares[origin] else piece
            for piece, origin in zip(run, origins, strict=True)
        )
        return list(dict.fromkeys(mended))


def _middle(piece: Piece) -> float:
    return piece.box[0] + piece.width / 2
