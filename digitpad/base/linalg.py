"""The decomposition behind the subspaces and the principal components, and its helpers."""

import numpy as np

from digitpad.base.arrays import Floats, Integers

GRAM_ROWS = 2048  # at a time: so many that the product outweighs moving its large result about


def gram(rows: Floats) -> Floats:
    """A Aᵀ, for the A that has these rows as its columns. Blank pixels cost nothing."""
    used = np.flatnonzero(np.einsum("ij,ij->j", rows, rows))
    if len(used) == rows.shape[1]:
        return rows.T @ rows
    inked = rows.take(used, axis=1, mode="wrap")  # the mode that checks least, and is quickest
    places = np.full(rows.shape[1], -1)  # a blank pixel's is the padding
    places[used] = np.arange(len(used))
    return np.pad(inked.T @ inked, (0, 1)).take(places, axis=0).take(places, axis=1, mode="wrap")


def leading_eigenpairs(gram: Floats, count: int, noise: float = 1e-6) -> tuple[Floats, Floats]:
    """The `count` largest eigenvalues of G = A Aᵀ, and their eigenvectors as rows.

    These are the squared singular values and the left singular vectors of A. Beyond the rank of A
    both are zero, so an arbitrary direction never takes part in an answer. Below `noise` times
    the largest, an eigenvalue is rounding; the default suits float32 sums.
    """
    from scipy.linalg import eigh  # slow to import, and reading digits does without it

    values, vectors = np.zeros(count), np.zeros((count, len(gram)), gram.dtype)
    used = np.flatnonzero(gram.diagonal() > 0)
    if found := min(count, len(used)):
        top = (len(used) - found, len(used) - 1)
        # Beyond a few, it is quicker to find them all.
        how = {"subset_by_index": top} if 7 * found < len(used) else {"driver": "evd"}
        lam, u = eigh(gram.take(used, axis=0).take(used, axis=1), check_finite=False, **how)
        lam, u = lam[-found:], u[:, -found:]
        rank = int((lam > lam[-1] * noise).sum())
        values[:rank] = lam[::-1][:rank]
        vectors[:rank, used] = u.T[::-1][:rank]
    return values, with_fixed_signs(vectors)


def leading_singular_pairs(rows: Floats, count: int) -> tuple[Floats, Floats]:
    """As `leading_eigenpairs`, for an A with few columns, which are these (n, d) rows.

    AᵀA = V Σ² Vᵀ is then the smaller matrix, and U = A V Σ⁻¹.
    """
    to_the_tail = 4 * count > len(rows)  # dividing by a small σ would blow up float32's rounding
    rows = rows.astype(float if to_the_tail else np.float32, copy=False)
    values, v = leading_eigenpairs(rows @ rows.T, count, noise=1e-10 if to_the_tail else 1e-6)
    u = v @ rows / np.sqrt(np.where(values > 0, values, 1)).astype(rows.dtype)[:, None]
    return values, with_fixed_signs(u.astype(np.float32))


def with_fixed_signs(vectors: Floats) -> Floats:
    """Make each row's largest entry positive: every LAPACK then gives the same pictures."""
    largest = vectors[np.arange(len(vectors)), np.abs(vectors).argmax(axis=1)]
    return np.where(largest[:, None] < 0, -vectors, vectors)


def highest(scores: Floats) -> Integers:
    """`scores.argmax(axis=1)` for (m, C, n), which NumPy itself takes ten times as long over."""
    classes = scores.shape[1]
    countdown = np.arange(classes, 0, -1, dtype=np.min_scalar_type(classes))[:, None]
    beaten = scores < scores.max(axis=1, keepdims=True)
    return classes - (~beaten * countdown).max(axis=1)


def squared_norms(rows: Floats) -> Floats:
    return np.vecdot(rows, rows)
