"""Every figure of merit, from a confusion matrix."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from digitpad.base.arrays import DIGITS, Floats, Integers
from digitpad.explain.charts import Heatmap, Table

Z_95 = 1.959963984540054
RATES = ("precision", "recall", "f1")


def _ratio(part: Any, whole: Any) -> Floats:
    """0 where there is nothing to divide by, as scikit-learn has it."""
    return part / np.where(whole > 0, whole, 1)


@dataclass(frozen=True)
class Confusion:
    counts: Integers  # [true digit, answer]

    @classmethod
    def of(cls, labels: Integers, answers: Integers) -> "Confusion":
        cells = np.bincount(labels.astype(np.intp) * DIGITS + answers, minlength=DIGITS**2)
        return cls(cells.reshape(DIGITS, DIGITS))

    @property
    def total(self) -> int:
        return int(self.counts.sum())

    @property
    def errors(self) -> int:
        return self.total - int(self.counts.trace())

    @property
    def accuracy(self) -> float:
        return (self.total - self.errors) / self.total

    @property
    def support(self) -> Integers:
        """How many images each digit has."""
        return self.counts.sum(axis=1)

    @property
    def digits(self) -> list[int]:
        """Those that occur, as a label or as an answer."""
        return np.flatnonzero(self.support + self.counts.sum(axis=0)).tolist()

    @property
    def errors_per_digit(self) -> Integers:
        return self.support - self.counts.diagonal()

    @property
    def precision(self) -> Floats:
        return _ratio(self.counts.diagonal(), self.counts.sum(axis=0))

    @property
    def recall(self) -> Floats:
        """Also known as each digit's accuracy."""
        return _ratio(self.counts.diagonal(), self.support)

    @property
    def f1(self) -> Floats:
        return _ratio(2 * self.precision * self.recall, self.precision + self.recall)

    def macro(self) -> dict[str, float]:
        return {rate: float(getattr(self, rate)[self.digits].mean()) for rate in RATES}

    def error_interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the error rate, which holds even for few errors."""
        n, p = self.total, self.errors / self.total
        middle = (p + Z_95**2 / (2 * n)) / (1 + Z_95**2 / n)
        half = Z_95 * (p * (1 - p) / n + Z_95**2 / (4 * n * n)) ** 0.5 / (1 + Z_95**2 / n)
        return max(middle - half, 0.0), min(middle + half, 1.0)

    def per_digit(self) -> list[dict[str, Any]]:
        return [
            {
                "digit": digit,
                "count": int(self.support[digit]),
                "errors": int(self.errors_per_digit[digit]),
                **{rate: float(getattr(self, rate)[digit]) for rate in RATES},
            }
            for digit in range(DIGITS)
        ]

    def table(self) -> Table:
        rows = [list(row.values()) for row in self.per_digit() if row["digit"] in self.digits]
        macro = ["macro", self.total, self.errors, *self.macro().values()]
        return [["digit", "images", "errors", "precision", "recall", "F1"], *rows, macro]

    def heatmap(self, title: str = "Confusion matrix") -> Heatmap:
        # The diagonal would drown the errors, and they are what there is to see.
        wrong = self.counts * (1 - np.eye(DIGITS))
        strength = np.sqrt(wrong / max(wrong.max(), 1))
        return Heatmap(title, "read as", "true digit", self.counts, strength)
