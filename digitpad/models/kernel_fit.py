"""Principal components, then a Gaussian kernel machine: `kernel-svm`, the gate, and more."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from digitpad.base.arrays import Floats, Integers, spread_out
from digitpad.base.linalg import squared_norms
from digitpad.base.progress import progress_from
from digitpad.classifiers.kernel import KernelMachine, WorkingSet, grow
from digitpad.features.batch import Batch
from digitpad.features.pca import Pca, sums
from digitpad.models.images import Images

PCA_SAMPLES = 12_000  # more hardly moves the leading components


class KernelFit(NamedTuple):
    pca: Pca
    z: Floats  # the coefficients of the rows that it learned from
    chosen: Integers  # the working set, among those
    trial: KernelMachine  # before the last round
    machine: KernelMachine


@dataclass(frozen=True)
class KernelRecipe:
    features: Callable[[Batch], Floats]
    components: int
    centres: int
    sharpness: float  # γ, times the mean ‖z‖²
    ridge: float
    project: Callable[[Pca, Floats], Floats] = Pca.project

    def fit(
        self,
        images: Images,
        pca_rows: Integers,
        rows: Integers,
        labels: Integers,
        rng: np.random.Generator,
        held_out: int = 0,
    ) -> KernelFit:
        """`labels` are those of `rows`, whose last `held_out` wait for the last round."""
        pca, z = self._reduce(images, pca_rows, rows)
        return KernelFit(pca, z, *self._grow(z, labels, len(z) - held_out, rng))

    def gamma(self, z: Floats) -> float:
        spread = squared_norms(z[spread_out(len(z), 3000)].astype(float)).mean()
        return self.sharpness / max(float(spread), 1e-6)

    @progress_from(0, 0.3)
    def _reduce(self, images: Images, pca_rows: Integers, rows: Integers) -> tuple[Pca, Floats]:
        pca = Pca.fit(images.map(lambda b: sums(self.features(b)), pca_rows), self.components)
        # Rounded as a file will be, so that a saved machine gives the very same scores.
        return pca, images.table(lambda b: self.project(pca, self.features(b)).astype("f2"), rows)

    @progress_from(0.3, 1)
    def _grow(
        self, z: Floats, labels: Integers, kept: int, rng: np.random.Generator
    ) -> tuple[Integers, KernelMachine, KernelMachine]:
        return grow(WorkingSet(self.gamma(z), self.ridge), z, labels, kept, self.centres, rng)
