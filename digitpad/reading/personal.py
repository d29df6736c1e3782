"""The user's own digits, which correct any model where a drawing is like one of them.

A weak method's probabilities cannot be trusted to resist a lesson that merely looks alike, so
lessons are weighed against one referee, the default model. Let r be the distance to a lesson, and
`need` the log-odds by which the referee misread it. Each digit's two nearest lessons each add

    ((REACH / r)² − 1) · (1 + need / 5),  at most SPARE + 1.5 · need,

to the referee's log-probability of that digit. If the nearest lesson's digit then wins clearly,
the result takes the place of the model's own.
"""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass

import numpy as np

from digitpad.base.arrays import DIGITS, Floats, Integers
from digitpad.base.labels import DIGIT_NAMES
from digitpad.features.batch import Batch
from digitpad.models.confidence import KNOWN, SURE, softmax
from digitpad.models.registry import DEFAULT_METHOD, shipped_model
from digitpad.reading.gate import digitness

# Distances are between gradient features, which have unit length. Chosen on training drawings.
REACH = 0.6
FULL_SAY = 0.45  # from here to REACH, the model's own answer fades back in
NEAR = 0.3  # a mark this close to a taught one is a digit, whatever the gate says
SAME_HAND = 0.22  # only this close does a lesson make an answer surer without changing it
COPY = 0.16  # this close, a lesson has no bound: a taught drawing is read as taught
# How far a possible slip reaches alone, by the digit it looks like: no further than 2% of that
# digit's drawings lie from one of them. Plain strokes and loops are much alike.
ALONE = np.array([0.12, 0.04, COPY, COPY, COPY, COPY, 0.12, COPY, COPY, COPY])
SAME = 0.02  # closer than this, two drawings differ only by rounding
FIRM = 0.99  # a referee this sure yields only to a lesson within NEAR
SPARE = 3.0
CLEAR = 0.65  # a narrower win is as likely to add an error as to mend one
HEARD = 12  # the nearest lessons
LEAST_PROBABILITY = 1e-6  # no model is trusted to be surer than this


@dataclass(frozen=True)
class Advice:
    """What the lessons say of n marks, whichever model reads them."""

    probabilities: Floats  # (n, 10)
    digits: Integers  # of each one's nearest lesson
    distances: Floats  # to that lesson; infinite if none counts


