"""How accuracy changes with the method, the amount of training and the state of the images."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.ndimage import grey_dilation, grey_erosion

from digitpad.base.arrays import Floats
from digitpad.base.progress import stages
from digitpad.data.dataset import Dataset
from digitpad.explain.charts import Plot, Series, Table
from digitpad.ink.distort import rotate
from digitpad.ink.levels import Levels
from digitpad.lab.evaluation import Evaluation, learned_from
from digitpad.models.model import Model

PER_DIGIT = (3, 10, 30, 100, 300, 1000)
TESTED_PER_DIGIT = 200  # enough for a smooth curve


def comparison_table(evaluations: Sequence[Evaluation]) -> Table:
    rows: Table = [["method", "setting", "error (%)", "95% from", "to", "seconds"]]
    for one in evaluations:
        ((value, confusion),) = one.confusions.items()
        rates = 100 * np.array([1 - confusion.accuracy, *confusion.error_interval()])
        setting = f"{one.control.name} = {value:g}"
        rows.append([one.method, setting, *rates.tolist(), one.seconds])
    return rows


def comparison_plot(evaluations: Sequence[Evaluation]) -> Plot:
    error, low, high = np.array([row[2:5] for row in comparison_table(evaluations)[1:]]).T
    bars = Series("error", np.arange(len(error)), error, "bars", interval=(low, high))
    names = [one.method for one in evaluations]
    return Plot("Error, with its 95% interval", "method", "error (%)", [bars], ticks=names)


def learning_curve(
    models: Sequence[Model], train: Dataset, test: Dataset
) -> tuple[Plot, list[str]]:
    """Train each method afresh, with its present settings, on more and more images.

    Also names the methods that thereby learned from the test images.
    """
    test, most = test.first(TESTED_PER_DIGIT), int(train.counts().max())
    sizes = sorted({min(size, most) for size in PER_DIGIT})
    series, familiar = [], []
    for colour, model in enumerate(stages(models, "Training on more and more images")):
        accuracies = []
        for size in stages(sizes, "", weights=[size + 200 for size in sizes]):
            part = train.first(size)
            fresh = replace(model, sweep=()).fit(part.images, part.labels)
            accuracies.append(100 * fresh.score(test.images, test.labels))
        series.append(Series(model.name, np.array(sizes), np.array(accuracies), "bold", colour))
        familiar += [model.name] * learned_from(fresh, test)
    x_label = "training images per digit"
    plot = Plot("Accuracy against training size", x_label, "accuracy (%)", series, log_x=True)
    return plot, familiar


def with_noise(images: Floats, deviation: float) -> Floats:
    return (images + np.random.default_rng(0).normal(0, deviation, images.shape)).clip(0, 1)


def with_pen_change(images: Floats, pixels: float) -> Floats:
    """Widen or narrow the strokes. Each 2×2 dilation or erosion does so by one pixel."""
    morph = grey_dilation if pixels > 0 else grey_erosion
    for done in range(int(np.ceil(abs(pixels)))):
        side = -(done % 2)  # sides alternate, so that the digit stays where it is
        changed = morph(images, size=(1, 2, 2), origin=(0, side, side))
        images = images + min(abs(pixels) - done, 1) * (changed - images)
    return images


class Stress(NamedTuple):
    unit: str
    amounts: Sequence[float]
    apply: Callable[[Floats, float], Floats]


STRESSES = {
    "rotation": Stress("degrees clockwise", range(-45, 46, 15), rotate),
    "noise": Stress("standard deviation, in full ink", (0, 0.05, 0.1, 0.2, 0.3, 0.4), with_noise),
    "stroke width": Stress("pixels added", (-1.5, -1, -0.5, 0, 1, 2, 3), with_pen_change),
}


def robustness(models: Sequence[Model], test: Dataset, kind: str) -> Plot:
    stress, test = STRESSES[kind], test.first(TESTED_PER_DIGIT)
    images = Levels.of(test.images).apply(test.images)
    accuracies = []
    for amount in stages(stress.amounts, f"Testing against {kind}"):
        changed = stress.apply(images, amount)
        accuracies.append([100 * model.score(changed, test.labels) for model in stages(models, "")])
    series = [
        Series(model.name, np.array(stress.amounts), np.array(accuracies)[:, i], "bold", i)
        for i, model in enumerate(models)
    ]
    return Plot(f"Accuracy against {kind}", f"{kind} ({stress.unit})", "accuracy (%)", series)
