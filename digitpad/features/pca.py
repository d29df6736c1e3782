"""Principal components: the eigenvectors of the covariance."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from digitpad.base.arrays import Floats
from digitpad.base.linalg import gram, leading_eigenpairs
from digitpad.base.parallel import sum_of


def sums(x: Floats) -> Floats:
    """What the covariance needs from a chunk of rows, as one matrix: [[n, Σxᵀ], [Σx, Σxxᵀ]]."""
    total = np.ones((1, len(x)), x.dtype) @ x
    return np.block([[np.float32(len(x)), total], [total.T, gram(x)]])


@dataclass(frozen=True)
class Pca:
    mean: Floats  # (d,)
    spread: Floats  # (d,): what each centred feature is divided by
    axes: Floats  # (k, d), orthonormal rows
    singular_values: Floats  # (k,), of the centred training data
    energy: float  # the sum of all squared singular values, kept or not

    @classmethod
    def fit(cls, chunks: Iterator[Floats], k: int, standardise: bool = False) -> "Pca":
        """From the `sums` of each chunk, so the data is never in memory at once."""
        total = sum_of(chunks)
        count, mean = total[0, 0], total[0, 1:] / total[0, 0]
        scatter = total[1:, 1:] - count * np.outer(mean, mean)
        spread = np.ones(len(mean))
        if standardise:
            deviation = np.sqrt(scatter.diagonal().clip(0) / count)
            spread = np.where(deviation > 1e-3, deviation, 1)
            scatter /= np.outer(spread, spread)
        values, axes = leading_eigenpairs(scatter, k)
        energy = float(scatter.trace())
        return cls(
            mean.astype("f4"), spread.astype("f4"), axes.astype("f4"), np.sqrt(values), energy
        )

    def project(self, x: Floats, k: int | None = None) -> Floats:
        """(n, d) → (n, k): z = Vₖᵀ (x − mean)."""
        axes, origin = self._affine
        return x @ axes[:k].T - origin[:k]

    @cached_property
    def _affine(self) -> tuple[Floats, Floats]:
        """Centring and scaling, moved from the many x to the few axes."""
        axes = self.axes / self.spread
        return axes, axes @ self.mean

    def rebuild(self, z: Floats) -> Floats:
        """(n, k) → (n, d): the nearest that k components come to x."""
        return z @ self.axes[: z.shape[-1]] * self.spread + self.mean

    def arrays(self, k: int) -> dict[str, Floats]:
        """For export, with the axes as columns."""
        values = self.singular_values[:k]
        return {"mean": self.mean, "spread": self.spread, "V": self.axes[:k].T, "S": values}
