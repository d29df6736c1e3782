"""One model on one data set, at every value of k that was asked for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from time import perf_counter
from typing import Any

import numpy as np

from digitpad.base.arrays import Integers
from digitpad.base.progress import stage
from digitpad.data.bundled import mnist
from digitpad.data.dataset import Dataset
from digitpad.explain.charts import PLAIN, Plot, Series
from digitpad.lab.metrics import Confusion
from digitpad.models.control import Control
from digitpad.models.model import Model


@dataclass(frozen=True)
class Evaluation:
    method: str
    control: Control
    values: Sequence[float]
    labels: Integers
    answers: Integers  # (n, len(values))
    seconds: float
    familiar: bool  # the model learned from these images, or from some of them
    unknown: Sequence[int]  # digits in the test set that the model never saw

    @cached_property
    def confusions(self) -> dict[float, Confusion]:
        columns = zip(self.values, self.answers.T, strict=True)
        return {value: Confusion.of(self.labels, answers) for value, answers in columns}

    @property
    def warning(self) -> str:
        unknown = ", ".join(map(str, self.unknown))
        gap = f"The model never saw {unknown}, so those all count as errors." if unknown else ""
        return f"{familiarity([self.method] * self.familiar)} {gap}".strip()

    def rows_in(self, value: float, digit: int, answer: int) -> Integers:
        """The images in one cell of the confusion matrix."""
        answers = self.answers[:, list(self.values).index(value)]
        return np.flatnonzero((self.labels == digit) & (answers == answer))

    def accuracy_plot(self, marker: float | None = None) -> Plot:
        x, confusions = np.array(self.values), self.confusions.values()
        recalls = 100 * np.array([confusion.recall for confusion in confusions])
        series = [
            Series(str(d), x, recalls[:, d], colour=d) for d in np.unique(self.labels).tolist()
        ]
        series.append(
            Series("all", x, 100 * np.array([c.accuracy for c in confusions]), "bold", PLAIN)
        )
        name, log_x = self.control.name, x.max() > 100 * x.min()
        return Plot(f"Accuracy against {name}", name, "accuracy (%)", series, log_x, marker=marker)

    def to_json(self) -> dict[str, Any]:
        results = [
            {
                "k": None,
                self.control.name: value,
                "errors": confusion.errors,
                "accuracy": confusion.accuracy,
                "macro": confusion.macro(),
                "per_digit": confusion.per_digit(),
                "confusion": confusion.counts.tolist(),
            }
            for value, confusion in self.confusions.items()
        ]
        return {
            "method": self.method,
            "count": len(self.labels),
            "learned_from_test_data": self.familiar,
            "results": results,
        }


def evaluate(model: Model, test: Dataset, values: Sequence[float] = ()) -> Evaluation:
    """At the given values of the model's control, or else at its current one."""
    values = list(values or [model.value])
    with stage(f"Evaluating {model.name}", 0, 0.9):
        start = perf_counter()
        answers = model.predict_sweep(test.images, values)
        seconds = perf_counter() - start
    with stage("Looking for training images", 0.9, 1):
        familiar = learned_from(model, test)
    unknown = np.setdiff1d(test.labels, model.classes_).tolist()
    return Evaluation(
        model.name, model.control, values, test.labels, answers, seconds, familiar, unknown
    )


def learned_from(model: Model, test: Dataset) -> bool:
    """Whether 1% or more of the test images were in training. Real sets share a few by accident."""
    record = model.record
    forms = [test]
    if test.name == "mfeat-train":  # the shipped models met these digits in another shape
        from digitpad.data.handwriting import unstretched_mfeat  # slow to import

        forms.append(unstretched_mfeat())
    recognised = max(sum(model.prepare(form.images).map(record.recognises)) for form in forms)
    return recognised * record.count / len(record.fingerprints) >= 0.01 * len(test)


def familiarity(methods: Sequence[str]) -> str:
    """The warning for methods that learned from their test set, if there are any."""
    if not methods:
        return ""
    return f"These figures are too good: {', '.join(methods)} learned from images in this test set."


def with_test_accuracy(model: Model) -> Model:
    """Measure what the slider shows: accuracy on MNIST's test images of the digits it knows."""
    test = mnist("test")
    test = test.subset(np.isin(test.labels, model.classes_))
    with stage("Measuring accuracy", 0, 1):
        right = model.predict_sweep(test.images, model.values) == test.labels[:, None]
    model.record_ = replace(model.record, test_accuracy=right.mean(axis=0))
    return model
