"""`ridge`: shape features that a person could count, then ridge regression."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from types import MappingProxyType

import numpy as np

from digitpad.base.arrays import Floats, Integers, Mask, one_hot
from digitpad.base.errors import DigitpadError
from digitpad.base.parallel import chunks, in_parallel, sum_of
from digitpad.base.progress import progress_from
from digitpad.classifiers.ridge_regression import RidgePath, cross_validate, normal_equations
from digitpad.features.batch import Batch
from digitpad.features.shapes import FAMILIES, shape_features
from digitpad.models.components import Components, component_pictures
from digitpad.models.control import Control
from digitpad.models.model import Model
from digitpad.models.samples import Samples

PENALTIES = tuple(float(f"{step}e{power}") for power in range(-2, 8) for step in (1, 3))
MAX_VALIDATED_PIXELS = 50_000_000  # c is chosen on a sample that fits in memory: all of MNIST


@dataclass(frozen=True)
class Regression:
    means: Floats  # (C, h·w): the templates
    path: RidgePath
    validation_errors: Floats  # at each of PENALTIES
    pictures: Floats  # (d, h, w)
    stops: Floats  # for the slider: PENALTIES, and any others that were asked for


@dataclass(eq=False, kw_only=True)
class Ridge(Model[Regression]):
    name = "ridge"
    title = "Shape regression"
    pixel_axes = MappingProxyType({"templates": 1})
    control = Control("c", "penalty on large weights", PENALTIES, whole=False)
    score_name = "regression output"
    learns = Regression

    c: float | None = None  # by default, the best in cross-validation
    families: Sequence[str] = tuple(FAMILIES)

    def check_settings(self) -> None:
        super().check_settings()
        if not set(self.families) <= FAMILIES.keys():
            raise DigitpadError(f"families must be a list of some of {', '.join(FAMILIES)}")

    def best_value(self, learned: Regression) -> float:
        # Of equally good penalties, the largest: it trusts the training data least.
        return PENALTIES[::-1][int(learned.validation_errors[::-1].argmin())]

    def rank_at(self, learned: Regression, value: float) -> int:
        """The penalty damps the directions whose eigenvalue is below c to under a half."""
        return int((learned.path.eigenvalues > value).sum())

    def by_family(self, batch: Batch, means: Floats) -> dict[str, Floats]:
        return shape_features(batch.images(self.straighten), means, self.families)

    def features(self, batch: Batch, means: Floats) -> Floats:
        return np.hstack(list(self.by_family(batch, means).values()))

    def learn(self, samples: Samples) -> tuple[Regression, Regression]:
        means = self._templates(samples)
        trial, path = self._solve(samples, means)
        errors = self._validate(samples, means)
        batch = samples.images.batch(samples.some(3000))
        coefficients = self.features(batch, means) @ path.axes.T
        pictures = component_pictures(batch.images(self.straighten), coefficients)
        stops = np.union1d(PENALTIES, self.values_to_train())
        learned = Regression(means, path, errors, pictures, stops)
        return replace(learned, path=trial), learned

    @progress_from(0, 0.2)
    def _templates(self, samples: Samples) -> Floats:
        def class_sums(batch: Batch, labels: Integers) -> Floats:
            return one_hot(labels, samples.classes).T @ batch.pixels(self.straighten)

        return _means(_total(class_sums, samples, np.arange(len(samples.labels))), samples.labels)

    @progress_from(0.2, 0.5)
    def _solve(self, samples: Samples, means: Floats) -> tuple[RidgePath, RidgePath]:
        """Without the held-out samples, and with them."""

        def equations(batch: Batch, labels: Integers) -> Floats:
            return normal_equations(self.features(batch, means), labels, samples.classes)

        kept, held = np.flatnonzero(~samples.held_out), np.flatnonzero(samples.held_out)
        trial = _total(equations, samples, kept)
        whole = trial + _total(equations, samples, held) if len(held) else trial
        return RidgePath.fit(trial), RidgePath.fit(whole)

    @progress_from(0.5, 1)
    def _validate(self, samples: Samples, means: Floats) -> Floats:
        rows = samples.some(MAX_VALIDATED_PIXELS // max(means.shape[1], 5 * samples.classes))
        images = samples.images.table(lambda batch: batch.images(self.straighten), rows)
        pixels, labels = images.reshape(len(rows), -1), samples.labels[rows]
        parts = list(
            in_parallel(
                lambda r: shape_features(images[r], means, self.families), chunks(len(rows))
            )
        )
        columns = {name: np.vstack([part[name] for part in parts]) for name in parts[0]}

        def features(training: Mask) -> Floats:
            members = one_hot(labels, samples.classes).T * training
            fold_means = _means(members @ pixels, labels[training])
            refitted = [name for name in self.families if FAMILIES[name].uses_means]
            return np.hstack(
                list((columns | shape_features(images, fold_means, refitted)).values())
            )

        return cross_validate(features, labels, PENALTIES)

    def apply(self, learned: Regression, batch: Batch, values: Sequence[float]) -> Floats:
        return learned.path.outputs(self.features(batch, learned.means), values)

    def answerable(self, learned: Regression) -> Sequence[float]:
        return learned.stops.tolist()

    def shared_components(self, learned: Regression) -> Components:
        return Components(
            np.sqrt(learned.path.eigenvalues),
            float(learned.path.eigenvalues.sum()),
            learned.pictures,
            lambda batch: self.features(batch, learned.means) @ learned.path.axes.T,
            of_pixels=False,
        )

    def arrays(self, learned: Regression, value: float) -> dict[str, Floats]:
        return {"W": learned.path.weights([value])[0], "templates": learned.means}


def _total(work: Callable[[Batch, Integers], Floats], samples: Samples, rows: Integers) -> Floats:
    """The sum of `work(images, labels)` over chunks of these rows."""
    parts = [rows[part] for part in chunks(len(rows))]
    return sum_of(in_parallel(lambda r: work(samples.images.batch(r), samples.labels[r]), parts))


def _means(class_sums: Floats, labels: Integers) -> Floats:
    counts = np.bincount(labels, minlength=len(class_sums)).clip(1)
    return (class_sums / counts[:, None]).astype(np.float32)
