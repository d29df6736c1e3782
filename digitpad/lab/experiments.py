"""The window's heavy work. Each function loads its own data, so it can run in another process.

Those that take several models yield a result for each, as soon as it is there.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from digitpad.base.arrays import Floats
from digitpad.base.errors import DigitpadError
from digitpad.base.progress import stages
from digitpad.data.choice import DataChoice
from digitpad.data.dataset import Dataset
from digitpad.explain.charts import MOST_CURVES, Gallery, Plot, Tile
from digitpad.lab.evaluation import Evaluation, training_accuracy
from digitpad.lab.self_test import fairly_evaluated
from digitpad.models.model import Model

PREVIEWED = 10  # images of each class


def preview(choice: DataChoice) -> Gallery:
    data, tiles, names = choice.load(), [], []
    height, width = data.images.shape[1:]
    for label, rows in zip(data.classes[:MOST_CURVES], data.class_rows, strict=False):
        tiles += [Tile("", data.image(row)) for row in rows[:PREVIEWED]]
        tiles += [Tile("", np.zeros((height, width)))] * (PREVIEWED - len(rows))
        names.append(f"{len(rows):,} labelled {label}")
    title = f"{len(data):,} images of {height}×{width}"
    title += f", in {len(data.classes):,} classes" * (len(data.classes) > len(names))
    return Gallery(title, tiles, PREVIEWED, names)


@dataclass(frozen=True)
class Tested:
    evaluation: Evaluation
    training: Floats | None = None  # the accuracy on training images, at the same values

    @cached_property
    def plot(self) -> Plot:
        return self.evaluation.accuracy_plot(training=self.training)


def for_each(
    experiment: Callable[..., Any], models: Sequence[Model], *choices: DataChoice
) -> Iterator[Any]:
    """The last data set, to test on; then each model's result, or why it has none."""
    data = [choice.load() for choice in choices]
    yield data[-1]
    for model in stages(models, "Testing"):
        try:
            yield experiment(model, *data)
        except DigitpadError as error:
            yield DigitpadError(f"{model.name}: {error}")


def at_every_step(model: Model, test: Dataset) -> Tested:
    evaluation = fairly_evaluated(model, test, model.values).only(model.record.names)
    return Tested(evaluation, training_accuracy(model))


def under_stress(model: Model, test: Dataset) -> dict[str, Any]:
    from digitpad.lab.sweeps import STRESSES, robustness  # slow to import

    return {kind: robustness(model, test, kind) for kind in stages(list(STRESSES), "")}
