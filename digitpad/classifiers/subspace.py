"""Nearest subspace.

Stack the training vectors of digit d as the columns of A_d = U Σ Vᵀ, and keep the first k columns
of U. The digit whose subspace leaves the smallest residual ‖x − Uₖ Uₖᵀ x‖ wins.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from digitpad.base.arrays import DIGITS, Floats
from digitpad.base.linalg import leading_eigenpairs, squared_norms
from digitpad.base.parallel import in_parallel


@dataclass(frozen=True)
class Subspaces:
    bases: Floats  # (10, rank, d): for each digit, u₁, u₂, ... as rows
    singular_values: Floats  # (10, rank)
    energies: Floats  # (10,): ‖A_d‖², the sum of all squared singular values, kept or not

    @classmethod
    def fit(cls, grams: Floats, rank: int, negligible: float = 0) -> "Subspaces":
        """From each digit's A Aᵀ = U Σ² Uᵀ, which is small and adds up over chunks of A."""
        pairs = in_parallel(lambda gram: leading_eigenpairs(gram, rank, negligible), list(grams))
        values, bases = zip(*pairs, strict=True)
        return cls(np.stack(bases), np.sqrt(values), np.trace(grams, 0, 1, 2, float))

    def coefficients(self, x: Floats, k: int) -> Floats:
        """Uₖᵀ x for each digit: (n, d) → (10, k, n)."""
        return (self.bases[:, :k].reshape(DIGITS * k, -1) @ x.T).reshape(DIGITS, k, -1)

    def residuals(self, x: Floats, ks: Sequence[int]) -> Floats:
        """(n, d) → (len(ks), 10, n).

        By Pythagoras, residual² = ‖x‖² − Σ_{j ≤ k} (uⱼᵀx)², so one product answers every k.
        """
        up_to_k = np.arange(max(ks)) < np.array(ks)[:, None]
        explained = up_to_k.astype(np.float32) @ self.coefficients(x, max(ks)) ** 2
        return np.sqrt(np.maximum(squared_norms(x) - explained, 0)).swapaxes(0, 1)

    def projections(self, x: Floats, k: int) -> Floats:
        """Uₖ Uₖᵀ x, the vector as each digit would draw it: (d,) → (10, d)."""
        return (self.coefficients(x[None], k).swapaxes(1, 2) @ self.bases[:, :k])[:, 0]


def principal_angles(first: Floats, second: Floats) -> Floats:
    """In degrees, smallest first. Their cosines are the singular values of U₁ᵀ U₂."""
    cosines = np.linalg.svd(first.astype(float) @ second.T, compute_uv=False)
    return np.degrees(np.arccos(cosines.clip(0, 1)))
