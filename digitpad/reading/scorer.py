"""Which mark is this candidate, if it is one at all?

A kernel machine has learned this from generated lines, which were cut just as real ones are. So it
knows signs by their size and place, and halves and pairs of digits as a class of their own.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, pairwise

import numpy as np

from digitpad.base.arrays import DIGITS, Floats
from digitpad.base.assets import asset
from digitpad.base.linalg import squared_norms
from digitpad.base.parallel import BLOCK, chunks
from digitpad.classifiers.kernel import KernelMachine
from digitpad.classifiers.kernel_logistic import log_softmax
from digitpad.models import archive
from digitpad.reading.description import describe
from digitpad.reading.lattice import Lattice

FILE = "scorer.npz"
SIGNS = ".,-+/:"
POINTS = tuple(".,:")  # the signs that a speck can be taken for
# What each class is written as. The last three are any other mark, a speck, and no whole mark.
TEXTS = (*"0123456789", *SIGNS, "?", "", "?")
*_, OTHER, SPECK, MISCUT = range(len(TEXTS))
# The classes that share a weight in the search.
KINDS = (
    *["digit"] * DIGITS,
    "point",
    "point",
    "dash",
    "dash",
    "slash",
    "colon",
    "other",
    "speck",
    "miscut",
)


@dataclass(frozen=True)
class Projection:
    """To the principal components of a candidate's shape, and its place on a like scale."""

    axes: Floats  # (shape features, k)
    scales: Floats  # (place features,)

    def apply(self, shapes: Floats, places: Floats) -> Floats:
        return np.hstack([shapes @ self.axes, places * self.scales])


@dataclass(frozen=True)
class Scorer:
    projection: Projection
    origin: Floats
    machine: KernelMachine

    def score(self, lattices: Sequence[Lattice]) -> tuple[list[Floats], list[Floats]]:
        """For each lattice, its candidates' log-probabilities, and their shapes as unit vectors."""
        z = np.vstack(
            [
                self.projection.apply(*describe(lattice, runs)) - self.origin
                for lattice in lattices
                for runs in chunks(len(lattice), 2 * BLOCK)
            ]
        )
        fits = log_softmax(np.vstack([self.machine.scores(z[rows]) for rows in chunks(len(z))]))
        shapes = z[:, : self.projection.axes.shape[1]]
        looks = shapes / np.sqrt(squared_norms(shapes))[:, None]
        ends = list(accumulate(map(len, lattices), initial=0))
        own = [slice(*span) for span in pairwise(ends)]
        return [fits[rows] for rows in own], [looks[rows] for rows in own]


def any_digit(fits: Floats) -> Floats:
    """The log-probability of being a digit at all."""
    return np.logaddexp.reduce(fits[..., :DIGITS], axis=-1)


@cache
def shipped_scorer() -> Scorer:
    return archive.restore(Scorer, "scorer", archive.read(asset("models", FILE))[1])
