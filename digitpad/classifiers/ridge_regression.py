"""Ridge regression onto one-hot targets: W = Yᵀ S (SᵀS + cI)⁻¹. The largest output wins."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from digitpad.base.arrays import Floats, Integers, one_hot
from digitpad.base.linalg import with_fixed_signs
from digitpad.base.progress import track

FOLDS = 10


def normal_equations(s: Floats, labels: Integers) -> Floats:
    """SᵀS above YᵀS, as (d + 10, d). It adds up over chunks of rows."""
    s = s.astype(float, copy=False)
    return np.vstack([s.T @ s, one_hot(labels).T @ s])


@dataclass(frozen=True)
class RidgePath:
    """With SᵀS = V Λ Vᵀ, W = YᵀS V (Λ + cI)⁻¹ Vᵀ: one decomposition answers every c."""

    eigenvalues: Floats  # (d,), largest first
    axes: Floats  # (d, d): Vᵀ
    targets: Floats  # (10, d): YᵀS V

    @classmethod
    def fit(cls, equations: Floats) -> "RidgePath":
        gram, cross = np.split(equations, [equations.shape[1]])
        eigenvalues, vectors = np.linalg.eigh(gram)
        axes = with_fixed_signs(vectors.T[::-1])
        return cls(eigenvalues[::-1].clip(0), axes, cross @ axes.T)

    def weights(self, cs: Sequence[float]) -> Floats:
        """(len(cs), 10, d)."""
        return self.targets / (self.eigenvalues + np.reshape(cs, (-1, 1, 1))) @ self.axes

    def outputs(self, s: Floats, cs: Sequence[float]) -> Floats:
        """(n, d) → (len(cs), 10, n)."""
        return (self.weights(cs).reshape(-1, s.shape[1]) @ s.T).reshape(len(cs), -1, len(s))


def folds_of(labels: Integers) -> Integers:
    """Deal each digit's samples out in turn, so that every fold has its share of each."""
    folds = np.empty(len(labels), int)
    folds[np.argsort(labels, kind="stable")] = np.arange(len(labels)) % FOLDS
    return folds


def cross_validate(
    features: Callable[[np.ndarray], Floats], labels: Integers, cs: Sequence[float]
) -> Floats:
    """The share of errors at each c, by 10-fold cross-validation.

    `features(training mask)` gives S for all rows, having learned from the masked ones only.
    """
    folds, errors = folds_of(labels), np.zeros(len(cs))
    for fold in track(np.unique(folds), "Cross-validating"):
        held = folds == fold
        s = features(~held)
        path = RidgePath.fit(normal_equations(s, labels) - normal_equations(s[held], labels[held]))
        errors += (path.outputs(s[held], cs).argmax(axis=1) != labels[held]).sum(axis=1)
    return errors / len(labels)
