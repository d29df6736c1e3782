"""The one decomposition behind the subspaces and the principal components."""

import numpy as np

from digitpad.base.arrays import Floats


def gram(rows: Floats) -> Floats:
    """A Aᵀ, for the A that has these rows as its columns. Blank pixels cost nothing."""
    used = np.flatnonzero(np.einsum("ij,ij->j", rows, rows))
    inked, product = rows.take(used, axis=1), np.zeros((rows.shape[1],) * 2, rows.dtype)
    product[np.ix_(used, used)] = inked.T @ inked
    return product


def leading_eigenpairs(gram: Floats, count: int, negligible: float = 0) -> tuple[Floats, Floats]:
    """The `count` largest eigenvalues of G = A Aᵀ, and their eigenvectors as rows.

    These are the squared singular values and the left singular vectors of A. Beyond the rank of A
    both are zero, so an arbitrary direction never takes part in an answer. Rows of A with no more
    than a `negligible` share of the strongest row's energy are left out.
    """
    from scipy.linalg import eigh  # slow to import, and reading digits does without it

    values, vectors = np.zeros(count), np.zeros((count, len(gram)), np.float32)
    used = np.flatnonzero(gram.diagonal() > negligible * gram.diagonal().max())
    found = min(count, len(used))
    if found:
        wanted = (len(used) - found, len(used) - 1)
        lam, u = eigh(gram[used][:, used], subset_by_index=wanted, check_finite=False)
        rank = int((lam > lam[-1] * 1e-6).sum())  # below this, float32 sums are rounding noise
        values[:rank] = lam[::-1][:rank]
        vectors[:rank, used] = u.T[::-1][:rank]
    return values, with_fixed_signs(vectors)


def with_fixed_signs(vectors: Floats) -> Floats:
    """Make each row's largest entry positive: every LAPACK then gives the same pictures."""
    largest = vectors[np.arange(len(vectors)), np.abs(vectors).argmax(axis=1)]
    return np.where(largest[:, None] < 0, -vectors, vectors)


def squared_norms(rows: Floats) -> Floats:
    return np.vecdot(rows, rows)
