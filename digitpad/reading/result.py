"""What was read, and where."""

from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from digitpad.base.arrays import Floats
from digitpad.ink.strokes import Stroke
from digitpad.reading.verdict import Verdict


@dataclass(frozen=True, eq=False)
class Mark:
    """One digit, or something written where a digit could be."""

    box: tuple[float, float, float, float]  # x, y, width and height in the upright source
    line: int  # from 0 at the top
    image: Floats = field(repr=False)  # fitted to 28×28
    strokes: list[Stroke] = field(repr=False)  # empty for a mark in a picture
    verdict: Verdict

    @property
    def label(self) -> str:
        return self.verdict.label

    @property
    def digit(self) -> int | None:
        return self.verdict.digit

    @property
    def confidence(self) -> float:
        return self.verdict.confidence

    @property
    def sure(self) -> bool:
        return self.verdict.sure

    @property
    def scores(self) -> Floats:
        return self.verdict.scores

    def to_json(self) -> dict[str, Any]:
        return {
            "digit": self.digit,
            "label": self.label,
            "confidence": round(self.confidence, 6),
            "sure": bool(self.sure),
            "box": list(self.box),
            "scores": [s and round(s, 6) for s in self.verdict.listed_scores()],
            "runner_up": self.verdict.runner_up,
            "is_digit": bool(self.verdict.is_known),
            "line": self.line,
        }


@dataclass(frozen=True, eq=False)
class Reading:
    """Everything in one picture or drawing."""

    source: str
    digits: list[Mark]  # line by line, from left to right

    @property
    def text(self) -> str:
        """The best guess for every mark, with one line for each written line."""
        lines = groupby(self.digits, key=lambda mark: mark.line)
        return "\n".join("".join(mark.label for mark in marks) for _, marks in lines)

    def to_json(self) -> dict[str, Any]:
        digits = [mark.to_json() for mark in self.digits]
        return {"source": self.source, "text": self.text, "digits": digits}
