"""From a fitted image to an answer, and whether to trust it."""

from dataclasses import dataclass

import numpy as np

from digitpad.base.arrays import Floats
from digitpad.features.batch import Batch
from digitpad.models.confidence import softmax
from digitpad.models.model import Model
from digitpad.reading.gate import digitness
from digitpad.reading.personal import Personal

SURE = 0.8  # the least confidence that counts as sure
DIGIT_LIKE = 0.5  # the least digitness that counts as a digit


@dataclass(frozen=True, eq=False)
class Verdict:
    """What a model makes of one mark."""

    digit: int  # the best guess, even for a mark that is no digit
    runner_up: int
    probabilities: Floats  # (10,), supposing that the mark is a digit
    scores: Floats  # (10,), the method's own; NaN for digits that the model never saw
    digitness: float  # from 0 for a letter or scribble to 1 for a digit
    taught: bool  # the user's own digits overruled the model

    @property
    def is_digit(self) -> bool:
        return self.digitness >= DIGIT_LIKE

    @property
    def confidence(self) -> float:
        return float(self.probabilities[self.digit]) * (1 if self.is_digit else self.digitness)

    @property
    def sure(self) -> bool:
        return self.is_digit and self.confidence >= SURE

    @property
    def brief(self) -> str:
        """'7' when sure, '7?' when doubtful, and '?' for a mark that is no digit."""
        return f"{self.digit}{'?' * (not self.sure)}" if self.is_digit else "?"

    @property
    def doubt(self) -> str:
        """Why the answer is not sure, in words; empty if it is."""
        if self.sure:
            return ""
        return (
            f"not sure: {self.digit} or {self.runner_up}" if self.is_digit else "not sure: no digit"
        )


def in_frame(model: Model, fitted: Batch) -> Batch:
    """Fitted 28×28 marks, framed as the model's training images were."""
    images = model.record.frame.reframe(fitted.plain)
    return fitted if images is fitted.plain else Batch(images)


def judge(model: Model, fitted: Batch, personal: Personal | None = None) -> list[Verdict]:
    """Read fitted 28×28 marks at the model's current k."""
    scores = model.scores(in_frame(model, fitted), [model.value])[0].T
    logits = model.logits(scores, model.value)
    probabilities, like_a_digit = softmax(logits), fitted.remember(digitness)
    if personal:
        probabilities, like_a_digit = personal.adjust(fitted, probabilities, like_a_digit)
    # Probabilities can round to 0, so ties among the losers go to the better score.
    ranking = np.lexsort((-logits, -probabilities)).tolist()
    return [
        Verdict(first, second, shares, own, float(likeness), bool(first != best))
        for (first, second, *_), shares, own, likeness, best in zip(
            ranking, probabilities, scores, like_a_digit, logits.argmax(axis=1), strict=True
        )
    ]
