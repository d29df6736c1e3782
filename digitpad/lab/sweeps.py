"""How a model's accuracy changes with the amount of training and the state of the images."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.ndimage import grey_dilation, grey_erosion

from digitpad.base.arrays import Floats
from digitpad.base.labels import places_in
from digitpad.base.progress import stages
from digitpad.data.dataset import Dataset
from digitpad.explain.charts import Gallery, Tile
from digitpad.ink.distort import rotate
from digitpad.lab.evaluation import learned_from
from digitpad.lab.training import without_aids
from digitpad.models.images import Images
from digitpad.models.model import Model

SIZES = (3, 10, 30, 100, 300, 1000)  # training images per class
TESTED = 2000  # images in all: enough for a smooth curve


class Curve(NamedTuple):
    x: Sequence[float]
    accuracy: Floats  # per cent
    familiar: bool  # the model learned from the test images


def _known_sample(model: Model, test: Dataset) -> Dataset:
    """The first images of each class that the model knows."""
    known = test.only(model.record.names, all_needed=False)
    return known.first(max(TESTED // len(known.classes), 1))


def learning_curve(model: Model, train: Dataset, test: Dataset) -> Curve:
    """Train the model afresh, with its present settings, on more and more images of its classes."""
    train, test = train.only(model.record.names), _known_sample(model, test)
    most, accuracies = int(train.counts().max()), []
    sizes = sorted({min(size, most) for size in SIZES}) if most > SIZES[1] else range(1, most + 1)
    for size in stages(sizes, "Training", weights=[size + 200 for size in sizes]):
        part = train.first(size)
        fresh = replace(model, sweep=(), **without_aids(model, train.name))
        fresh.fit(part.images, part.labels)
        accuracies.append(fresh.score(test.images, test.labels))
    return Curve(sizes, 100 * np.array(accuracies), learned_from(fresh, test))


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


def robustness(model: Model, test: Dataset, kind: str) -> Curve:
    stress, test, frame = STRESSES[kind], _known_sample(model, test), model.record.frame
    images, labels = model.prepare(test.images).table(lambda b: b.plain), test.labels
    accuracies = []
    for amount in stages(stress.amounts, f"Testing against {kind}"):
        changed = Images.as_they_are(stress.apply(images, amount), frame)
        right = model.winners(changed, [model.value])[:, 0] == places_in(model.classes_, labels)
        accuracies.append(100 * right.mean())
    return Curve(stress.amounts, np.array(accuracies), learned_from(model, test))


def stress_examples(image: Floats, kind: str) -> Gallery:
    stress = STRESSES[kind]
    tiles = [Tile(f"{amount:g}", stress.apply(image[None], amount)[0]) for amount in stress.amounts]
    return Gallery("What that looks like", tiles, len(tiles))
