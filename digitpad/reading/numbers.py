"""Read lines of digits and signs.

The work goes in rounds, each for many lines at once: the scorer sees runs of whole pieces, then
cuts through the pieces that it doubts, and then the default model sees what is still in doubt.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import compress
from typing import TypeAlias

import numpy as np

from digitpad.base.arrays import DIGITS, Floats
from digitpad.base.parallel import BLOCK, chunks
from digitpad.base.progress import track
from digitpad.models.confidence import softmax
from digitpad.page.pieces import Doubts, Piece
from digitpad.page.strip import Strip
from digitpad.reading.lattice import Lattice
from digitpad.reading.result import UNKNOWN, Mark, Number, with_familiarity
from digitpad.reading.rivals import DOUBT, LEAST, Rivals
from digitpad.reading.scorer import OTHER, POINTS, SIGNS, SPECK, TEXTS, any_digit, shipped_scorer
from digitpad.reading.search import Line, Path, Step, rival_paths
from digitpad.reading.spacing import words_of
from digitpad.reading.verdict import Verdict

Judge: TypeAlias = Callable[[Sequence[Piece]], list[Verdict]]

TRACE = 0.1  # what is less likely than this to be digits is none
STRETCH = 24  # marks of a number that are searched together


def scored(rows: Sequence[Sequence[Piece]]) -> list[Line]:
    lines = []
    for some in _blocks(rows):
        found = _scored([Lattice(pieces, Strip(pieces)) for pieces in rows[some]])
        cuts = {line: pieces for line in found if (pieces := _doubted(line))}
        again = _scored([Lattice(one.lattice.pieces, one.lattice.strip, cuts[one]) for one in cuts])
        # Cuts that bring out no digits would only shred a bar or a scribble.
        better = {a: b for a, b in zip(cuts, again, strict=True) if digit_share([b]) > TRACE}
        lines += [better.get(line, line) for line in found]
    return lines


def _blocks(rows: Sequence[Sequence[Piece]]) -> Iterator[slice]:
    """Enough lines at a time for the machines to be quick, and few enough to show progress."""
    size = BLOCK * len(rows) // max(sum(map(len, rows)), 1)
    return track(chunks(len(rows), size + 1), "Reading")


def _scored(lattices: Sequence[Lattice]) -> list[Line]:
    return list(map(Line, lattices, *shipped_scorer().score(lattices))) if lattices else []


def lone_fits(ink: Piece) -> Floats:
    """The scorer's log-probabilities for all of this ink as one mark."""
    (fits,), _ = shipped_scorer().score([Lattice([ink], Strip([ink]))])
    return fits[0]


def _doubted(line: Line) -> set[Piece]:
    """Those that may be no whole marks, and are to be offered cuts."""
    runs = [run for run, _ in line.path]
    is_doubted = np.exp(line.fits[runs, :OTHER]).sum(axis=1) < 1 - DOUBT
    return {piece for run in compress(runs, is_doubted) for piece in line.lattice.cuttable(run)}


def digit_share(lines: Sequence[Line]) -> float:
    """How much of the ink, but for points, is likely to be digits."""
    digits = total = 0.0
    for line in lines:
        runs = [run for run, mark in line.path if TEXTS[mark] not in POINTS]
        ink = line.lattice.amounts[runs]
        digits += ink @ np.exp(line.fits[runs, :DIGITS]).max(axis=1)
        total += ink.sum()
    return float(digits / total) if total else 0.0


def numbers_in(
    lines: Sequence[Line], doubts: Sequence[Doubts], judge: Judge, is_taught: bool
) -> list[list[Number]]:
    """The numbers of each line. `doubts` are those of its page."""
    found = []
    for some in _blocks([line.lattice.pieces for line in lines]):
        words = [_words(line) for line in lines[some]]
        stretches = [one for line in words for rivals, _ in line for one in rivals]
        add_verdicts(stretches, judge, is_taught)
        found += [
            [_number(rivals, certainty, page) for rivals, certainty in line]
            for line, page in zip(words, doubts[some], strict=True)
        ]
    # Points that belong to nothing are specks.
    return [[number for number in line if number.text.strip("".join(POINTS))] for line in found]


