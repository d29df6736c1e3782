"""Ridge regression onto one-hot targets: W = Yᵀ S (SᵀS + cI)⁻¹. The largest output wins."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from digitpad.base.arrays import Floats, Integers, Mask, one_hot
from digitpad.base.linalg import highest, with_fixed_signs
from digitpad.base.parallel import chunks, sum_of
from digitpad.base.progress import track

FOLDS = 10


def normal_equations(s: Floats, labels: Integers, classes: int) -> Floats:
    """SᵀS above YᵀS, as (d + C, d). It adds up over chunks of rows."""
    s = s.astype(float, copy=False)
    return np.vstack([s.T @ s, one_hot(labels, classes).T @ s])


@dataclass(frozen=True)
class RidgePath:
    """With SᵀS = V Λ Vᵀ, W = YᵀS V (Λ + cI)⁻¹ Vᵀ: one decomposition answers every c."""

    eigenvalues: Floats  # (d,), largest first
    axes: Floats  # (d, d): Vᵀ
    targets: Floats  # (C, d): YᵀS V

    @classmethod
    def fit(cls, equations: Floats) -> "RidgePath":
        gram, cross = np.split(equations, [equations.shape[1]])
        eigenvalues, vectors = np.linalg.eigh(gram)
        axes = with_fixed_signs(vectors.T[::-1])
        return cls(eigenvalues[::-1].clip(0), axes, cross @ axes.T)

    def weights(self, cs: Sequence[float], classes: list[int] | slice = slice(None)) -> Floats:
        """(len(cs), C, d)."""
        return self._damped(cs)[:, classes] @ self.axes

    def outputs(self, s: Floats, cs: Sequence[float]) -> Floats:
        """(n, d) → (len(cs), C, n)."""
        damped = np.vstack(list(self._damped(cs)))
        return np.linalg.multi_dot([damped, self.axes, s.T]).reshape(len(cs), -1, len(s))

    def _damped(self, cs: Sequence[float]) -> Floats:
        return self.targets / (self.eigenvalues + np.reshape(cs, (-1, 1, 1)))


def folds_of(labels: Integers) -> Integers:
    """Deal each class's samples out in turn, so that every fold has its share of each."""
    folds = np.empty(len(labels), int)
    folds[np.argsort(labels, kind="stable")] = np.arange(len(labels)) % FOLDS
    return folds


def cross_validate(
    features: Callable[[Mask], Floats], labels: Integers, cs: Sequence[float]
) -> Floats:
    """The share of errors at each c, by 10-fold cross-validation.

    `features(training mask)` gives S for all rows, having learned from the masked ones only.
    """
    folds, errors, classes = folds_of(labels), np.zeros(len(cs)), int(labels.max()) + 1
    for fold in track(np.unique(folds), "Cross-validating"):
        held, kept = folds == fold, np.flatnonzero(folds != fold)
        s, parts = features(~held), (kept[part] for part in chunks(len(kept)))
        path = RidgePath.fit(sum_of(normal_equations(s[r], labels[r], classes) for r in parts))
        errors += (highest(path.outputs(s[held], cs)) != labels[held]).sum(axis=1)
    return errors / len(labels)
