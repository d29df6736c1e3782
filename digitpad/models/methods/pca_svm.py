"""`pca-svm`: principal components of the pixels, then ten linear support vector machines."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from digitpad.base.arrays import DIGITS, Floats, Integers
from digitpad.base.errors import DigitpadError
from digitpad.base.progress import stage, stages
from digitpad.classifiers.linear_svm import newton, one_against_the_rest, sgd
from digitpad.explain.charts import Chart, Gallery, Tile
from digitpad.features.batch import Batch
from digitpad.features.pca import Pca, sums
from digitpad.models.components import Components
from digitpad.models.control import Control, check_positive
from digitpad.models.estimator import setting
from digitpad.models.explanation import Case, parts_plot
from digitpad.models.model import Model
from digitpad.models.samples import Samples

SOLVERS = ("newton", "sgd")


@dataclass(frozen=True)
class LinearMachines:
    pca: Pca
    ks: Integers  # the numbers of components that have weights
    weights: Floats  # (len(ks), 10, 1 + max k): the bias, the weights, then zeros
    losses: Floats  # (len(ks), stages): the hinge loss as `sgd` went; empty for `newton`

    def at(self, k: float) -> Floats:
        return self.weights[np.searchsorted(self.ks, k), :, : int(k) + 1]


def with_constant(z: Floats) -> Floats:
    return np.column_stack([np.ones(len(z), z.dtype), z])


@dataclass(eq=False, kw_only=True)
class PcaSvm(Model[LinearMachines]):
    name = "pca-svm"
    title = "Principal components and linear SVMs"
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
        with stage("", 0, 0.2):
            chunks = samples.images.map(lambda batch: sums(self.features(batch)))
            pca = Pca.fit(chunks, ks[-1], self.standardise)
        with stage("", 0.2, 0.3):
            rows = samples.as_many_as_fit(ks[-1] + 1)
            x = samples.images.table(lambda b: with_constant(pca.project(self.features(b))), rows)
        y, kept = one_against_the_rest(samples.labels[rows]), (~samples.held_out[rows]).sum()

        weights = np.zeros((2, len(ks), DIGITS, ks[-1] + 1), np.float32)
        losses = []
        with stage("", 0.3, 1):
            for i, k in enumerate(stages(ks.tolist(), "", weights=ks.tolist())):
                columns = np.ascontiguousarray(x[:, : k + 1])
                with stage("", 0, 0.7):
                    trial, _ = self.solve(columns[:kept], y[:, :kept])
                with stage("", 0.7, 1):
                    final, loss = self.solve(columns, y, trial)
                weights[:, i, :, : k + 1] = trial, final
                losses.append(loss)
        without, whole = (LinearMachines(pca, ks, w, np.array(losses)) for w in weights)
        return without, whole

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

    def components(self, digit: int) -> Components:
        pca, shape = self.learned_.pca, self.record.frame.shape
        # Halved, to go from pixels in −1..1 back to 0..1.
        images, origin = (pca.axes * (pca.spread / 2)).reshape(-1, *shape), (pca.mean + 1) / 2
        return Components(pca.singular_values, pca.energy, images, origin.reshape(shape))

    def coefficients(self, batch: Batch, digit: int) -> Floats:
        return self.learned_.pca.project(self.features(batch))

    def arrays(self) -> dict[str, Floats]:
        w = self.learned_.at(self.k)
        return {**self.learned_.pca.arrays(self.k), "W": w[:, 1:], "b": w[:, 0]}

    def weight_images(self, k: int) -> Floats:
        """(10, h, w): each digit's weights, carried back from components to pixels."""
        pca = self.learned_.pca
        pixels = self.learned_.at(k)[:, 1:] @ pca.axes[:k] / pca.spread
        return pixels.reshape(DIGITS, *self.record.frame.shape)

    def parts(self, case: Case) -> Floats:
        """The bias, then each component's push."""
        winner, rival = self.learned_.at(case.k)[list(case.pair)]
        z = self.learned_.pca.project(self.features(case.batch), case.k)
        return (winner - rival) * with_constant(z)[0]

    def explanations(self) -> dict[str, Callable[[Case], Chart]]:
        return {
            "Pixels": self.pushes,
            "Weights": self.weight_gallery,
            "Components": lambda case: parts_plot(
                case, self.parts(case), "component (0 is the bias)"
            ),
        }

    def pushes(self, case: Case) -> Gallery:
        pca, x = self.learned_.pca, self.features(case.batch)
        image = case.batch.images(self.straighten)[0]
        rebuilt = (pca.rebuild(pca.project(x, case.k)).reshape(image.shape) + 1) / 2
        winner, rival = self.weight_images(case.k)[list(case.pair)]
        push = (winner - rival) * (x - pca.mean).reshape(image.shape)
        tiles = [
            Tile("your digit", image),
            Tile(f"from {case.k} components", rebuilt),
            Tile(f"for {case.winner} or for {case.rival}", signed=push),
        ]
        return Gallery(f"Blue pixels pushed for {case.winner}, orange ones against", tiles)

    def weight_gallery(self, case: Case) -> Gallery:
        images = self.weight_images(case.k)
        tiles = [
            Tile(str(digit), signed=images[digit], marked=digit == case.winner)
            for digit in self.classes_.tolist()
        ]
        return Gallery("Each digit's weights: ink on blue raises its score", tiles)

    def how_it_works(self, case: Case) -> str:
        biases = self.learned_.at(case.k)[:, 0]
        lines = [
            f"score<sub>{d}</sub> = {case.scores[d] - biases[d]:.2f} {biases[d]:+.2f} "
            f"= <b>{case.scores[d]:.2f}</b>"
            for d in case.pair
        ]
        return (
            f"<p>The image, less the mean image m, is projected on the k = {case.k} directions V "
            "in which digits vary most. Each digit has a plane that parts it from the other nine "
            "by the widest margin, and the highest score wins.</p>"
            "<p>z = V<sub>k</sub>ᵀ(x − m), &nbsp; score = w·z + b</p>"
            f"<p>{'<br>'.join(lines)}</p>"
        )
