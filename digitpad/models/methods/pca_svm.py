"""`pca-svm`: principal components of the pixels, then a linear SVM for each class."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from types import MappingProxyType

import numpy as np

from digitpad.base.arrays import Floats, Integers
from digitpad.base.errors import DigitpadError
from digitpad.base.linalg import GRAM_ROWS
from digitpad.base.progress import progress_from, stages
from digitpad.classifiers.linear_svm import newton, one_against_the_rest, sgd
from digitpad.features.batch import Batch
from digitpad.features.pca import Pca, sums
from digitpad.models.components import Components
from digitpad.models.control import Control, check_positive
from digitpad.models.estimator import setting
from digitpad.models.model import Model
from digitpad.models.samples import Samples

SOLVERS = ("newton", "sgd")


@dataclass(frozen=True)
class LinearMachines:
    pca: Pca
    ks: Integers  # the numbers of components that have weights
    weights: Floats  # (len(ks), C, 1 + max k): the bias, the weights, then zeros
    losses: Floats  # (len(ks), stages): the hinge loss as `sgd` went; empty for `newton`

    def at(self, k: float) -> Floats:
        return self.weights[np.searchsorted(self.ks, k), :, : int(k) + 1]


def with_constant(z: Floats) -> Floats:
    return np.column_stack([np.ones(len(z), z.dtype), z])


@dataclass(eq=False, kw_only=True)
class PcaSvm(Model[LinearMachines]):
    name = "pca-svm"
    title = "Linear SVMs"
    pixel_axes = MappingProxyType({"mean": 0, "spread": 0, "V": 0})
    control = Control(
        "k", "number of principal components", (1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 300, 500)
    )
    score_name = "SVM score"
    learns = LinearMachines

    k: int = 50
    solver: str = setting("newton", "to convergence, or by the teaching recipe", SOLVERS)
    penalty: float = setting(1.0, "C, the cost of a sample inside the margin")
    steps: int = setting(10_000, "of the sgd solver")
    learning_rate: float = setting(1e-4, "of the sgd solver")
    standardise: bool = setting(False, "divide each pixel by its standard deviation")

    def check_settings(self) -> None:
        super().check_settings()
        if self.solver not in SOLVERS:
            raise DigitpadError(f"solver must be newton or sgd, not {self.solver!r}")
        check_positive("penalty", self.penalty)
        check_positive("steps", self.steps, whole=True)
        check_positive("learning_rate", self.learning_rate)
        if self.learning_rate >= 1 or self.steps > 5_000_000:
            raise DigitpadError("learning_rate must be below 1, and steps at most 5,000,000")

    def features(self, batch: Batch) -> Floats:
        """Pixels from −1 to 1."""
        pixels = batch.pixels(self.straighten) * 2
        pixels -= 1
        return pixels

    def learn(self, samples: Samples) -> tuple[LinearMachines, LinearMachines]:
        ks, size = np.unique(self.values_to_train()), np.prod(samples.images.frame.shape)
        if self.k > size:
            raise DigitpadError(f"k = {self.k} is out of range: these images have {size} pixels")
        ks = ks[ks <= size]
        pca = self._find_components(samples, ks[-1])
        rows = samples.as_many_as_fit(ks[-1] + 1)
        x = self._project(samples, pca, rows)
        y = one_against_the_rest(samples.labels[rows], samples.classes)
        weights, losses = self._solve_each(ks, x, y, (~samples.held_out[rows]).sum())
        trial, final = (LinearMachines(pca, ks, w, losses) for w in weights)
        return trial, final

    @progress_from(0, 0.2)
    def _find_components(self, samples: Samples, k: int) -> Pca:
        # A shift moves only the mean. With paper at 0, and a class at a time, more pixels are
        # blank throughout a chunk, and those cost nothing.
        by_class = np.concatenate(samples.class_rows)
        parts = samples.images.map(
            lambda b: sums(2 * b.pixels(self.straighten)), by_class, GRAM_ROWS
        )
        pca = Pca.fit(parts, k, self.standardise)
        return replace(pca, mean=pca.mean - 1)

    @progress_from(0.2, 0.3)
    def _project(self, samples: Samples, pca: Pca, rows: Integers) -> Floats:
        return samples.images.table(lambda b: with_constant(pca.project(self.features(b))), rows)

    @progress_from(0.3, 1)
    def _solve_each(self, ks: Integers, x: Floats, y: Floats, kept: int) -> tuple[Floats, Floats]:
        """At each k, the weights from the first `kept` rows and from all, and the loss curve."""
        weights, losses = np.zeros((2, len(ks), len(y), ks[-1] + 1), np.float32), []
        for i, k in enumerate(stages(ks.tolist(), "Solving", weights=ks.tolist())):
            columns, w = np.ascontiguousarray(x[:, : k + 1]), None
            for turn, rows in enumerate(stages([kept, len(x)], "Solving")):
                w, loss = self.solve(columns[:rows], y[:, :rows], start=w)
                weights[turn, i, :, : k + 1] = w
            losses.append(loss)
        return weights, np.array(losses)

    def solve(self, x: Floats, y: Floats, start: Floats | None = None) -> tuple[Floats, Floats]:
        """The weights, and the loss curve if the solver records one."""
        if self.solver == "newton":
            return newton(x, y, self.penalty, start), np.empty(0)
        rng = np.random.default_rng(self.seed)
        return sgd(x, y, self.penalty, self.learning_rate, self.steps, rng)

    def apply(self, learned: LinearMachines, batch: Batch, values: Sequence[float]) -> Floats:
        x = with_constant(learned.pca.project(self.features(batch), int(max(values))))
        return np.stack([learned.at(k) @ x[:, : int(k) + 1].T for k in values])

    def answerable(self, learned: LinearMachines) -> Sequence[int]:
        return learned.ks.tolist()

    def widest_sweep(self, per_class: int, shape: tuple[int, int]) -> Sequence[float]:
        return tuple(k for k in self.control.steps if k <= shape[0] * shape[1])

    def shared_components(self, learned: LinearMachines) -> Components:
        pca, shape = learned.pca, self.record_.frame.shape
        # Halved, to go from pixels in −1..1 back to 0..1.
        images, origin = (pca.axes * (pca.spread / 2)).reshape(-1, *shape), (pca.mean + 1) / 2
        return Components(
            pca.singular_values,
            pca.energy,
            images,
            lambda batch: pca.project(self.features(batch)),
            origin.reshape(shape),
        )

    def arrays(self, learned: LinearMachines, value: float) -> dict[str, Floats]:
        w = learned.at(value)
        return {**learned.pca.arrays(int(value)), "W": w[:, 1:], "b": w[:, 0]}
