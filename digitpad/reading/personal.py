"""The user's own digits, which pull the answer their way when a drawing is like one of them.

With r the distance to a digit's nearest taught drawing, that digit's log-probability gains

    PULL · ((REACH / r)² − 1),  or nothing beyond REACH.

The bonus has no bound as r nears 0, so no model can overrule a taught drawing.
"""

from collections.abc import Sequence

import numpy as np

from digitpad.base.arrays import DIGITS, Floats, Integers, Mask
from digitpad.base.labels import DIGIT_NAMES
from digitpad.base.parallel import chunks
from digitpad.features.batch import Batch
from digitpad.models.confidence import softmax

PULL = 2.0
REACH = 0.6  # distances are between gradient features, which have unit length
NEAR = 0.3  # a mark this close to a taught one is a digit, whatever the gate says
SAME = 0.02  # closer than this, two drawings differ only by rounding
LEAST_PROBABILITY = 1e-6  # no model is trusted to be surer than this


class Personal:
    def __init__(self, fitted: Floats, labels: Integers) -> None:
        """From (n, 28, 28) taught drawings, oldest first, and their digits."""
        features, labels = Batch(fitted).both_gradients(), np.asarray(labels)
        rows = np.flatnonzero(~_taught_again(features))
        rows = rows[np.argsort(labels[rows])]
        self._features = features[rows]
        self._digits, self._starts = np.unique(labels[rows], return_index=True)

    def adjust(
        self, fitted: Batch, names: Sequence[str], probabilities: Floats, familiarity: Floats
    ) -> tuple[Floats, Floats]:
        """A model's (n, C) probabilities and (n,) familiarity, corrected for its digit classes."""
        digits = np.array([int(name) if name in DIGIT_NAMES else -1 for name in names])
        squared = np.where(digits < 0, np.inf, fitted.remember(self._squared_distances)[:, digits])
        bonus = PULL * np.maximum(REACH**2 / squared - 1, 0)
        pulled = softmax(np.log(np.maximum(probabilities, LEAST_PROBABILITY)) + bonus)
        in_reach = bonus.any(axis=1, keepdims=True)
        return np.where(in_reach, pulled, probabilities), np.maximum(familiarity, _near(squared))

    def familiarity(self, fitted: Batch) -> Floats:
        """(n,), from 0 for a mark unlike any taught one to 1 for a copy."""
        return _near(fitted.remember(self._squared_distances))

    def _squared_distances(self, fitted: Batch) -> Floats:
        """(n, 10): r² for each digit; infinite for one that was never taught."""
        cosines = fitted.both_gradients() @ self._features.T
        squared = np.full((len(fitted), DIGITS), np.inf)
        squared[:, self._digits] = _squared_distance(np.maximum.reduceat(cosines, self._starts, 1))
        return squared


def _near(squared: Floats) -> Floats:
    return 1 / (1 + (squared.min(axis=1) / NEAR**2) ** 4)


def _taught_again(features: Floats) -> Mask:
    """Which drawings have a later copy, whose digit overrules theirs."""
    copies = (
        _squared_distance(features[rows] @ features[rows.start :].T) < SAME**2
        for rows in chunks(len(features), 512)
    )
    return np.concatenate([np.triu(block, 1).any(axis=1) for block in copies])


def _squared_distance(cosine: Floats) -> Floats:
    """Between unit vectors. Rounding may give 0 or less, which nothing can be divided by."""
    return np.maximum(2 - 2 * cosine, 1e-6)
