"""One model on one data set, at every value of k that was asked for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from time import perf_counter
from typing import Any

import numpy as np

from digitpad.base import notebook
from digitpad.base.arrays import Array, Floats, Integers, Mask, largest
from digitpad.base.errors import DigitpadError
from digitpad.base.labels import Label, listing, name_of, names_of, places_in
from digitpad.base.parallel import chunks
from digitpad.base.progress import stage
from digitpad.data.dataset import Dataset
from digitpad.explain.chart_html import as_html
from digitpad.explain.charts import MOST_CURVES, Chart, Figures, Plot, Series, class_colours
from digitpad.lab.metrics import Confusion
from digitpad.models.control import Control
from digitpad.models.images import Images
from digitpad.models.model import Model


@dataclass(frozen=True)
class Evaluation:
    name: str  # of the model
    method: str
    control: Control
    values: Sequence[float]
    classes: list[Label]  # the model's, and any more that the test set has
    known: Mask  # which of them the model has
    rows: Integers  # of the test set
    labels: Integers  # (n,) places in `classes`
    answers: Integers  # (n, len(values)), likewise
    seconds: float
    familiar: bool  # the model learned from these images, or from some of them

    @cached_property
    def names(self) -> list[str]:
        return names_of(self.classes)

    @cached_property
    def confusions(self) -> dict[float, Confusion]:
        columns = zip(self.values, self.answers.T, strict=True)
        return {value: Confusion(self.names, self.labels, answers) for value, answers in columns}

    @property
    def accuracy(self) -> float:
        """At the last of `values`."""
        return self.confusions[self.values[-1]].accuracy

    @property
    def warning(self) -> str:
        unknown = [self.names[index] for index in np.unique(self.labels) if not self.known[index]]
        gap = f"The model never saw {listing(unknown)}, so those all count as errors."
        return f"{familiarity([self.name] * self.familiar)} {gap * bool(unknown)}".strip()

    def only(self, names: Sequence[str]) -> "Evaluation":
        """On the images of these classes."""
        kept = np.isin(self.names, names)[self.labels]
        if not kept.any():
            raise DigitpadError("no test image is of a class that is known; choose other test data")
        return replace(
            self, rows=self.rows[kept], labels=self.labels[kept], answers=self.answers[kept]
        )

    def accuracy_plot(self, marker: float | None = None, training: Floats | None = None) -> Plot:
        """Each class's accuracy and the total; with `training`, that on the training images too."""
        x = np.array(self.values)
        confusions = self.confusions.values()
        tested = np.unique(self.labels)
        recalls = 100 * np.array([confusion.recall for confusion in confusions])
        weakest = np.sort(tested[largest(-recalls[:, tested].mean(axis=0), MOST_CURVES)])
        colours = class_colours(self.names)
        series = [Series(self.names[i], x, recalls[:, i], colour=colours[i]) for i in weakest]
        total = 100 * np.array([confusion.accuracy for confusion in confusions])
        series.append(Series("all test images", x, total, "bold", "text"))
        if training is not None:
            series.append(Series("training sample", x, 100 * training, "dashed", "text"))
        name, log_x = self.control.name, bool(x.max() > 100 * x.min())
        title = f"Accuracy against {name}" if name else "Accuracy"
        title += f", with the {len(weakest)} weakest classes" * (len(weakest) < len(tested))
        return Plot(title, name, "accuracy (%)", series, log_x, marker=marker)

    def _repr_html_(self) -> str:
        value, last = self.values[-1], self.confusions[self.values[-1]]
        title = f"{self.name}: {self.accuracy:.2%} of {last.total:,} images right"
        title += f", at {self.control.name} = {value:g}" * bool(self.control.name)
        charts: list[Chart] = [self.accuracy_plot()] if len(self.values) > 1 else []
        charts += [Figures("Each class", last.table()), last.heatmap()]
        return notebook.section(title, self.warning, *map(as_html, charts))

    def to_json(self) -> dict[str, Any]:
        results = [
            {
                "k": None,
                **({self.control.name: value} if self.control.name else {}),
                "errors": confusion.errors,
                "accuracy": confusion.accuracy,
                "macro": confusion.macro(),
                "per_digit": confusion.per_class(),
                "confusion": confusion.counts.tolist(),
            }
            for value, confusion in self.confusions.items()
        ]
        return {
            "method": self.method,
            "count": len(self.labels),
            "classes": self.classes,
            "learned_from_test_data": self.familiar,
            "results": results,
        }


def evaluate(model: Model, test: Dataset, values: Sequence[float] = ()) -> Evaluation:
    """At the given values of the model's control, or else at its current one."""
    values, classes = list(values or [model.value]), _all_classes(model, test)
    with stage(f"Evaluating {model.name}", 0, 0.9):
        start = perf_counter()
        winners = model.winners(model.prepare(test.images), values)
        seconds = perf_counter() - start
    with stage("Looking for training images", 0.9, 1):
        familiar = learned_from(model, test)
    own = _places(classes, model.classes_)
    return Evaluation(
        model.name,
        model.method,
        model.control,
        values,
        classes,
        known=np.isin(np.arange(len(classes)), own),
        rows=np.arange(len(test), dtype=np.int32),
        labels=_places(classes, test.labels),
        answers=own[winners],
        seconds=seconds,
        familiar=familiar,
    )


def _places(classes: list[Label], labels: Array) -> Integers:
    """A part at a time and in the smallest type, since there may be millions."""
    parts, kind = chunks(len(labels), 100_000), np.min_scalar_type(len(classes))
    return np.concatenate([places_in(classes, labels[part]).astype(kind) for part in parts])


def _all_classes(model: Model, test: Dataset) -> list[Label]:
    """Sorted: as numbers if all are whole numbers, and else as text. Or a collection's order."""
    if model.classes_.dtype.kind == "U" and (places_in(model.classes_, test.classes) >= 0).all():
        return model.classes_.tolist()
    labels = [*model.classes_.tolist(), *test.classes.tolist()]
    are_numbers = all(type(label) in (int, float) for label in labels)
    return sorted({int(label) if are_numbers else name_of(label) for label in labels})


def accuracy_on(model: Model, images: Images, indices: Integers) -> Floats:
    """At each stop of the slider."""
    return (model.winners(images, model.values) == indices[:, None]).mean(axis=0)


def training_accuracy(model: Model) -> Floats | None:
    """At each stop of the slider, on the training images that the model keeps."""
    examples = model.record.examples
    if not len(examples.labels):
        return None
    return accuracy_on(
        model,
        Images.as_they_are(examples.images / np.float32(255), model.record.frame),
        examples.labels,
    )


def learned_from(model: Model, test: Dataset) -> bool:
    """Whether 1% or more of the test images were in training. Real sets share a few by accident."""
    record = model.record
    forms = [test]
    if test.name == "mfeat-train" and record.uses_gate:  # `handwriting` has these in another shape
        from digitpad.data.handwriting import unstretched_mfeat  # slow to import

        forms.append(unstretched_mfeat())
    recognised = max(sum(model.prepare(form.images).map(record.recognises)) for form in forms)
    return recognised * record.count / len(record.fingerprints) >= 0.01 * len(test)


def familiarity(names: Sequence[str]) -> str:
    """The warning for models that learned from their test set, if there are any."""
    if not names:
        return ""
    return f"These figures are too good: {', '.join(names)} learned from images in this test set."
