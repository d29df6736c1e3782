"""Tell writing from the other dark things in a photo: grain, shadows, edges and the table.

A small kernel machine has learned this from generated photos, by the measures of each patch.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from digitpad.base.arrays import Floats
from digitpad.base.assets import asset
from digitpad.base.parallel import chunks
from digitpad.classifiers.kernel import KernelMachine
from digitpad.classifiers.kernel_logistic import log_softmax
from digitpad.models import archive

FILE = "sieve.npz"


@dataclass(frozen=True)
class Sieve:
    mean: Floats
    spread: Floats
    machine: KernelMachine  # for clutter and for writing

    def chances(self, measures: Floats) -> Floats:
        """The probability that each patch is writing."""
        z = (measures - self.mean) / self.spread
        scores = np.vstack([self.machine.scores(z[rows]) for rows in chunks(len(z))])
        return np.exp(log_softmax(scores)[:, 1])


@cache
def shipped_sieve() -> Sieve:
    return archive.restore(Sieve, "sieve", archive.read(asset("models", FILE))[1])
