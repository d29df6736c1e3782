"""The window's heavy work. Each function loads its own data, so it can run in another process."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from digitpad.base.errors import DigitpadError
from digitpad.base.folders import last_trained
from digitpad.base.progress import stages
from digitpad.data.choice import DataChoice
from digitpad.data.dataset import Dataset
from digitpad.explain.charts import Gallery, Plot, Tile
from digitpad.lab import sweeps
from digitpad.lab.evaluation import Evaluation, evaluate, learned_from
from digitpad.lab.training import train
from digitpad.models.model import Model

PREVIEWED = 10  # images of each digit


def preview(choice: DataChoice) -> Gallery:
    data = choice.load()
    counts, (height, width) = data.counts(), data.images.shape[1:]
    digits, tiles = data.classes.tolist(), []
    for digit in digits:
        rows = np.flatnonzero(data.labels == digit)[:PREVIEWED]
        tiles += [Tile("", data.image(row)) for row in rows]
        tiles += [Tile("", np.zeros((height, width)))] * (PREVIEWED - len(rows))
    names = [f"{count:,} labelled {digit}" for count, digit in zip(counts, digits, strict=True)]
    return Gallery(f"{len(data):,} images of {height}×{width}", tiles, PREVIEWED, names)


def train_on(
    method: str, choice: DataChoice, per_class: int | None, settings: dict[str, Any]
) -> Model:
    """A copy stays in the user's data folder, so that quitting loses nothing."""
    model = train(method, choice.load().first(per_class), **settings)
    with suppress(OSError, DigitpadError):  # a full disk must not cost the model itself
        last_trained(method).parent.mkdir(parents=True, exist_ok=True)
        model.save(last_trained(method))
    return model


def at_every_step(model: Model, choice: DataChoice) -> tuple[Dataset, Evaluation]:
    test = choice.load()
    return test, evaluate(model, test, model.values)


def side_by_side(models: Sequence[Model], choice: DataChoice) -> list[Evaluation]:
    test = choice.load()
    return [evaluate(model, test) for model in stages(models, "Comparing the methods")]


def against_size(
    models: Sequence[Model], train: DataChoice, test: DataChoice
) -> tuple[Plot, list[str]]:
    return sweeps.learning_curve(models, train.load(), test.load())


def under_stress(models: Sequence[Model], choice: DataChoice) -> tuple[list[Plot], list[str]]:
    """The plots, and the methods that learned from this data."""
    test = choice.load()
    plots = [sweeps.robustness(models, test, kind) for kind in stages(list(sweeps.STRESSES), "")]
    return plots, [model.name for model in models if learned_from(model, test)]
