"""Nearest subspace.

Stack the training vectors of class c as the columns of A_c = U Σ Vᵀ, and keep the first k columns
of U. The class whose subspace leaves the smallest residual ‖x − Uₖ Uₖᵀ x‖ wins.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from digitpad.base.arrays import Floats
from digitpad.base.linalg import leading_eigenpairs, leading_singular_pairs, squared_norms


class Decomposition(NamedTuple):
    """Of one class."""

    squares: Floats  # (rank,): σ₁², σ₂², ...
    basis: Floats  # (rank, d)
    energy: float

    @classmethod
    def of_gram(cls, gram: Floats, rank: int) -> "Decomposition":
        """From A Aᵀ = U Σ² Uᵀ, which is small and adds up over chunks of A."""
        return cls(*leading_eigenpairs(gram, rank), float(gram.trace(dtype=float)))

    @classmethod
    def of_few(cls, x: Floats, rank: int) -> "Decomposition":
        """From the (n, d) vectors themselves, which is quicker while n < d."""
        return cls(*leading_singular_pairs(x, rank), float(squared_norms(x).sum(dtype=float)))

    def first(self, rank: int) -> "Decomposition":
        return Decomposition(self.squares[:rank], self.basis[:rank], self.energy)

    def refitted(self, gram: Floats, rank: int) -> "Decomposition":
        """For the A Aᵀ of a similar A, by one step of the power method from this basis."""
        fourth_powers, basis = leading_singular_pairs(self.basis @ gram, rank)
        return Decomposition(np.sqrt(fourth_powers), basis, float(gram.trace(dtype=float)))


@dataclass(frozen=True)
class Subspaces:
    bases: Floats  # (C, rank, d): for each class, u₁, u₂, ... as rows
    singular_values: Floats  # (C, largest k), with zeros beyond the rank
    energies: Floats  # (C,): ‖A_c‖², the sum of all squared singular values, kept or not

    @classmethod
    def of(cls, classes: Sequence[Decomposition], largest_k: int) -> "Subspaces":
        squares, bases, energies = map(np.stack, zip(*classes, strict=True))
        values = np.pad(np.sqrt(squares), ((0, 0), (0, largest_k - squares.shape[1])))
        return cls(bases.astype(np.float32, copy=False), values, energies)

    def coefficients(self, x: Floats, k: int) -> Floats:
        """Uₖᵀ x for each class: (n, d) → (C, k, n)."""
        u = self.bases[:, :k]
        return (x @ u.reshape(-1, u.shape[2]).T).T.reshape(*u.shape[:2], -1)

    def residuals(self, x: Floats, ks: Sequence[int]) -> Floats:
        """(n, d) → (len(ks), C, n).

        By Pythagoras, residual² = ‖x‖² − Σ_{j ≤ k} (uⱼᵀx)², so one product answers every k.
        """
        squares = self.coefficients(x, max(ks)) ** 2
        up_to_k = np.arange(squares.shape[1]) < np.array(ks)[:, None]
        explained = up_to_k.astype(np.float32) @ squares
        return np.sqrt(np.maximum(squared_norms(x) - explained, 0)).swapaxes(0, 1)

    def projections(self, x: Floats, k: int) -> Floats:
        """Uₖ Uₖᵀ x, the vector as each class would draw it: (d,) → (C, d)."""
        return (self.coefficients(x[None], k).swapaxes(1, 2) @ self.bases[:, :k])[:, 0]


def principal_angles(first: Floats, second: Floats) -> Floats:
    """In degrees, smallest first. Their cosines are the singular values of U₁ᵀ U₂."""
    cosines = np.linalg.svd(first.astype(float) @ second.T, compute_uv=False)
    return np.degrees(np.arccos(cosines.clip(0, 1)))


def principal_vectors(first: Floats, second: Floats) -> tuple[Floats, Floats]:
    """The coefficients, in each basis, of the directions that meet at those angles, as rows."""
    left, _, right = np.linalg.svd(first.astype(float) @ second.T, full_matrices=False)
    signs = np.where(left[0] < 0, -1, 1)[:, None]  # towards u₁, and so the same on every LAPACK
    return signs * left.T, signs * right
