"""Testing a model on its own training images: each is read as if it had been left out."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, replace
from time import perf_counter

import numpy as np

from digitpad.base.arrays import Floats, Integers
from digitpad.base.errors import DigitpadError
from digitpad.base.labels import places_in
from digitpad.base.progress import stages
from digitpad.data.dataset import Dataset
from digitpad.data.shelf import Drawn
from digitpad.lab.evaluation import Evaluation, evaluate
from digitpad.models.confidence import evidence_of
from digitpad.models.images import Images
from digitpad.models.model import Model
from digitpad.models.samples import Samples

MOST_FITS = 50  # where leaving one out would take more, it is ten-fold instead
FOLDS = 10


@dataclass(frozen=True)
class SelfTest(Evaluation):
    """Of the images that are not alone in their class."""

    kind: str  # "leave-one-out" or "10-fold"
    leads: Floats  # (n, len(values)): by how much the answer beat the image's own class

    @property
    def warning(self) -> str:
        return f"Each example is read by a model that was trained without it ({self.kind})."

    def suspects(self) -> Integers:
        """The places of the misread images at the first value, the most clearly misread first."""
        wrong = np.flatnonzero(self.answers[:, 0] != self.labels)
        return wrong[np.argsort(-self.leads[wrong, 0], kind="stable")]

    def neediest(self) -> int | None:
        """The class that more examples would help most; None if each has a few, all read right."""
        confusion = self.confusions[self.values[0]]
        # The chance of an error by Laplace's rule, which is high for a small class too.
        risks = (confusion.errors_per_class + 1) / (confusion.support + 2)
        return int(risks.argmax()) if risks.max() > 1 / 7 else None


def fairly_evaluated(model: Model, test: Dataset, values: Sequence[float] = ()) -> Evaluation:
    """`evaluate`, unless the test set is the very collection that the model learned from."""
    record = model.record
    is_own = isinstance(test, Drawn) and (record.source, record.count) == (test.name, len(test))
    is_own = is_own and np.array_equal(np.sort(record.classes), test.classes)
    return (self_test if is_own else evaluate)(model, test, values)


def self_test(model: Model, data: Dataset, values: Sequence[float] = ()) -> SelfTest:
    """`data` is what the model was trained on."""
    start, values = perf_counter(), list(values or [model.value])
    labels, images = places_in(model.classes_, data.labels), Images.of(data.images)
    if (labels < 0).any() or len(data.classes) < len(model.classes_):
        raise DigitpadError("the collection has changed since this model was trained")
    groups = [rows for rows in data.class_rows if len(rows) > 1]
    if not groups:
        raise DigitpadError("A class needs two examples before one can be left out to test.")
    rows = np.concatenate(groups)
    folds, kind = _folds(groups, model.classes_apart)
    pupil = copy(model).set_params(sweep=tuple(values))
    scores = np.empty((len(values), len(model.classes_), len(rows)), np.float32)
    for fold in stages(np.unique(folds).tolist(), "Leaving out"):
        held = np.flatnonzero(folds == fold)
        kept = np.setdiff1d(np.arange(len(data)), rows[held])
        samples = Samples.of(replace(images, stored=images.stored[kept]), labels[kept], model.seed)
        samples.held_out[:] = False
        batch = images.batch(rows[held])
        scores[..., held] = pupil.apply(pupil.learn(samples)[1], batch, values)
        if model.classes_apart:  # the other classes need not have lost an image too
            is_own = np.arange(len(model.classes_))[:, None] == labels[rows[held]]
            scores[..., held] = np.where(is_own, scores[..., held], model.scores(batch, values))
    evidence = evidence_of(scores, model.lowest_wins)
    return SelfTest(
        model.name,
        model.method,
        model.control,
        values,
        model.classes_.tolist(),
        known=np.ones(len(model.classes_), bool),
        rows=rows,
        labels=labels[rows],
        answers=evidence.argmax(axis=1).T,
        seconds=perf_counter() - start,
        familiar=False,
        kind=kind,
        leads=(evidence.max(axis=1) - evidence[:, labels[rows], np.arange(len(rows))]).T,
    )


def _folds(groups: Sequence[Integers], classes_apart: bool) -> tuple[Integers, str]:
    """Which fit leaves out each image. Classes that are learned apart can share their fits."""
    within = np.concatenate([np.arange(len(rows)) for rows in groups])
    folds = within if classes_apart else np.arange(len(within))
    return (folds, "leave-one-out") if folds.max() < MOST_FITS else (folds % FOLDS, f"{FOLDS}-fold")
