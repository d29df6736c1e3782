"""The rival readings of one written number: which is the best, and how likely is it to be right?"""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress

import numpy as np

from digitpad.base.arrays import DIGITS, Array, Floats, Integers, largest
from digitpad.base.labels import DIGIT_NAMES
from digitpad.models.confidence import softmax
from digitpad.page.pieces import Box
from digitpad.reading.scorer import SIGNS, SPECK, TEXTS, any_digit
from digitpad.reading.search import Line, Path, Step, weighed
from digitpad.reading.verdict import Verdict

DAY, YEAR = r"(?:[0-2]?\d|3[01])", r"(?:19|20)\d\d"
# Each of these forms that a text has counts for or against it.
FORMS = {
    "amount": r"[-+]?\d+",
    "thousands": r"\d{1,3}([.,]\d{3})+[.,]?-?",
    "decimal": r"[-+]?(\d+|\d{1,3}([.,]\d{3})+)[.,]\d+",
    "date": rf"{DAY}([-./]){DAY}\1(?:\d\d|{YEAR})|{YEAR}([-./]){DAY}\2{DAY}",
    "fraction": rf"{DAY}/{DAY}",
    "time": r"\d\d?(:[0-5]\d)+",
    "dashed": r"\d+([-+]\d+)+",
    "phone": r"\d+(-\d{3,})+",
    "closed": r"\d\d+[.,]?-?",
    "leading_zero": r"0\d.*",
}
PATTERNS = {name: re.compile(form) for name, form in FORMS.items()}
LEAST = 1.2e-4  # no single opinion is trusted to rule a digit out
DOUBT = 0.03  # with less doubt than this, a mark gets no closer look
WORTH_ASKING = 0.1  # in a number, the default model hardly ever changes a mark in less doubt
NO_SIGNS = str.maketrans("", "", SIGNS)
UNASKED = np.zeros(0)  # in place of the default model's scores
UNUSED = len(TEXTS)  # the mark of a candidate that is not on a path


