"""Is this mark a digit at all? The shipped models ask this gate.

A Gaussian kernel machine learns 1 for digits and 0 for other marks. A new kind of mark is caught in
two ways: far from everything that the machine has seen, its output falls to 0; and the digits'
principal components describe such a mark badly, which counts against it.
"""

import os
from dataclasses import dataclass
from functools import cache

import numpy as np

from digitpad.base.arrays import Array, Floats, spread_out
from digitpad.base.assets import asset
from digitpad.base.errors import DigitpadError, errors_about
from digitpad.base.linalg import squared_norms
from digitpad.classifiers.kernel import KernelMachine
from digitpad.features.batch import Batch
from digitpad.features.pca import Pca
from digitpad.models import archive
from digitpad.models.images import Images
from digitpad.models.kernel_fit import PCA_SAMPLES, KernelRecipe

FILE = "gate.npz"
SUSPICION = 3.5  # how much what the components leave out counts against a mark
BOUNDARY = 0.1  # the evidence at a digitness of one half
STEEPNESS = 12


def _describe(pca: Pca, x: Floats) -> Floats:
    """The principal components, and the length of what they leave out: little, for a digit."""
    z = pca.project(x)
    left_out = np.sqrt(np.maximum(squared_norms(x - pca.mean) - squared_norms(z), 0))
    return np.column_stack([z, left_out])


RECIPE = KernelRecipe(
    Batch.both_gradients, components=80, centres=7000, sharpness=1.5, ridge=0.05, project=_describe
)


@dataclass(frozen=True)
class Gate:
    pca: Pca  # of the digits alone
    machine: KernelMachine

    @classmethod
    def fit(cls, digits: Array, others: Array, rng: np.random.Generator) -> "Gate":
        """From fitted 28×28 images of digits and of other marks."""
        images = Images.of(np.concatenate([digits, others]))
        rows, some = np.arange(len(images)), spread_out(len(digits), PCA_SAMPLES)
        fit = RECIPE.fit(images, some, rows, (rows < len(digits)).astype(int), rng)
        weights, gamma = fit.machine.weights[:, 1:2], fit.machine.gamma
        return cls(fit.pca, KernelMachine(fit.z[fit.chosen], weights, gamma))

    def digitness(self, fitted: Batch) -> Floats:
        z = _describe(self.pca, fitted.both_gradients())
        evidence = self.machine.scores(z)[:, 0] - SUSPICION * z[:, -1]
        return 1 / (1 + np.exp(STEEPNESS * (BOUNDARY - evidence)))

    def save(self, path: str | os.PathLike[str]) -> None:
        archive.write(path, {}, {"gate": self})

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Gate":
        with errors_about(path):
            try:
                return archive.restore(cls, "gate", archive.read(path)[1])
            except KeyError as error:
                raise DigitpadError(archive.DAMAGED) from error


@cache
def shipped_gate() -> Gate:
    return Gate.load(asset("models", FILE))


def digitness(fitted: Batch) -> Floats:
    """(n,), from 0 for a letter or scribble to 1 for a digit."""
    return shipped_gate().digitness(fitted)
