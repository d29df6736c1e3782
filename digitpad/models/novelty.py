"""Is a mark one of a model's classes at all? Judged by the model's own training images.

A class's examples are the rows of X, as unit vectors of edge directions. What they cannot draw
of a mark x is the residual r² = 1 − xᵀXᵀ(XXᵀ + λI)⁻¹X x: a subspace with a soft edge. The same
inverse gives each example's residual against the others, which is what is usual for the class.
A mark is unknown if, for every class, its r² is several times the usual.
"""

from dataclasses import dataclass

import numpy as np

from digitpad.base.arrays import Floats, Integers
from digitpad.base.parallel import in_parallel
from digitpad.features.batch import Batch
from digitpad.ink.fit import fit_ink
from digitpad.models.examples import Examples

RIDGE = 0.03  # λ
# Values of log r², chosen on training images of digits, letters and gestures.
FIRST_GUESS = (-2.4,) * 3  # what is usual, before there are examples to tell
STEADIEST = -4.1  # examples that are more alike than this are copies, and no hand is that steady
REACH = 1.1  # beyond the usual; people's own marks spread by about 0.55
FARTHEST = -1.2  # however much a class varies, a stranger's r² of about 0.45 stays outside
STEEPNESS = 5


@dataclass(frozen=True)
class Novelty:
    directions: Floats  # (m, d): L⁻¹X of each class in turn, where LLᵀ = XXᵀ + λI
    starts: Integers  # (C,): where each class's rows begin
    limits: Floats  # (C,): the largest log r² of a known mark
    refits: bool  # whether images first get the standard size and pen, which drawings have

    @classmethod
    def fit(cls, examples: Examples, refits: bool) -> "Novelty":
        def describe(index: int) -> tuple[Floats, float]:
            return _describe(_edges(examples.of_class(index), refits))

        classes = np.unique(examples.labels).tolist()
        directions, limits = zip(*in_parallel(describe, classes), strict=True)
        starts = np.cumsum([0, *map(len, directions[:-1])])
        return cls(np.vstack(directions), starts, np.array(limits), refits)

    def familiarity(self, batch: Batch) -> Floats:
        """(n,), from 0 for a mark unlike every class to 1 for a usual one."""
        along = _edges(batch, self.refits) @ self.directions.T
        drawn = np.add.reduceat(along**2, self.starts, 1)
        excess = (np.log(np.maximum(1 - drawn, 1e-6)) - self.limits).min(axis=1)
        return batch.plain.any(axis=(1, 2)) / (1 + np.exp(STEEPNESS * excess))


def _edges(batch: Batch, refits: bool) -> Floats:
    fitted = Batch(np.stack([fit_ink(image) for image in batch.plain])) if refits else batch
    return fitted.both_gradients()


def _describe(x: Floats) -> tuple[Floats, float]:
    whitening = np.linalg.inv(np.linalg.cholesky(x.astype(float) @ x.T + RIDGE * np.eye(len(x))))
    left_out = 1 / (whitening**2).sum(axis=0) - RIDGE  # 1 / [(XXᵀ + λI)⁻¹]ᵢᵢ − λ
    seen = np.log(left_out.clip(1e-6)) if len(x) > 1 else []
    usual = max(np.mean([*FIRST_GUESS, *seen]), STEADIEST)
    return whitening.astype(np.float32) @ x, min(float(usual) + REACH, FARTHEST)
