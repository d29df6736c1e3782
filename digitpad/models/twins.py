"""A second opinion for a model of few examples, which cannot tell how alike its classes are.

Five c's and five C's differ by chance, and any method will find that difference and trust it. So
the nearest example of the answer must also be nearer than that of every other class, by more than
hands differ: with d and d′ their distances, the odds are at most exp((d′² − d²) / margin).
"""

from dataclasses import dataclass

import numpy as np

from digitpad.base.arrays import Floats, Integers
from digitpad.features.batch import Batch
from digitpad.models.emphasis import discriminants
from digitpad.models.examples import Examples

MARGIN = 0.018  # for one example of each class; chosen on letters and gestures


@dataclass(frozen=True)
class Twins:
    examples: Floats  # (m, d) discriminants, class after class
    starts: Integers  # (C,): where each class's rows begin
    margin: float

    @classmethod
    def fit(cls, examples: Examples) -> "Twins":
        _, starts = np.unique(examples.labels, return_index=True)
        z = discriminants(Batch(examples.images / np.float32(255)).both_gradients())
        return cls(z, starts, MARGIN / np.sqrt(len(z) / len(starts)))

    def tempered(self, batch: Batch, probabilities: Floats) -> Floats:
        """(n, C): the nearest other class gets what the answer may not keep, short of a tie."""
        cosines = discriminants(batch.both_gradients()) @ self.examples.T
        squares = 2 - 2 * np.maximum.reduceat(cosines, self.starts, axis=1)
        marks, best = np.arange(len(batch)), probabilities.argmax(axis=1)
        own, squares[marks, best] = squares[marks, best], np.inf
        twin = squares.argmin(axis=1)
        most = 0.5 + 0.5 * np.tanh((squares[marks, twin] - own) / self.margin / 2)
        shares = probabilities.copy()
        lead = shares[marks, best] - shares[marks, twin]
        excess = (shares[marks, best] - np.maximum(most, 0.5)).clip(0, 0.49 * lead)
        shares[marks, best] -= excess
        shares[marks, twin] += excess
        return shares
