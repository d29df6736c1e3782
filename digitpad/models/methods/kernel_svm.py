"""`kernel-svm`: edge directions, principal components, then a Gaussian kernel machine."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from digitpad.base.arrays import Array, Floats, Integers, one_hot, spread_out
from digitpad.base.errors import DigitpadError
from digitpad.base.progress import stage, track
from digitpad.classifiers.kernel import KernelMachine, WorkingSet, grow
from digitpad.explain.charts import Chart, Gallery, Tile
from digitpad.features.batch import Batch
from digitpad.features.gradients import FEATURES
from digitpad.features.pca import Pca, sums
from digitpad.ink.levels import to_bytes
from digitpad.models.components import NOT_PIXELS, Components, component_pictures
from digitpad.models.control import Control, check_positive
from digitpad.models.estimator import setting
from digitpad.models.explanation import Case
from digitpad.models.model import Model
from digitpad.models.samples import Samples

PCA_SAMPLES = 12_000  # more hardly moves the leading components
PLAIN_WEIGHT = 0.5  # straightening helps most digits and hurts a few, so the plain image has a say
SHOWN = 5  # training digits on each side of an explanation
NEAR = 12  # they are picked from so many that are most like the drawing


@dataclass(frozen=True)
class KernelMachines:
    pca: Pca
    pictures: Floats  # (max k, h, w)
    mean_picture: Floats  # (h, w)
    centres: Floats  # (m, max k), at half precision: the working set
    images: Array  # (m, h, w) uint8: the same samples, to show
    labels: Integers  # (m,)
    ks: Integers  # the numbers of components that have weights
    gammas: Floats  # (len(ks),)
    weights: Floats  # (len(ks), m, 10)

    @cached_property
    def at(self) -> dict[float, KernelMachine]:
        return {
            int(k): KernelMachine(self.centres[:, :k], weights, float(gamma))
            for k, gamma, weights in zip(self.ks, self.gammas, self.weights, strict=True)
        }


@dataclass(eq=False, kw_only=True)
class KernelSvm(Model[KernelMachines]):
    name = "kernel-svm"
    title = "Edge directions and a kernel machine"
    control = Control("k", "number of principal components", (10, 20, 40, 80, 160))
    score_name = "SVM score"
    learns = KernelMachines

    k: int = 160
    sharpness: float = setting(0.4, "the kernel's γ, times the mean ‖z‖²")
    ridge: float = setting(0.02, "λ, which keeps the weights small")
    working_set: int | None = setting(None, "digits to keep; by default a tenth, 6,000 to 9,000")

    def check_settings(self) -> None:
        super().check_settings()
        check_positive("sharpness", self.sharpness)
        check_positive("ridge", self.ridge)
        if self.ridge < 1e-3:
            raise DigitpadError(f"ridge must be at least 0.001, not {self.ridge}")
        if (k := max(self.values_to_train())) > FEATURES:
            raise DigitpadError(f"k = {k} is out of range: the most is {FEATURES}")
        if self.working_set is not None:
            check_positive("working_set", self.working_set, whole=True)
            if not 100 <= self.working_set <= 16_000:
                raise DigitpadError("working_set must be from 100 to 16,000")

    def features(self, batch: Batch) -> Floats:
        if not self.straighten:
            return batch.gradients(False)
        return np.hstack([batch.gradients(True), PLAIN_WEIGHT * batch.gradients(False)])

    def learn(self, samples: Samples) -> tuple[KernelMachines, KernelMachines]:
        ks = np.unique(self.values_to_train())
        with stage("", 0, 0.3):
            pca, rows, z = self._reduce(samples, ks[-1])
        # The spread of z grows with k, so each k has its own γ.
        some = spread_out(len(z), 3000)
        mean_squares = (z[some].astype(float) ** 2).mean(axis=0).cumsum()[ks - 1]
        gammas = self.sharpness / np.maximum(mean_squares, 1e-6)
        with stage("", 0.3, 1):
            chosen, without, whole = self._solve(samples, rows, z, ks, gammas)

        shown = samples.images.batch(rows[some]).images(self.straighten)
        mean_picture = shown.mean(axis=0)
        pictures = component_pictures(shown - mean_picture, z[some])
        images = samples.images.table(lambda batch: to_bytes(batch.plain), rows[chosen])
        labels = samples.labels[rows[chosen]]
        learned = KernelMachines(
            pca, pictures, mean_picture, z[chosen], images, labels, ks, gammas, whole
        )
        return replace(
            learned, centres=learned.centres[: without.shape[1]], weights=without
        ), learned

    def _reduce(self, samples: Samples, k: int) -> tuple[Pca, Integers, Floats]:
        """The principal components, the rows to learn from, and those rows' coefficients."""
        images, rows = samples.images, samples.as_many_as_fit(k)
        pca = Pca.fit(images.map(lambda b: sums(self.features(b)), samples.some(PCA_SAMPLES)), k)
        # Rounded as the file will be, so that a saved model gives the very same scores.
        z = images.table(lambda b: pca.project(self.features(b)).astype(np.float16), rows)
        return pca, rows, z

    def _solve(
        self, samples: Samples, rows: Integers, z: Floats, ks: Integers, gammas: Floats
    ) -> tuple[Integers, Floats, Floats]:
        """The working set, and the weights at each k before and after its last round."""
        labels, kept = samples.labels[rows], (~samples.held_out[rows]).sum()
        size = self.working_set or int(np.clip(len(z) // 10, 6000, 9000))
        with stage("", 0, 1 / len(ks)):
            solver = WorkingSet(float(gammas[-1]), self.ridge)
            chosen, *largest = grow(solver, z, labels, kept, size, samples.rng)
        # Fewer components reuse that working set, with its last round again left out at first.
        rounds = np.split(chosen, [len(largest[0].centres)])
        machines = []
        with stage("", 1 / len(ks), 1):
            for k, gamma in track(list(zip(ks[:-1], gammas, strict=False)), ""):
                solver = WorkingSet(float(gamma), self.ridge)
                machines.append([solver.add(z[new, :k], one_hot(labels[new])) for new in rounds])
        without, whole = zip(
            *([m.weights for m in pair] for pair in [*machines, largest]), strict=True
        )
        return chosen, np.stack(without), np.stack(whole)

    def apply(self, learned: KernelMachines, batch: Batch, values: Sequence[float]) -> Floats:
        z = learned.pca.project(self.features(batch), int(max(values)))
        return np.stack([learned.at[k].scores(z[:, : int(k)]).T for k in values])

    def answerable(self, learned: KernelMachines) -> Sequence[int]:
        return learned.ks.tolist()

    def components(self, digit: int) -> Components:
        learned, pca = self.learned_, self.learned_.pca
        return Components(
            pca.singular_values, pca.energy, learned.pictures, learned.mean_picture, note=NOT_PIXELS
        )

    def coefficients(self, batch: Batch, digit: int) -> Floats:
        return self.learned_.pca.project(self.features(batch))

    def arrays(self) -> dict[str, Floats]:
        machine = self.learned_.at[self.k]
        own = {
            "centres": machine.centres,
            "alpha": machine.weights,
            "gamma": np.array(machine.gamma),
        }
        return self.learned_.pca.arrays(self.k) | own

    def likeness(self, case: Case) -> Floats:
        """The kernel between the drawing and each stored training digit."""
        z = self.learned_.pca.project(self.features(case.batch), case.k)
        return self.learned_.at[case.k].likeness(z)[0]

    def parts(self, case: Case) -> Floats:
        """Each training digit's push: its weight times its likeness to the drawing."""
        return self._weights(case) * self.likeness(case)

    def explanations(self) -> dict[str, Callable[[Case], Chart]]:
        return {"Witnesses": self.witnesses, "Most alike": self.most_alike}

    def witnesses(self, case: Case) -> Gallery:
        # The very largest weights are on odd digits, and those push alike on every drawing.
        likeness = self.likeness(case)
        pushes, tiles = self._weights(case) * likeness, []
        for digit, sign in zip(case.pair, (1, -1), strict=True):
            side = np.flatnonzero(sign * pushes > 0)
            near = side[_largest(likeness[side] * (self.learned_.labels[side] == digit), NEAR)]
            heaviest = near[_largest(sign * pushes[near], SHOWN)]
            tiles += [self._tile(row, f"{pushes[row]:+.2f}") for row in heaviest]
        sides = [f"for {digit}" for digit in case.pair]
        return Gallery("Similar training digits that weighed most", tiles, SHOWN, sides)

    def most_alike(self, case: Case) -> Gallery:
        likeness = self.likeness(case)
        tiles = [self._tile(row, f"{likeness[row]:.0%}") for row in _largest(likeness, 2 * SHOWN)]
        return Gallery("The stored digits most like yours", tiles)

    def _weights(self, case: Case) -> Floats:
        weights = self.learned_.at[case.k].weights
        return weights[:, case.winner] - weights[:, case.rival]

    def _tile(self, row: int, figure: str) -> Tile:
        return Tile(f"{self.learned_.labels[row]}: {figure}", self.learned_.images[row] / 255)

    def how_it_works(self, case: Case) -> str:
        machine, pushes = self.learned_.at[case.k], self.parts(case).astype(float)
        votes = f"{pushes.clip(min=0).sum():,.2f} − {-pushes.clip(max=0).sum():,.2f}"
        return (
            f"<p>Edge directions are reduced to k = {case.k} principal components z. Each of "
            f"{len(machine.centres):,} stored training digits then votes with its weight α, times "
            "its likeness to yours. The weights solve (K + λI) α = Y, and the highest score "
            "wins.</p><p>score = Σ α<sub>i</sub> exp(−γ‖z − z<sub>i</sub>‖²), &nbsp; "
            f"γ = {machine.gamma:.2f}</p><p>The votes for and against nearly cancel:<br>"
            f"score<sub>{case.winner}</sub> − score<sub>{case.rival}</sub> = {votes} "
            f"= <b>{pushes.sum():.2f}</b></p>"
        )


def _largest(values: Floats, count: int) -> Integers:
    """Where the largest values are, in falling order."""
    some = (
        np.argpartition(-values, count)[:count] if len(values) > count else np.arange(len(values))
    )
    return some[np.argsort(-values[some])]
