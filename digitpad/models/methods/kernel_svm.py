"""`kernel-svm`: edge directions, principal components, then a Gaussian kernel machine."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

import numpy as np

from digitpad.base.arrays import Array, Floats, Integers, one_hot, spread_out
from digitpad.base.errors import DigitpadError
from digitpad.base.linalg import highest
from digitpad.base.progress import progress_from, track
from digitpad.classifiers.kernel import KernelMachine, WorkingSet
from digitpad.features.batch import Batch
from digitpad.features.gradients import FEATURES
from digitpad.features.pca import Pca
from digitpad.ink.levels import to_bytes
from digitpad.models.components import Components, component_pictures
from digitpad.models.control import Control, check_positive
from digitpad.models.emphasis import HELP, emphasis_for, emphasised, exported, no_emphasis
from digitpad.models.estimator import setting
from digitpad.models.kernel_fit import PCA_SAMPLES, KernelFit, KernelRecipe
from digitpad.models.model import Model
from digitpad.models.samples import Samples
from digitpad.models.shortcut import IMAGES, Shortcut

PLAIN_WEIGHT = 0.5  # straightening helps most digits and hurts a few, so the plain image has a say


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
    weights: Floats  # (len(ks), m, C)
    emphasis: Floats = field(default_factory=no_emphasis)
    shortcut: Shortcut | None = None  # for the largest k

    @cached_property
    def at(self) -> dict[float, KernelMachine]:
        return {
            int(k): KernelMachine(self.centres[:, :k], weights, float(gamma))
            for k, gamma, weights in zip(self.ks, self.gammas, self.weights, strict=True)
        }


@dataclass(eq=False, kw_only=True)
class KernelSvm(Model[KernelMachines]):
    name = "kernel-svm"
    title = "Kernel machine"
    control = Control("k", "number of principal components", (10, 20, 40, 80, 160))
    score_name = "SVM score"
    learns = KernelMachines

    k: int = 160
    sharpness: float = setting(0.4, "the kernel's γ, times the mean ‖z‖²")
    ridge: float | None = setting(None, "λ, which keeps the weights small; by default 0.02 to 0.15")
    working_set: int | None = setting(None, "images to keep; by default a tenth, 6,000 to 9,000")
    emphasis: bool = setting(True, HELP)

    def check_settings(self) -> None:
        super().check_settings()
        check_positive("sharpness", self.sharpness)
        if self.ridge is not None:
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
        learned = getattr(self, "learned_", None)
        return self._edges(learned.emphasis if learned else no_emphasis(), batch)

    def _edges(self, emphasis: Floats, batch: Batch) -> Floats:
        if len(emphasis):
            return emphasised(batch, emphasis)
        if not self.straighten:
            return batch.gradients(False)
        return np.hstack([batch.gradients(True), PLAIN_WEIGHT * batch.gradients(False)])

    def learn(self, samples: Samples) -> tuple[KernelMachines, KernelMachines]:
        ks = np.unique(self.values_to_train())
        rows, pca_rows = samples.as_many_as_fit(ks[-1]), samples.some(PCA_SAMPLES)
        labels, held_out = samples.labels[rows], int(samples.held_out[rows].sum())
        size = self.working_set or int(np.clip(len(rows) // 10, 6000, 9000))
        # The fewer images a class has, the less each should be taken at its word.
        ridge = self.ridge or float(np.clip(0.75 * samples.classes / len(rows), 0.02, 0.15))
        emphasis = emphasis_for(samples) if self.emphasis and self.straighten else no_emphasis()
        recipe = KernelRecipe(partial(self._edges, emphasis), ks[-1], size, self.sharpness, ridge)
        fit = progress_from(0, 0.7)(recipe.fit)(
            samples.images, pca_rows, rows, labels, samples.rng, held_out
        )
        trials, finals = zip(*_at_each(ks, recipe, fit, labels), strict=True)

        some = spread_out(len(rows), 3000)
        shown = samples.images.batch(rows[some]).images(self.straighten)
        learned = KernelMachines(
            fit.pca,
            pictures=component_pictures(shown - shown.mean(axis=0), fit.z[some]),
            mean_picture=shown.mean(axis=0),
            centres=fit.z[fit.chosen],
            images=samples.images.table(lambda batch: to_bytes(batch.plain), rows[fit.chosen]),
            labels=labels[fit.chosen],
            ks=ks,
            gammas=np.array([machine.gamma for machine in finals]),
            weights=np.stack([machine.weights for machine in finals]),
            emphasis=emphasis,
        )
        early = np.stack([machine.weights for machine in trials])
        trial = replace(learned, centres=learned.centres[: early.shape[1]], weights=early)
        return trial, replace(learned, shortcut=self._shortcut(trial, samples))

    @progress_from(0.9, 1)
    def _shortcut(self, trial: KernelMachines, samples: Samples) -> Shortcut | None:
        if len(samples.labels) < IMAGES or not (self.straighten and samples.held_out.any()):
            return None
        unseen = samples.images.batch(np.flatnonzero(samples.held_out))
        answers = self.apply(trial, unseen, [trial.ks[-1]])[0].argmax(axis=0)
        return Shortcut.fit(samples).deferring_to(answers, unseen)

    def apply(self, learned: KernelMachines, batch: Batch, values: Sequence[float]) -> Floats:
        z = learned.pca.project(self._edges(learned.emphasis, batch), int(max(values)))
        scores = {k: learned.at[k].scores(z[:, : int(k)]) for k in values}
        if learned.shortcut and (own := scores.get(learned.ks[-1])) is not None:
            # It is very rare for the two to differ, but no answer may depend on who asks.
            quick, is_settled = learned.shortcut.scores(batch)
            differs = is_settled & (quick.argmax(axis=1) != own.argmax(axis=1))
            own[differs] = quick[differs]
        return np.stack([scores[k].T for k in values])

    def winners_in(self, batch: Batch, values: Sequence[float]) -> Integers:
        shortcut = self.learned_.shortcut
        if not shortcut or list(values) != [self.learned_.ks[-1]]:
            return super().winners_in(batch, values)
        quick, is_settled = shortcut.scores(batch)
        winners = highest(quick.T[None])
        if not is_settled.all():
            winners[:, ~is_settled] = super().winners_in(Batch(batch.plain[~is_settled]), values)
        return winners

    def answerable(self, learned: KernelMachines) -> Sequence[int]:
        return learned.ks.tolist()

    def shared_components(self, learned: KernelMachines) -> Components:
        return Components(
            learned.pca.singular_values,
            learned.pca.energy,
            learned.pictures,
            lambda batch: learned.pca.project(self.features(batch)),
            learned.mean_picture,
            of_pixels=False,
        )

    def arrays(self, learned: KernelMachines, value: float) -> dict[str, Floats]:
        machine = learned.at[value]
        own = {"centres": machine.centres, "alpha": machine.weights}
        own |= exported(learned.emphasis)
        return learned.pca.arrays(int(value)) | own | {"gamma": np.array(machine.gamma)}


@progress_from(0.7, 0.9)
def _at_each(
    ks: Integers, recipe: KernelRecipe, fit: KernelFit, labels: Integers
) -> list[list[KernelMachine]]:
    """The trial and the final machine at each k. All use the working set of the largest."""
    rounds, classes = np.split(fit.chosen, [len(fit.trial.centres)]), fit.machine.weights.shape[1]
    machines = []
    for k in track(ks[:-1], "Solving"):
        solver = WorkingSet(recipe.gamma(fit.z[:, :k]), recipe.ridge)
        machines.append([solver.add(fit.z[r, :k], one_hot(labels[r], classes)) for r in rounds])
    return [*machines, [fit.trial, fit.machine]]