@dataclass(eq=False)
class Rivals:
    line: Line
    paths: Sequence[Path]
    verdicts: dict[int, Verdict] = field(default_factory=dict)  # the default model's, where asked

    @cached_property
    def runs(self) -> list[int]:
        """The candidates that some path takes for a mark."""
        return sorted({run for path in self.paths for run, mark in path if mark != SPECK})

    def doubted(self) -> list[int]:
        """The candidates that may be digits, but of which the scorer and the form leave doubt."""
        shares, fits = softmax(self._scores), np.exp(self.line.fits[self.runs, :DIGITS])
        is_read_as = self._marks[:, :, None] == np.arange(DIGITS)
        support = np.tensordot(shares, is_read_as, 1)
        is_plain = (support * fits).max(axis=1, initial=0) > 1 - WORTH_ASKING
        return list(compress(self.runs, ~is_plain & (support.sum(axis=1) > WORTH_ASKING)))

    def verdict(self, run: int) -> Verdict:
        """The default model's, or else the scorer's."""
        if run in self.verdicts:
            return self.verdicts[run]
        shares, chance = (one[self.runs.index(run)] for one in self._own_opinions)
        first, second = largest(shares, 2).tolist()
        return Verdict(DIGIT_NAMES, first, second, shares, UNASKED, float(chance), 1, False)

    def box(self) -> Box:
        inks = map(self.line.lattice.ink, (run for run, _ in self.best))
        return Box.around(np.reshape([ink.box for ink in inks], (-1, 2)))

    @cached_property
    def texts(self) -> list[str]:
        return ["".join(TEXTS[mark] for _, mark in path) for path in self.paths]

    @cached_property
    def features(self) -> dict[str, Array]:
        """What speaks for each path, beyond its steps, before the default model is asked."""
        is_digit = self._marks < DIGITS
        # People keep to their shapes, so marks that look alike tend to be the same digit.
        looks = self.line.looks[self.runs]
        likeness = np.maximum(looks @ looks.T, 0) * is_digit[:, :, None] * is_digit[:, None]
        is_same = self._marks[:, :, None] == self._marks[:, None]
        is_twin = is_same & is_digit[:, None] & ~np.eye(len(looks), dtype=bool)
        # Digits stand on one line, which a slash or a comma does not.
        feet = self.line.lattice.feet[self.runs]
        level = is_digit @ feet / np.maximum(is_digit.sum(axis=1), 1)
        return {
            "twins": is_twin.any(axis=2).sum(axis=1),
            "like_twin": (likeness * is_twin).max(axis=2, initial=0).sum(axis=1),
            "like_other": ((likeness * ~is_same).max(axis=2, initial=0) ** 2).sum(axis=1),
            "off_the_line": (np.abs(feet - level[:, None]) * is_digit).sum(axis=1),
            "round": np.array([text.count("00") + text.count("000") for text in self.texts]),
            **{
                name: np.array([bool(form.fullmatch(text)) for text in self.texts])
                for name, form in PATTERNS.items()
            },
        }

    @property
    def opinions(self) -> dict[str, Array]:
        """What speaks for each path after that."""
        model, gate = self._opinions
        return {"opinion": model.sum(axis=1), "familiarity": gate.sum(axis=1)}

    @cached_property
    def shares(self) -> Floats:
        """The probability of each path, supposing that one of them is right."""
        return softmax(self._scores + weighed(self.opinions, "search"))

    @cached_property
    def best(self) -> Path:
        return self.paths[int(self.shares.argmax())]

    def support(self, step: Step) -> Floats:
        """For each class, the share of the paths that read it in the middle of this step's ink."""
        starts, ends = self.line.lattice.starts, self.line.lattice.ends
        middle = (starts[step.run] + ends[step.run] - 1) // 2
        beyond = int(ends.searchsorted(middle, "right"))  # the first candidate to end after it
        marks = [next(mark for run, mark in path if run >= beyond) for path in self.paths]
        return np.bincount(marks, self.shares, len(TEXTS)).astype(float)

    def evidence(self, unexplained: float) -> dict[str, float]:
        """What the confidence is worked out from."""
        lattice, best = self.line.lattice, int(self.shares.argmax())
        digit_fits = [self.line.fits[step] for step in self.best if step.mark < DIGITS]
        return {
            "base": 1,
            # A point after a number is no rival, nor is a comma for a point: people mean either.
            "lead": self._lead([text.replace(",", ".").rstrip(".") for text in self.texts]),
            "lead_of_digits": self._lead([text.translate(NO_SIGNS) for text in self.texts]),
            "worst_fit": float(min(digit_fits, default=0)),
            "worst_familiarity": float(self._opinions[1][best].min()),
            "length": math.log(len(self.best)),
            "cuts": math.sqrt(sum(lattice.is_cut[lattice.starts[run]] for run, _ in self.best)),
            "specks": math.sqrt(sum(mark == SPECK for _, mark in self.best)),
            "pixels": not lattice.pieces[0].strokes,
            "unexplained": math.tanh(unexplained),
        }

    def confidence(self, unexplained: float) -> float:
        return (1 + math.tanh(weighed(self.evidence(unexplained), "confidence") / 2)) / 2

    def _lead(self, values: list[str]) -> float:
        """The log-odds of the best path's value, given one for each path."""
        best = values[self.shares.argmax()]
        share = min(sum(compress(self.shares.tolist(), map(best.__eq__, values))), 1)
        return math.log(share / (1 - share + LEAST))

    @cached_property
    def _scores(self) -> Floats:
        if len(self.paths) == 1:
            return np.zeros(1)
        steps = [sum(self.line.scores[step] for step in path) for path in self.paths]
        return np.array(steps, float) + weighed(self.features, "search")

    @cached_property
    def _marks(self) -> Integers:
        """(paths, runs): what each path reads each candidate as."""
        rows = [[marks.get(run, UNUSED) for run in self.runs] for marks in map(dict, self.paths)]
        return np.array(rows, int)

    @cached_property
    def _own_opinions(self) -> tuple[Floats, Floats]:
        """The scorer's (runs, 10) shares of the digits, and its (runs,) chances of any digit."""
        fits = self.line.fits[self.runs, :DIGITS]
        return softmax(fits), np.exp(any_digit(fits))

    @cached_property
    def _opinions(self) -> tuple[Floats, Floats]:
        """(paths, runs): the logarithms of what the default model and the gate make of digits."""
        shares, chances = self._own_opinions
        opinions = np.ones((2, len(self.runs), UNUSED + 1))
        opinions[0, :, :DIGITS], opinions[1, :, :DIGITS] = shares, chances[:, None]
        for run, verdict in self.verdicts.items():
            opinions[0, self.runs.index(run), :DIGITS] = verdict.probabilities
            opinions[1, self.runs.index(run), :DIGITS] = verdict.familiarity
        model, gate = np.log(opinions[:, np.arange(len(self.runs)), self._marks] + LEAST)
        return model, gate
