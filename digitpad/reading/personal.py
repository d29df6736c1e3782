"""The user's own digits, which correct any model where a drawing is like them.

Lessons compete with known digits: the examples that the default model keeps. Let r be a mark's
residual against the span of a digit's nearest lessons, r′ the least such residual of any other
digit, and ρ its distance to the nearest known example of another digit. The first digit's odds are
multiplied by

    (REACH / r · min(ρ / CROWDED, 1) · √min(r′ / RIVALLED, 1)) ^ POWER,

if that is above 1, as a density that is estimated from the nearest neighbour would have it. The
odds are those of one referee, the default model, since a weak method's cannot resist a lesson that
merely looks alike. And a copy of a lesson is read as that lesson, whatever the odds.
"""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass

import numpy as np

from digitpad.base.arrays import DIGITS, Floats, Integers, Mask
from digitpad.features.batch import Batch
from digitpad.models.confidence import KNOWN, SURE, softmax
from digitpad.models.emphasis import discriminants
from digitpad.reading.gate import digitness
from digitpad.reading.known_digits import distance, known_digits
from digitpad.reading.referee import LEAST_PROBABILITY, referee

# Among the discriminants. Chosen on the training writers of pendigits.
REACH = 0.165
CROWDED = 0.13
RIVALLED = 0.25
POWER = 20
HEARD = 12  # the nearest lessons
# Among the gradient features, where one person's drawings of a digit are about 0.3 apart.
SAME = 0.02  # closer than this, two drawings differ only by rounding
COPY = 0.16  # but never more than ¾ of the way to a known example of another digit
NEAR = 0.3  # a mark this close to a lesson is a digit, whatever the gate says


@dataclass(frozen=True)
class Advice:
    """What the lessons say of n marks, whichever model reads them."""

    probabilities: Floats  # (n, 10)
    is_backed: Mask  # whether any lesson speaks for the most probable digit
    digits: Integers  # of each one's nearest lesson
    familiarity: Floats


class Personal:
    def __init__(self, fitted: Floats, digits: Integers) -> None:
        """From (n, 28, 28) taught drawings, oldest first, and their digits."""
        batch, self._digits = Batch(fitted), np.asarray(digits)
        x, said = batch.both_gradients(), referee(batch)
        self._features = [x]  # in parts, so that joining copies none
        self._discriminants = discriminants(x)
        room = known_digits().room(x)[np.arange(len(x)), self._digits]
        self._radii = np.clip(0.75 * room, SAME, COPY)
        is_sure = (said.max(axis=1) >= np.log(SURE)) & (digitness(batch) >= KNOWN)
        self.are_odd = is_sure & (said.argmax(axis=1) != self._digits)  # so they may be slips

    def followed_by(self, later: Sequence["Personal"]) -> "Personal":
        whole, parts = copy(self), [self, *later]
        whole._features = [features for part in parts for features in part._features]
        whole._digits = np.concatenate([part._digits for part in parts])
        whole._discriminants = np.concatenate([part._discriminants for part in parts])
        whole._radii = np.concatenate([part._radii for part in parts])
        whole.are_odd = np.concatenate([part.are_odd for part in parts])
        return whole

    def adjust(
        self, fitted: Batch, names: Sequence[str], probabilities: Floats, familiarity: Floats
    ) -> tuple[Floats, Floats]:
        """The (n, C) probabilities and (n,) familiarity of a model of digits, corrected."""
        advice, digits = fitted.remember(self._advice), np.array(list(map(int, names)))
        best, advised = advice.probabilities.argmax(axis=1), advice.probabilities[:, digits]
        near = np.where(np.isin(advice.digits, digits), advice.familiarity, 0)
        # An answer that stands grows surer only for a mark that is much like a lesson.
        matters = (best != digits[probabilities.argmax(axis=1)]) | (near > 0.9)
        counts = matters & advice.is_backed & np.isin(best, digits)
        advised = advised / advised.sum(axis=1, keepdims=True)
        return np.where(counts[:, None], advised, probabilities), np.maximum(familiarity, near)

    def familiarity(self, fitted: Batch) -> Floats:
        """(n,), from 0 for a mark unlike any taught one to 1 for a copy."""
        return fitted.remember(self._advice).familiarity

    def _advice(self, fitted: Batch) -> Advice:
        x, marks = fitted.both_gradients(), np.arange(len(fitted))
        cosines = np.hstack([x @ features.T for features in self._features])
        heard = min(HEARD, cosines.shape[1])
        cosines += np.linspace(0, 1e-5, cosines.shape[1], dtype=np.float32)  # ties go to the newer
        rows = np.argpartition(-cosines, heard - 1)[:, :heard]
        gains = self._gains(discriminants(x), rows)

        r = distance(np.take_along_axis(cosines, rows, 1))
        closest = r.min(axis=1, keepdims=True)
        nearest = np.where(r <= np.hypot(closest, SAME), rows, 0).max(axis=1)  # the newest of them
        digits, is_copy = self._digits[nearest], closest[:, 0] < self._radii[nearest]
        gains[is_copy, digits[is_copy]] = gains[is_copy].max(axis=1) - 2 * np.log(LEAST_PROBABILITY)
        shares = softmax(fitted.remember(referee) + gains)
        is_backed = gains[marks, shares.argmax(axis=1)] > 0
        return Advice(shares, is_backed, digits, 1 / (1 + (closest[:, 0] / NEAR) ** 8))

    def _gains(self, z: Floats, rows: Integers) -> Floats:
        """(n, 10): what the lessons in each mark's `rows` add to each digit's log-odds."""
        lessons, digits = self._discriminants[rows].astype(float), self._digits[rows]
        # With no products between digits, one solve projects z on the span of each.
        gram = lessons @ lessons.mT * (digits[:, None] == digits[..., None])
        along = lessons @ z[..., None]
        parts = along * np.linalg.solve(gram + 1e-4 * np.eye(rows.shape[1]), along)
        of_digit = digits[..., None] == np.arange(DIGITS)
        r = np.sqrt(np.maximum(1 - (parts * of_digit).sum(axis=1), 1e-6))
        # One odd lesson may be a slip, and so may two. Many are a way of writing.
        odd = of_digit & self.are_odd[rows, None]
        say = np.maximum((of_digit & ~odd).any(axis=1), odd.sum(axis=1) / 2)
        reach = REACH * np.minimum(known_digits().emphasised.room(z) / CROWDED, 1)
        rivals = np.where(np.eye(DIGITS, dtype=bool), 1, r[:, None]).min(axis=2)
        reach *= np.sqrt(np.minimum(rivals / RIVALLED, 1))
        return say * POWER * np.log(np.maximum(reach / r, 1))
