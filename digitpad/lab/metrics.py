"""Every figure of merit, from a confusion matrix."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from digitpad.base.arrays import Floats, Integers, largest
from digitpad.base.labels import as_digit
from digitpad.explain.charts import MOST_CLASSES, Heatmap, Table

Z_95 = 1.959963984540054
RATES = ("precision", "recall", "f1")


def _ratio(part: Any, whole: Any) -> Floats:
    """0 where there is nothing to divide by, as scikit-learn has it."""
    return part / np.where(whole > 0, whole, 1)


@dataclass(frozen=True)
class Confusion:
    names: Sequence[str]
    labels: Integers  # for each image, the index of its class
    answers: Integers  # and of the class that it was read as

    @cached_property
    def support(self) -> Integers:
        """How many images each class has."""
        return np.bincount(self.labels, minlength=len(self.names))

    @cached_property
    def answered(self) -> Integers:
        return np.bincount(self.answers, minlength=len(self.names))

    @cached_property
    def right(self) -> Integers:
        """The matrix's diagonal."""
        return np.bincount(self.labels[self.labels == self.answers], minlength=len(self.names))

    @property
    def counts(self) -> Integers:
        """[true class, answer]. With many classes it is large, so it is not kept."""
        size = len(self.names)
        cells = self.labels.astype(np.intp) * size + self.answers
        return np.bincount(cells, minlength=size**2).reshape(size, size)

    @property
    def total(self) -> int:
        return len(self.labels)

    @property
    def errors(self) -> int:
        return self.total - int(self.right.sum())

    @property
    def accuracy(self) -> float:
        return (self.total - self.errors) / self.total

    @property
    def present(self) -> Integers:
        """The classes that occur, as a label or as an answer."""
        return np.flatnonzero(self.support + self.answered)

    @property
    def errors_per_class(self) -> Integers:
        return self.support - self.right

    @property
    def precision(self) -> Floats:
        return _ratio(self.right, self.answered)

    @property
    def recall(self) -> Floats:
        """Also known as each class's accuracy."""
        return _ratio(self.right, self.support)

    @property
    def f1(self) -> Floats:
        return _ratio(2 * self.precision * self.recall, self.precision + self.recall)

    def macro(self) -> dict[str, float]:
        return {rate: float(getattr(self, rate)[self.present].mean()) for rate in RATES}

    def error_interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the error rate, which holds even for few errors."""
        n, p = self.total, self.errors / self.total
        middle = (p + Z_95**2 / (2 * n)) / (1 + Z_95**2 / n)
        half = Z_95 * (p * (1 - p) / n + Z_95**2 / (4 * n * n)) ** 0.5 / (1 + Z_95**2 / n)
        return max(middle - half, 0.0), min(middle + half, 1.0)

    def per_class(self) -> list[dict[str, Any]]:
        columns = {"count": self.support, "errors": self.errors_per_class}
        columns |= {rate: getattr(self, rate) for rate in RATES}
        return [
            {"digit": as_digit(name), "label": name}
            | {key: column[index].item() for key, column in columns.items()}
            for index, name in enumerate(self.names)
        ]

    def table(self) -> Table:
        every = self.per_class()
        rows = [list(every[index].values())[1:] for index in self.present]
        macro = ["macro", self.total, self.errors, *self.macro().values()]
        return [["class", "images", "errors", "precision", "recall", "F1"], *rows, macro]

    def heatmap(self, title: str = "Confusion matrix", most: int = MOST_CLASSES) -> Heatmap:
        present, involved = self.present, self.errors_per_class + self.answered - self.right
        shown = np.sort(present[largest(involved[present].astype(float), most)])
        if len(shown) < len(present):
            title += f": the {len(shown)} most confused of {len(present):,}"
        counts = self.counts[np.ix_(shown, shown)]
        # The diagonal would drown the errors, and they are what there is to see.
        wrong = counts * (1 - np.eye(len(shown)))
        strength, names = np.sqrt(wrong / max(wrong.max(), 1)), [self.names[i] for i in shown]
        return Heatmap(title, "read as", "true class", names, counts, strength)
