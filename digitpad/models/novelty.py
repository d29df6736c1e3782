"""Is a mark one of a model's classes at all? Judged by the model's own training images.

A class's examples are the rows of X, as unit vectors of edge directions. What they cannot draw
of a mark x is the residual r² = 1 − xᵀXᵀ(XXᵀ + λI)⁻¹X x: a subspace with a soft edge. The same
inverse gives each example's residual against the others, which is what is usual for the class.
A mark is unknown if, for every class, log r² is nearer to a stranger's than to the usual.
"""

from dataclasses import dataclass

import numpy as np

from digitpad.base.arrays import Floats, Integers
from digitpad.features.batch import Batch
from digitpad.models.examples import Examples

RIDGE = 0.03  # λ
# Values of log r².
STRANGER = -0.8  # for a mark that has nothing to do with the class
FIRST_GUESS = -2.4  # for a class's own marks; counts as one example, and stands in for a lone one
STEADIEST = -4.1  # examples that are more alike than this are copies, and no hand is that steady
REACH = 0.45  # how far a class extends from its usual towards a stranger's
STEEPNESS = 5


@dataclass(frozen=True)
class Novelty:
    directions: Floats  # (m, d): L⁻¹X of each class in turn, where LLᵀ = XXᵀ + λI
    starts: Integers  # (C,): where each class's rows begin
    limits: Floats  # (C,): the largest log r² of a known mark

    @classmethod
    def fit(cls, examples: Examples) -> "Novelty":
        classes = [examples.of_class(index) for index in np.unique(examples.labels)]
        directions, limits = zip(*(_describe(one.both_gradients()) for one in classes), strict=True)
        starts = np.cumsum([0, *map(len, directions[:-1])])
        return cls(np.vstack(directions), starts, np.array(limits))

    def familiarity(self, batch: Batch) -> Floats:
        """(n,), from 0 for a mark unlike every class to 1 for a usual one."""
        drawn = np.add.reduceat((batch.both_gradients() @ self.directions.T) ** 2, self.starts, 1)
        excess = (np.log(np.maximum(1 - drawn, 1e-6)) - self.limits).min(axis=1)
        return batch.plain.any(axis=(1, 2)) / (1 + np.exp(STEEPNESS * excess))


def _describe(x: Floats) -> tuple[Floats, float]:
    whitening = np.linalg.inv(np.linalg.cholesky(x.astype(float) @ x.T + RIDGE * np.eye(len(x))))
    left_out = 1 / (whitening**2).sum(axis=0) - RIDGE  # 1 / [(XXᵀ + λI)⁻¹]ᵢᵢ − λ
    seen = np.log(left_out.clip(1e-6)) if len(x) > 1 else []
    usual = max(np.mean([FIRST_GUESS, *seen]), STEADIEST)
    return whitening.astype(np.float32) @ x, float(usual + REACH * (STRANGER - usual))
