"""`ridge`: shape features that a person could count, then ridge regression."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from digitpad.base.arrays import DIGITS, Floats, Mask, one_hot
from digitpad.base.errors import DigitpadError
from digitpad.base.parallel import chunks, in_parallel, sum_of
from digitpad.base.progress import stage
from digitpad.classifiers.ridge_regression import RidgePath, cross_validate, normal_equations
from digitpad.explain.charts import Chart, Gallery, Tile
from digitpad.features import shapes
from digitpad.features.batch import Batch
from digitpad.features.shapes import FAMILIES, shape_features
from digitpad.models.components import NOT_PIXELS, Components, component_pictures
from digitpad.models.control import Control
from digitpad.models.explanation import Case, parts_plot
from digitpad.models.model import Model
from digitpad.models.samples import Samples

PENALTIES = tuple(float(f"{step}e{power}") for power in range(-2, 8) for step in (1, 3))
MAX_VALIDATED_PIXELS = 50_000_000  # c is chosen on a sample that fits in memory: all of MNIST


@dataclass(frozen=True)
class Regression:
    means: Floats  # (10, h·w): the templates
    path: RidgePath
    validation_errors: Floats  # at each of PENALTIES
    pictures: Floats  # (d, h, w)
    stops: Floats  # for the slider: PENALTIES, and any others that were asked for


@dataclass(eq=False, kw_only=True)
class Ridge(Model[Regression]):
    name = "ridge"
    title = "Shape features and ridge regression"
    control = Control("c", "penalty on large weights", PENALTIES, whole=False)
    score_name = "regression output"
    learns = Regression

    c: float | None = None  # by default, the best in cross-validation
    families: Sequence[str] = tuple(FAMILIES)

    def check_settings(self) -> None:
        super().check_settings()
        if not set(self.families) <= FAMILIES.keys():
            raise DigitpadError(f"families must be a list of some of {', '.join(FAMILIES)}")

    def values_to_train(self) -> list[float]:
        return [value for value in super().values_to_train() if value is not None]

    def best_value(self) -> float:
        # Of equally good penalties, the largest: it trusts the training data least.
        return PENALTIES[::-1][int(self.learned_.validation_errors[::-1].argmin())]

    def rank_at(self, value: float) -> int:
        """The penalty damps the directions whose eigenvalue is below c to under a half."""
        return int((self.learned_.path.eigenvalues > value).sum())

    def by_family(self, batch: Batch, means: Floats) -> dict[str, Floats]:
        return shape_features(batch.images(self.straighten), means, self.families)

    def features(self, batch: Batch, means: Floats) -> Floats:
        return np.hstack(list(self.by_family(batch, means).values()))

    def learn(self, samples: Samples) -> tuple[Regression, Regression]:
        kept, held = np.flatnonzero(~samples.held_out), np.flatnonzero(samples.held_out)

        def total(work: Callable[[Batch, np.ndarray], Floats], rows: np.ndarray) -> Floats:
            parts = [rows[part] for part in chunks(len(rows))]
            return sum_of(
                in_parallel(lambda r: work(samples.images.batch(r), samples.labels[r]), parts)
            )

        def class_sums(batch: Batch, labels: np.ndarray) -> Floats:
            return one_hot(labels).T @ batch.pixels(self.straighten)

        def equations(batch: Batch, labels: np.ndarray) -> Floats:
            return normal_equations(self.features(batch, means), labels)

        with stage("", 0, 0.2):
            means = _means(total(class_sums, np.arange(len(samples.labels))), samples.labels)
        with stage("", 0.2, 0.5):
            without = total(equations, kept)
            path = RidgePath.fit(without + total(equations, held) if len(held) else without)
        with stage("", 0.5, 1):
            errors = self._validate(samples, means)
        batch = samples.images.batch(samples.some(3000))
        coefficients = self.features(batch, means) @ path.axes.T
        pictures = component_pictures(batch.images(self.straighten), coefficients)
        learned = Regression(
            means, path, errors, pictures, np.union1d(PENALTIES, self.values_to_train())
        )
        return replace(learned, path=RidgePath.fit(without)), learned

    def _validate(self, samples: Samples, means: Floats) -> Floats:
        rows = samples.some(MAX_VALIDATED_PIXELS // means.shape[1])
        images = samples.images.table(lambda batch: batch.images(self.straighten), rows)
        pixels, labels = images.reshape(len(rows), -1), samples.labels[rows]
        parts = list(
            in_parallel(
                lambda r: shape_features(images[r], means, self.families), chunks(len(rows))
            )
        )
        columns = {name: np.vstack([part[name] for part in parts]) for name in parts[0]}

        def features(training: Mask) -> Floats:
            fold_means = _means((one_hot(labels).T * training) @ pixels, labels[training])
            refitted = [name for name in self.families if FAMILIES[name].uses_means]
            return np.hstack(
                list((columns | shape_features(images, fold_means, refitted)).values())
            )

        return cross_validate(features, labels, PENALTIES)

    def apply(self, learned: Regression, batch: Batch, values: Sequence[float]) -> Floats:
        return learned.path.outputs(self.features(batch, learned.means), values)

    def answerable(self, learned: Regression) -> Sequence[float]:
        return learned.stops.tolist()

    def components(self, digit: int) -> Components:
        eigenvalues, pictures = self.learned_.path.eigenvalues, self.learned_.pictures
        return Components(np.sqrt(eigenvalues), float(eigenvalues.sum()), pictures, note=NOT_PIXELS)

    def coefficients(self, batch: Batch, digit: int) -> Floats:
        return self.features(batch, self.learned_.means) @ self.learned_.path.axes.T

    def arrays(self) -> dict[str, Floats]:
        return {"W": self.learned_.path.weights([self.value])[0], "templates": self.learned_.means}

    def parts(self, case: Case) -> Floats:
        """The bias, then each family's share."""
        winner, rival = self.learned_.path.weights([case.value])[0, list(case.pair)]
        families = [
            columns[0] for columns in self.by_family(case.batch, self.learned_.means).values()
        ]
        starts = np.cumsum([0, *map(len, families[:-1])])
        return np.add.reduceat((winner - rival) * np.concatenate(families), starts)

    def explanations(self) -> dict[str, Callable[[Case], Chart]]:
        names = ["bias", *self.families]
        return {
            "Features": self.marked_features,
            "Shares": lambda case: parts_plot(case, self.parts(case), "feature family", names),
        }

    def marked_features(self, case: Case) -> Gallery:
        images, means = case.batch.images(self.straighten), self.learned_.means
        image, holes = images[0], shapes.hole_labels(images)[0]
        rows, columns = (-shapes.run_starts(images, axis)[0] for axis in (2, 1))
        blocks = shapes.blocks(images, means).reshape(shapes.BLOCK_ROWS, -1) / shapes.FULL_INK
        cells = np.ix_(
            *(np.arange(n) * m // n for n, m in zip(image.shape, blocks.shape, strict=True))
        )
        tiles = [
            Tile(f"template of {case.winner}", image, means[case.winner].reshape(image.shape)),
            Tile(f"holes: {holes.max()}", image, -1.0 * (holes > 0), 1),
            Tile(f"row stripes: {-rows.sum():.0f}", image, rows, 1),
            Tile(f"column stripes: {-columns.sum():.0f}", image, columns, 1),
            Tile("blocks", image, blocks[cells]),
        ]
        return Gallery("What is counted and measured", tiles)

    def how_it_works(self, case: Case) -> str:
        lines = [f"y<sub>{d}</sub> = <b>{case.scores[d]:.2f}</b>" for d in case.pair]
        return (
            f"<p>The image becomes a vector s of {len(self.learned_.path.axes)} shape features: "
            f"{', '.join(self.families)}. Least squares maps s to 1 for the right digit and 0 for "
            f"the rest, while the penalty c = {case.value:g} keeps the weights small. The largest "
            "output wins.</p><p>W = YᵀS (SᵀS + cI)⁻¹, &nbsp; y = W s</p>"
            f"<p>{'<br>'.join(lines)}</p>"
        )


def _means(class_sums: Floats, labels: np.ndarray) -> Floats:
    counts = np.bincount(labels, minlength=DIGITS).clip(1)
    return (class_sums / counts[:, None]).astype(np.float32)
