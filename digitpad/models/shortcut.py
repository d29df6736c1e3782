"""A small kernel machine that answers the easy images, to spare a large one most of its work."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from digitpad.base.arrays import Floats, Integers, Mask, one_hot
from digitpad.classifiers.kernel import KernelMachine, fitted_to_all
from digitpad.features.batch import Batch
from digitpad.features.pca import Pca
from digitpad.models.kernel_fit import KernelRecipe
from digitpad.models.samples import Samples

RECIPE = KernelRecipe(
    partial(Batch.gradients, straight=True), components=80, centres=900, sharpness=0.6, ridge=0.02
)
IMAGES = 24_000  # to learn from; a smaller set gets no shortcut
LEAD = 0.55  # with this much, it agreed with the large machine on all of 34,000 new digits


@dataclass(frozen=True)
class Shortcut:
    pca: Pca
    machine: KernelMachine
    lead: float = LEAD  # of the best score over the next, that settles an image

    @classmethod
    def fit(cls, samples: Samples) -> "Shortcut":
        rows = samples.rng.permutation(np.flatnonzero(~samples.held_out))[:IMAGES]
        labels = samples.labels[rows]
        fit = RECIPE.fit(samples.images, rows[::4], rows, labels, samples.rng)
        targets = one_hot(labels, samples.classes)
        return cls(fit.pca, fitted_to_all(fit.machine, fit.z, targets, RECIPE.ridge))

    def deferring_to(self, answers: Integers, batch: Batch) -> "Shortcut":
        """With a lead at which it contradicts none of the large machine's `answers`."""
        scores, _ = self.scores(batch)
        contradictions = _leads(scores)[scores.argmax(axis=1) != answers]
        return replace(self, lead=float(contradictions.max(initial=LEAD)))

    def scores(self, batch: Batch) -> tuple[Floats, Mask]:
        """The (n, C) scores, and which images they settle."""
        scores = self.machine.scores(self.pca.project(RECIPE.features(batch)))
        return scores, _leads(scores) > self.lead


def _leads(scores: Floats) -> Floats:
    *_, second, best = np.sort(scores, axis=1).T
    return best - second
