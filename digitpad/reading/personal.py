"""The user's own digits, which pull the answer their way when a drawing is like one of them."""

import numpy as np

from digitpad.base.arrays import Floats, Integers, one_hot
from digitpad.features.batch import Batch


class Personal:
    def __init__(self, fitted: Floats, labels: Integers) -> None:
        self._features, self._labels = Batch(fitted).both_gradients(), labels

    def adjust(
        self, fitted: Batch, probabilities: Floats, digitness: Floats
    ) -> tuple[Floats, Floats]:
        """A model's (n, 10) probabilities and the gate's (n,) digitness, corrected."""
        likeness = fitted.both_gradients() @ self._features.T
        known = likeness.max(axis=1) > 0.97
        taught = one_hot(self._labels[likeness.argmax(axis=1)])
        return np.where(known[:, None], taught, probabilities), np.maximum(digitness, known)
