"""Read lines of digits and signs.

The work goes in rounds, each for all the lines at once: the scorer sees runs of whole pieces, then
cuts through the pieces that it doubts, and then the default model sees what is left in the running.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np

from digitpad.base.arrays import DIGITS, Floats
from digitpad.page.pieces import Doubts, Piece
from digitpad.page.strip import Strip
from digitpad.reading.lattice import Lattice
from digitpad.reading.result import UNKNOWN, Mark, Number, with_familiarity
from digitpad.reading.rivals import LEAST, Rivals
from digitpad.reading.scorer import OTHER, POINTS, SIGNS, SPECK, TEXTS, shipped_scorer
from digitpad.reading.search import Path, Step, best_path, rival_paths, step_scores
from digitpad.reading.spacing import words_of
from digitpad.reading.verdict import Verdict

Judge: TypeAlias = Callable[[Sequence[Piece]], list[Verdict]]

WHOLE = 0.98  # a mark that is less likely than this to be a whole one is offered cuts
STRETCH = 24  # marks of a number that are searched together


@dataclass(eq=False)
class Line:
    """A line as the scorer sees it."""

    lattice: Lattice
    fits: Floats  # (candidates, classes) log-probabilities

    def __post_init__(self) -> None:
        self.scores = step_scores(self.lattice, self.fits)
        self.path = best_path(self.lattice, self.scores)

    def doubted(self) -> set[Piece]:
        runs = [run for run, _ in self.path if np.exp(self.fits[run, :OTHER]).sum() < WHOLE]
        return {piece for run in runs for piece in self.lattice.cuttable(run)}

    def words(self) -> list[tuple[Path, float]]:
        """The best path, parted at its spaces."""
        runs, marks = zip(*self.path, strict=True)
        words = words_of(self.lattice, runs, [TEXTS[mark] for mark in marks])
        return [(self.path[span], certainty) for span, certainty in words]

    def rivals(self, word: Path) -> list[Rivals]:
        """A very long number is searched a stretch at a time, which keeps the time linear."""
        stretches = (word[first : first + STRETCH] for first in range(0, len(word), STRETCH))
        paths = (rival_paths(self.lattice, self.scores, steps) for steps in stretches)
        return [Rivals(self.lattice, self.fits, rivals) for rivals in paths]

    def digits(self) -> int:
        return sum(mark < DIGITS for _, mark in self.path)

    def digit_ink(self) -> tuple[float, float]:
        """How much of the ink is likely to be digits, and how much there is, but for signs."""
        runs = [run for run, mark in self.path if TEXTS[mark] not in POINTS]
        ink = np.array([self.lattice.amount(run) for run in runs])
        return float(ink @ np.exp(self.fits[runs, :DIGITS]).max(axis=1)), float(ink.sum())


def scored(lines: Sequence[Sequence[Piece]]) -> list[Line]:
    found = _scored([Lattice(pieces, Strip(pieces)) for pieces in lines])
    cuts = {line: pieces for line in found if (pieces := line.doubted())}
    again = _scored([Lattice(line.lattice.pieces, line.lattice.strip, cuts[line]) for line in cuts])
    better = dict(zip(cuts, again, strict=True))
    return [better.get(line, line) for line in found]


def _scored(lattices: Sequence[Lattice]) -> list[Line]:
    return list(map(Line, lattices, shipped_scorer().score(lattices) if lattices else []))


def digit_share(lines: Sequence[Line]) -> float:
    """How much of the ink is likely to be digits."""
    digits, ink = np.sum([(0, 0), *(line.digit_ink() for line in lines)], axis=0)
    return float(digits / ink) if ink else 0.0


def numbers_in(lines: Sequence[Line], doubts: Sequence[Doubts], judge: Judge) -> list[list[Number]]:
    """The numbers of each line. `doubts` are those of its page."""
    words = [[(line.rivals(path), certainty) for path, certainty in line.words()] for line in lines]
    add_verdicts([one for line in words for rivals, _ in line for one in rivals], judge)
    found = [
        [_number(rivals, certainty, page) for rivals, certainty in line]
        for line, page in zip(words, doubts, strict=True)
    ]
    # Points that belong to nothing are specks.
    return [[number for number in line if number.text.strip("".join(POINTS))] for line in found]


def add_verdicts(stretches: Sequence[Rivals], judge: Judge) -> None:
    waiting = [(rivals, run) for rivals in stretches for run in rivals.inks]
    verdicts = judge([rivals.inks[run] for rivals, run in waiting])
    for (rivals, run), verdict in zip(waiting, verdicts, strict=True):
        rivals.verdicts[run] = verdict


def _number(stretches: Sequence[Rivals], certainty: float, doubts: Doubts) -> Number:
    steps = [(rivals, step) for rivals in stretches for step in rivals.best if step.mark != SPECK]
    marks = [_mark(rivals, step, len(steps) == 1) for rivals, step in steps]
    if 2 * sum(mark.text == UNKNOWN for mark in marks) > len(marks):
        marks = [mark.as_unknown() for mark in marks]  # among letters, an l or an o is one too
    confidence = math.prod(one.confidence(doubts.near(one.box())) for one in stretches if one.inks)
    if any(mark.verdict.taught for mark in marks):
        confidence = max(confidence, math.prod(mark.confidence for mark in marks))
    if len(marks) == 1 or any(mark.text == UNKNOWN for mark in marks):
        return Number(marks, certainty * min(confidence, *(mark.confidence for mark in marks)))
    return Number([mark.at_least(confidence) for mark in marks], certainty * confidence)


def _mark(rivals: Rivals, step: Step, is_alone: bool) -> Mark:
    verdict, support = rivals.verdicts[step.run], rivals.support(step)
    mark = Mark.of(rivals.inks[step.run], verdict)
    if TEXTS[step.mark] in tuple(SIGNS):
        return replace(mark, text=TEXTS[step.mark], is_sign=True, support=support[step.mark])
    if verdict.taught and verdict.is_known:
        return mark
    if step.mark >= DIGITS:
        return mark.as_unknown()
    # With no line around it, the scorer knows no more of what a mark is than the gate does.
    likely = 0 if is_alone else float(np.exp(rivals.fits[step.run, :DIGITS]).sum())
    familiarity = max(verdict.familiarity, likely**2)
    agreed = _with_shares(verdict, support[:DIGITS], step.mark)
    return replace(
        mark,
        verdict=with_familiarity(agreed, familiarity),
        text=TEXTS[step.mark],
        support=support[:DIGITS].sum(),
    )


def _with_shares(verdict: Verdict, shares: Floats, best: int) -> Verdict:
    """The model's own probabilities only order the digits that have no share."""
    shares = shares / shares.sum() + LEAST * verdict.probabilities
    second = int(np.where(np.arange(DIGITS) == best, -1, shares).argmax())
    return replace(verdict, best=best, second=second, probabilities=shares / shares.sum())