def _words(line: Line) -> list[tuple[list[Rivals], float]]:
    """The best path is parted at its spaces. For each part, its rivals and its certainty."""
    runs, marks = zip(*line.path, strict=True)
    words = words_of(line.lattice, runs, [TEXTS[mark] for mark in marks])
    return [(_rivals(line, line.path[span]), certainty) for span, certainty in words]


def _rivals(line: Line, word: Path) -> list[Rivals]:
    """A very long number is searched a stretch at a time, which keeps the time linear."""
    stretches = (word[first : first + STRETCH] for first in range(0, len(word), STRETCH))
    return [Rivals(line, rival_paths(line.lattice, line.scores, steps)) for steps in stretches]


def add_verdicts(stretches: Sequence[Rivals], judge: Judge, is_taught: bool = False) -> None:
    """A judge that was taught may overrule any mark, and a lone mark always needs the gate."""
    waiting = [
        (rivals, run)
        for rivals in stretches
        for run in (rivals.runs if is_taught or len(rivals.texts[0]) == 1 else rivals.doubted())
    ]
    verdicts = judge([rivals.line.lattice.ink(run) for rivals, run in waiting])
    for (rivals, run), verdict in zip(waiting, verdicts, strict=True):
        rivals.verdicts[run] = verdict


def _number(stretches: Sequence[Rivals], certainty: float, doubts: Doubts) -> Number:
    steps = [(rivals, step) for rivals in stretches for step in rivals.best if step.mark != SPECK]
    marks = [_mark(rivals, step, len(steps) == 1) for rivals, step in steps]
    if 2 * sum(mark.text == UNKNOWN for mark in marks) > len(marks):
        marks = [mark.as_unknown() for mark in marks]  # among letters, an l or an o is one too
    confidence = math.prod(one.confidence(doubts.near(one.box())) for one in stretches if one.runs)
    if any(mark.verdict.taught for mark in marks):
        confidence = max(confidence, math.prod(mark.confidence for mark in marks))
    if len(marks) == 1 or any(mark.text == UNKNOWN for mark in marks):
        return Number(marks, certainty * min(confidence, *(mark.confidence for mark in marks)))
    return Number([mark.at_least(confidence) for mark in marks], certainty * confidence)


def _mark(rivals: Rivals, step: Step, is_alone: bool) -> Mark:
    verdict, support = rivals.verdict(step.run), rivals.support(step)
    mark = Mark.of(rivals.line.lattice.ink(step.run), verdict)
    if TEXTS[step.mark] in tuple(SIGNS):
        return replace(mark, text=TEXTS[step.mark], is_sign=True, support=support[step.mark])
    if verdict.taught and verdict.is_known:
        return mark
    likely = math.exp(any_digit(rivals.line.fits[step.run]))
    if step.mark >= DIGITS or max(likely, verdict.familiarity) < TRACE:
        return mark.as_unknown()
    # With no line around it, the scorer knows no more of what a mark is than the gate does.
    familiarity = max(verdict.familiarity, 0 if is_alone else likely**2)
    agreed = _with_shares(verdict, support[:DIGITS], step.mark)
    return replace(
        mark,
        verdict=with_familiarity(agreed, familiarity),
        text=TEXTS[step.mark],
        support=support[:DIGITS].sum(),
    )


def with_second_opinion(ink: Piece, verdict: Verdict) -> Verdict:
    """Of a lone digit. The scorer errs on other marks than the model, so in doubt both count."""
    if verdict.probabilities.max() > 1 - DOUBT or verdict.untaught:
        return verdict
    shares = np.sqrt((verdict.probabilities + LEAST) * softmax(lone_fits(ink)[:DIGITS]))
    return _with_shares(verdict, shares, int(shares.argmax()))


def _with_shares(verdict: Verdict, shares: Floats, best: int) -> Verdict:
    """The model's own probabilities only order the digits that have no share."""
    shares = shares / shares.sum() + LEAST * verdict.probabilities
    second = int(np.where(np.arange(DIGITS) == best, -1, shares).argmax())
    return replace(verdict, best=best, second=second, probabilities=shares / shares.sum())