class Personal:
    def __init__(self, fitted: Floats, digits: Integers) -> None:
        """From (n, 28, 28) taught drawings, oldest first, and their digits."""
        batch, self._digits = Batch(fitted), np.asarray(digits)
        self._features = [batch.both_gradients()]  # in parts, so that joining copies none
        said = _referee(batch)
        self._needs = said.max(axis=1) - said[np.arange(len(said)), self._digits]
        is_sure = (said.max(axis=1) >= np.log(SURE)) & (digitness(batch) >= KNOWN)
        self.are_odd = is_sure & (self._needs > 0)  # so they may be slips
        self._radii = ALONE[said.argmax(axis=1)]

    def followed_by(self, later: Sequence["Personal"]) -> "Personal":
        whole, parts = copy(self), [self, *later]
        whole._features = [features for part in parts for features in part._features]
        whole._digits = np.concatenate([part._digits for part in parts])
        whole._needs = np.concatenate([part._needs for part in parts])
        whole.are_odd = np.concatenate([part.are_odd for part in parts])
        whole._radii = np.concatenate([part._radii for part in parts])
        return whole

    def adjust(
        self, fitted: Batch, names: Sequence[str], probabilities: Floats, familiarity: Floats
    ) -> tuple[Floats, Floats]:
        """The (n, C) probabilities and (n,) familiarity of a model of digits, corrected."""
        advice, digits = fitted.remember(self._advice), np.array(list(map(int, names)))
        r = np.where(np.isin(advice.digits, digits), advice.distances, np.inf)
        advised = advice.probabilities[:, digits] + 1e-30
        advised /= advised.sum(axis=1, keepdims=True)
        is_upheld = advice.probabilities[np.arange(len(r)), advice.digits] >= CLEAR
        say = is_upheld * np.interp(r, [FULL_SAY, REACH], [1, 0])
        mixed = probabilities + say[:, None] * (advised - probabilities)
        counts = (mixed.argmax(axis=1) != probabilities.argmax(axis=1)) | (r < SAME_HAND)
        return np.where(counts[:, None], mixed, probabilities), np.maximum(familiarity, _near(r))

    def familiarity(self, fitted: Batch) -> Floats:
        """(n,), from 0 for a mark unlike any taught one to 1 for a copy."""
        return _near(fitted.remember(self._advice).distances)

    def _advice(self, fitted: Batch) -> Advice:
        rows, r = self._nearest(fitted.both_gradients())
        digits, are_odd = self._digits[rows], self.are_odd[rows]
        of_digit = digits[:, None] == np.arange(DIGITS)[:, None]  # (n, 10, heard)
        # One odd lesson may be a slip. Two are a way of writing, and reach as far as both do.
        odd = np.where(of_digit & are_odd[:, None], r[:, None], np.inf)
        second = np.sort(np.dstack([odd, np.full(odd.shape[:2], np.inf)]))[..., 1]
        seconded = np.maximum(r, np.take_along_axis(second, digits, 1))
        r = np.where(are_odd & (r > self._radii[rows]), seconded, r)
        need = self._needs[rows]
        most = np.where(r > COPY, SPARE + 1.5 * need, np.inf)
        pulls = (((REACH / r) ** 2 - 1) * (1 + need / 5)).clip(0, most)
        bonus = np.sort(of_digit * pulls[:, None])[..., -2:].sum(axis=2)
        nearest = digits[np.arange(len(r)), r.argmin(axis=1)]
        said = _referee(fitted)
        is_firm = (said.max(axis=1) >= np.log(FIRM)) & (r.min(axis=1) > NEAR)
        return Advice(softmax(said + bonus * ~is_firm[:, None]), nearest, r.min(axis=1))

    def _nearest(self, x: Floats) -> tuple[Integers, Floats]:
        """The rows of each mark's nearest lessons and the distances to them: twice (n, heard)."""
        cosines = np.hstack([x @ features.T for features in self._features])
        heard = min(HEARD, cosines.shape[1])
        cosines += np.linspace(0, 1e-5, cosines.shape[1], dtype=np.float32)  # ties go to the newer
        rows = np.argpartition(-cosines, heard - 1)[:, :heard]
        # A drawing that was taught again counts only once, as its newest digit.
        starts = np.cumsum([0, *map(len, self._features)])
        parts = np.searchsorted(starts, rows.ravel(), "right") - 1
        pairs = zip(parts, rows.ravel() - starts[parts], strict=True)
        own = np.array([self._features[part][row] for part, row in pairs]).reshape(*rows.shape, -1)
        is_newer = rows[:, None] > rows[..., None]
        is_void = (is_newer & (_distance(own @ own.mT) < SAME)).any(axis=2)
        return rows, np.where(is_void, np.inf, _distance(np.vecdot(own, x[:, None])))


def _referee(fitted: Batch) -> Floats:
    """(n, 10) log-probabilities."""
    model = shipped_model(DEFAULT_METHOD)
    logits = model.logits(model.scores(fitted, [model.value])[0].T)
    columns = [model.record.index_of(name) for name in DIGIT_NAMES]
    return np.log(np.maximum(softmax(logits[:, columns].astype(float)), LEAST_PROBABILITY))


def _near(r: Floats) -> Floats:
    return 1 / (1 + (r / NEAR) ** 8)


def _distance(cosine: Floats) -> Floats:
    """Between unit vectors. Rounding may give 0 or less, which nothing can be divided by."""
    return np.sqrt(np.maximum(2 - 2 * cosine.astype(float), 1e-6))
