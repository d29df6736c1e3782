"""What was read, and where."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from typing import Any, TypeAlias

import numpy as np

from digitpad.base import notebook
from digitpad.base.arrays import Floats
from digitpad.ink.strokes import Stroke
from digitpad.models.registry import DEFAULT_METHOD, shipped_model
from digitpad.page.pieces import Box, Piece
from digitpad.reading.verdict import KNOWN, SURE, Verdict, judge_inks

Rectangle: TypeAlias = tuple[float, float, float, float]  # x, y, width and height

UNKNOWN = "?"
SURE_NUMBER = 0.9  # the least confidence of a sure number, unless it is a single mark
DECIMALS = 6


@dataclass(frozen=True, eq=False)
class Mark:
    """One digit or sign, or something else that was written where one could be."""

    ink: Piece = field(repr=False)  # on the page as it was turned to be read
    verdict: Verdict  # the model's, which for a sign means nothing
    text: str  # the label, a sign, or "?"
    is_sign: bool = False
    support: float = 1  # the probability that it is that sign, or else that it is a digit at all
    least: float = 0  # its confidence is no lower than this
    line: int = 0  # from 0 at the top
    turn: int = 0  # that of its reading

    @classmethod
    def of(cls, ink: Piece, verdict: Verdict) -> "Mark":
        return cls(ink, verdict, verdict.label)

    def as_unknown(self) -> "Mark":
        verdict = with_familiarity(self.verdict, min(self.verdict.familiarity, KNOWN / 2))
        return replace(self, verdict=verdict, text=UNKNOWN, is_sign=False, least=0)

    def at_least(self, confidence: float) -> "Mark":
        """A mark is right whenever its whole number is."""
        verdict = with_familiarity(self.verdict, max(self.verdict.familiarity, confidence))
        return replace(self, verdict=verdict, least=confidence)

    @property
    def box(self) -> Rectangle:
        """In the source, however that was turned to be read."""
        return _rectangle(self.ink.box.turned(-self.turn))

    @property
    def image(self) -> Floats:
        """Upright, and fitted to 28×28."""
        return self.ink.image

    @property
    def strokes(self) -> list[Stroke]:
        """Upright; empty for a mark in a picture."""
        return list(self.ink.strokes)

    @property
    def label(self) -> str:
        return self.text if self.is_sign else self.verdict.label

    @property
    def digit(self) -> int | None:
        return None if self.is_sign else self.verdict.digit

    @property
    def confidence(self) -> float:
        own = float(self.support) * (1 if self.is_sign else self.verdict.confidence)
        return max(own, self.least)

    @property
    def sure(self) -> bool:
        return self.confidence >= SURE

    @property
    def doubt(self) -> str:
        """Why it is not sure, in words; empty if it is."""
        if self.sure:
            return ""
        return ("" if self.is_sign else self.verdict.doubt) or f"not sure: perhaps no {self.text}"

    @property
    def scores(self) -> Floats:
        return _with_scores([self])[0].verdict.scores

    def to_json(self) -> dict[str, Any]:
        scores = _with_scores([self])[0].verdict.listed_scores()
        return {
            "digit": self.digit,
            "label": self.label,
            "confidence": round(self.confidence, DECIMALS),
            "sure": self.sure,
            "box": list(self.box),
            "scores": [one and round(one, DECIMALS) for one in scores],
            "runner_up": self.verdict.runner_up,
            "is_digit": bool(self.verdict.is_known),
            "line": self.line,
        }


@dataclass(frozen=True, eq=False)
class Number:
    """What stands between two spaces."""

    marks: list[Mark]  # from left to right, with the signs
    confidence: float  # that all of it is right

    @property
    def text(self) -> str:
        return "".join(mark.text for mark in self.marks)

    @property
    def sure(self) -> bool:
        least = SURE_NUMBER if len(self.marks) > 1 else SURE
        return bool(self.confidence >= least) and not all(mark.is_sign for mark in self.marks)

    def doubts(self) -> list[str]:
        """Why it is not sure, in words."""
        if self.sure:
            return []
        places = [f"mark {place + 1}, " * (len(self.marks) > 1) for place in range(len(self.marks))]
        own = [place + m.doubt for place, m in zip(places, self.marks, strict=True) if m.doubt]
        return own or ["not sure"]

    @property
    def line(self) -> int:
        return self.marks[0].line

    @property
    def upright_box(self) -> Box:
        """On the page as it was turned to be read."""
        return Box.around(np.vstack([mark.ink.box.corners for mark in self.marks]))

    @property
    def box(self) -> Rectangle:
        """In the source, however that was turned to be read."""
        return _rectangle(self.upright_box.turned(-self.marks[0].turn))

    def to_json(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "confidence": round(self.confidence, DECIMALS),
            "sure": self.sure,
            "box": list(self.box),
            "line": self.line,
        }


@dataclass(frozen=True, eq=False)
class Reading:
    """Everything in one picture or drawing."""

    source: str
    numbers: list[Number]  # line by line, from left to right
    turn: int = 0  # the quarter turns clockwise that set the writing upright
    page: int = 1  # or row, in a table of images
    pages: int = 1  # how many the source has

    @cached_property
    def digits(self) -> list[Mark]:
        """Every mark but the signs."""
        return [mark for number in self.numbers for mark in number.marks if not mark.is_sign]

    @property
    def lines(self) -> list[list[Number]]:
        return [list(line) for _, line in groupby(self.numbers, key=lambda number: number.line)]

    @property
    def text(self) -> str:
        """A line for each written line, with one space between its numbers."""
        return "\n".join(" ".join(number.text for number in line) for line in self.lines)

    @property
    def sure(self) -> bool:
        """Whether every number is. A blank page is not: faint writing may have been missed."""
        return bool(self.numbers) and all(number.sure for number in self.numbers)

    def _repr_html_(self) -> str:
        def row(number: Number) -> list[object]:
            marks = notebook.gallery(
                (notebook.picture(one.image), one.text) for one in number.marks
            )
            return [number.text, marks, f"{number.confidence:.1%}", "; ".join(number.doubts())]

        title = self.source + f", page {self.page} of {self.pages}" * (self.pages > 1)
        header = ["number", "marks", "confidence", "doubts"]
        table = notebook.table(header, map(row, self.numbers), len(self.numbers))
        return notebook.section(title, table if self.numbers else "(no ink)")

    def to_json(self) -> dict[str, Any]:
        return {
            "source": self.source,
            "page": self.page,
            "text": self.text,
            "numbers": [number.to_json() for number in self.numbers],
            "digits": [mark.to_json() for mark in _with_scores(self.digits)],
        }


def with_familiarity(verdict: Verdict, familiarity: float) -> Verdict:
    """As if the gate had said so."""
    trust = 1 if familiarity >= KNOWN else familiarity
    return replace(verdict, familiarity=familiarity, trust=trust)


def _with_scores(marks: Sequence[Mark]) -> list[Mark]:
    """The default model is not asked about a plain mark in a number until its scores are wanted."""
    if not (unasked := [mark for mark in marks if not mark.verdict.scores.size]):
        return list(marks)
    verdicts = judge_inks(shipped_model(DEFAULT_METHOD), None, [mark.ink for mark in unasked])
    scored = {
        mark: replace(mark, verdict=replace(mark.verdict, scores=verdict.scores))
        for mark, verdict in zip(unasked, verdicts, strict=True)
    }
    return [scored.get(mark, mark) for mark in marks]


def _rectangle(box: Box) -> Rectangle:
    """Whole numbers for a picture, so that they can index its pixels."""
    width, height = np.ptp(box.corners, axis=0).round(2 * DECIMALS).tolist()
    return box.left, box.top, width, height
