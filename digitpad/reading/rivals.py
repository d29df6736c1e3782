"""The rival readings of one written number: which is the best, and how likely is it to be right?"""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from digitpad.base.arrays import DIGITS, Floats
from digitpad.models.confidence import softmax
from digitpad.page.pieces import Box, Piece
from digitpad.reading.lattice import Lattice
from digitpad.reading.scorer import KINDS, POINTS, SPECK, TEXTS, any_digit
from digitpad.reading.search import HOPELESS, Path, Step, border_features, weighed
from digitpad.reading.verdict import Verdict

DAY, YEAR = r"(?:[0-2]?\d|3[01])", r"(?:19|20)\d\d"
# The first of these forms that a text has counts in its favour.
FORMS = {
    "amount": r"[-+]?\d+",
    "thousands": r"\d{1,3}([.,]\d{3})+[.,]?-?",
    "decimal": r"[-+]?(\d+|\d{1,3}([.,]\d{3})+)[.,]\d+",
    "date": rf"{DAY}([-./]){DAY}\1(?:\d\d|{YEAR})|{YEAR}([-./]){DAY}\2{DAY}",
    "fraction": r"\d\d?/\d\d?",
    "time": r"\d\d?(:[0-5]\d)+",
    "dashed": r"\d+([-+]\d+)+",
    "closed": r"\d\d+[.,]?-?",
}
LEAST = math.exp(-HOPELESS)  # no single opinion is trusted to rule a digit out


@dataclass(eq=False)
class Rivals:
    lattice: Lattice
    fits: Floats  # (candidates, classes): the scorer's log-probabilities
    paths: Sequence[Path]
    verdicts: dict[int, Verdict] = field(default_factory=dict)  # the default model's, of the inks

    @cached_property
    def inks(self) -> dict[int, Piece]:
        """Of the candidates that some path takes for a mark."""
        runs = {run for path in self.paths for run, mark in path if mark != SPECK}
        return {run: self.lattice.ink(run) for run in sorted(runs)}

    def box(self) -> Box:
        return Box.around(np.vstack([ink.box.corners for ink in self.inks.values()]))

    @cached_property
    def texts(self) -> list[str]:
        return ["".join(TEXTS[mark] for _, mark in path) for path in self.paths]

    @cached_property
    def features(self) -> list[dict[str, float]]:
        runs = sorted({run for path in self.paths for run, _ in path})
        table = border_features(self.lattice, runs)
        rows = np.transpose(list(table.values())).tolist()
        borders = {
            run: dict(zip(table, row, strict=True)) for run, row in zip(runs, rows, strict=True)
        }
        found = []
        for path, text in zip(self.paths, self.texts, strict=True):
            features: defaultdict[str, float] = defaultdict(float)
            for step in path:
                for name, value in (self._of_step(step) | borders[step.run]).items():
                    features[name] += value
            features["round"] = text.count("00") + text.count("000")
            forms = (name for name, form in FORMS.items() if re.fullmatch(form, text))
            found.append(dict(features) | dict.fromkeys(list(forms)[:1], 1))
        return found

    @cached_property
    def shares(self) -> Floats:
        """The probability of each path, supposing that one of them is right."""
        return softmax(np.array([weighed(features, "search") for features in self.features]))

    @property
    def best(self) -> Path:
        return self.paths[int(self.shares.argmax())]

    def support(self, step: Step) -> Floats:
        """For each class, the share of the paths that read it in the middle of this step's ink."""
        starts, ends = self.lattice.starts, self.lattice.ends
        middle, support = (starts[step.run] + ends[step.run] - 1) // 2, np.zeros(len(TEXTS))
        for path, share in zip(self.paths, self.shares, strict=True):
            support[next(mark for run, mark in path if ends[run] > middle)] += share
        return support

    def evidence(self, unexplained: float) -> dict[str, float]:
        """What the confidence is worked out from."""
        # A point after a number is no rival, nor is a comma for a point: people mean either.
        values = np.array([text.replace(",", ".").rstrip(".") for text in self.texts])
        share = min(float(self.shares[values == values[self.shares.argmax()]].sum()), 1)
        steps = [self._of_step(step) for step in self.best]
        return {
            "base": 1,
            "lead": math.log(share / (1 - share + LEAST)),
            "worst_fit": min(float(self.fits[step]) for step in self.best),
            "worst_opinion": min(one.get("opinion", 0) for one in steps),
            "worst_familiarity": min(one.get("familiarity", 0) for one in steps),
            "length": math.log(len(steps)),
            "cuts": math.sqrt(
                sum(self.lattice.is_cut[self.lattice.starts[run]] for run, _ in self.best)
            ),
            "specks": math.sqrt(sum(mark == SPECK for _, mark in self.best)),
            "pixels": not self.lattice.pieces[0].strokes,
            "unexplained": math.sqrt(unexplained),
        }

    def confidence(self, unexplained: float) -> float:
        return (1 + math.tanh(weighed(self.evidence(unexplained), "confidence") / 2)) / 2

    def _of_step(self, step: Step) -> dict[str, float]:
        if step.mark >= DIGITS:
            loose = {
                "loose_point": float(self.lattice.room[step.run]) * (TEXTS[step.mark] in POINTS)
            }
            faint = (step.mark == SPECK) * (1 - float(self.lattice.chances[step.run]))
            return {
                KINDS[step.mark]: 1,
                "other_fit": float(self.fits[step]),
                "faint_speck": faint,
            } | loose
        verdict = self.verdicts[step.run]
        return {
            "digit": 1,
            # Any straight stroke of a letter or of another digit would pass for a 1.
            "touching_one": (step.mark == 1) * int(self.lattice.touches[step.run]),
            "digit_fit": float(self.fits[step]),
            "any_digit": float(any_digit(self.fits[step.run])),
            "opinion": math.log(verdict.probabilities[step.mark] + LEAST),
            "familiarity": math.log(verdict.familiarity + LEAST),
        }
