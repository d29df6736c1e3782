"""From scores to probabilities, by one temperature fitted on held-out data."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from digitpad.base.arrays import Floats, Integers

SURE = 0.8  # the least confidence that counts as sure
KNOWN = 0.5  # the least familiarity of a mark that is one of the model's classes


def anchors_among(values: Sequence[float]) -> list[float]:
    """The temperature changes smoothly with k, and most at small k, so a few values are enough."""
    places = np.unique(np.geomspace(1, len(values), 6).round().astype(int))
    return [values[place - 1] for place in places]


def evidence_of(scores: Floats, lowest_wins: bool) -> Floats:
    """Residuals grow with the amount of ink, so it is their ratios that tell."""
    return -np.log(scores + 1e-3) if lowest_wins else scores


def softmax(logits: Floats, axis: int = -1) -> Floats:
    shares = np.exp(logits - logits.max(axis=axis, keepdims=True))
    return shares / shares.sum(axis=axis, keepdims=True)


@dataclass(frozen=True)
class Calibration:
    """P(class) = softmax(β · evidence), with β known at some values of the method's control."""

    values: Floats
    betas: Floats

    @classmethod
    def fit(cls, values: Sequence[float], evidence: Floats, answers: Integers) -> "Calibration":
        """Maximise the likelihood of `answers`, given (values, classes, n) held-out evidence.

        At the maximum, the expected evidence equals the right answers' evidence. It rises with β,
        so bisection finds it.
        """
        count = len(answers)
        right = evidence[:, answers, np.arange(count)].sum(axis=1)
        # One more sample that could be anything keeps a small, faultless set from giving certainty.
        target = (right + evidence.mean(axis=(1, 2))) / (count + 1)
        low, high = np.full((2, len(values)), np.log([[0.01], [1e4]]), np.float32)
        for _ in range(12):
            middle = (low + high) / 2
            shares = softmax(np.exp(middle)[:, None, None] * evidence, axis=1)
            too_sure = (shares * evidence).sum(axis=(1, 2)) / count > target
            low, high = np.where(too_sure, low, middle), np.where(too_sure, middle, high)
        return cls(np.array(values, float), np.exp((low + high) / 2))

    @classmethod
    def cautious(cls) -> "Calibration":
        """For a model that was not calibrated."""
        return cls(np.ones(1), np.ones(1))

    def beta(self, value: float) -> float:
        return float(np.interp(np.log(value), np.log(self.values), self.betas))
