"""A least-squares SVM with a Gaussian kernel: score(z) = Σᵢ αᵢ exp(−γ ‖z − zᵢ‖²).

The weights solve (K + λI) α = Y. That is too large for a whole training set and mostly wasted on
easy samples, so it is solved on a working set that grows by the samples it handles worst.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from digitpad.base.arrays import Floats, Integers, one_hot
from digitpad.base.linalg import squared_norms
from digitpad.base.parallel import chunks, in_parallel
from digitpad.base.progress import stages

# The share of the working set that each round adds. The first is random, so it is kept small.
ROUNDS = (0.17, 0.25, 0.25, 0.17, 0.16)
JITTER = 1e-3  # keeps a system solvable when two centres are the same
GAUSS_RULE = np.array(  # four nodes on −1..1, and their weights
    [[-0.861136, -0.339981, 0.339981, 0.861136], [0.347855, 0.652145, 0.652145, 0.347855]], "f4"
)


def gaussian_kernel(a: Floats, b: Floats, gamma: float) -> Floats:
    """(n, k), (m, k) → (n, m)."""
    kernel = _lift_left(a, gamma) @ _lift_right(b, gamma)
    return np.exp(kernel, out=kernel)


# −γ‖a − b‖² = (2γa, −γ‖a‖², 1) · (b, 1, −γ‖b‖²), so all the exponents are one matrix product.
def _lift_left(a: Floats, gamma: float) -> Floats:
    return np.column_stack([2 * gamma * a, -gamma * squared_norms(a), np.ones(len(a), a.dtype)])


def _lift_right(b: Floats, gamma: float) -> Floats:
    return np.column_stack([b, np.ones(len(b), b.dtype), -gamma * squared_norms(b)]).T


@dataclass(frozen=True)
class KernelMachine:
    centres: Floats  # (m, k)
    weights: Floats  # (m, outputs): α
    gamma: float

    @cached_property
    def _lifted(self) -> Floats:
        return np.ascontiguousarray(_lift_right(self.centres.astype(np.float32), self.gamma))

    def likeness(self, z: Floats, centres: slice = slice(None)) -> Floats:
        """(n, k) → (n, m): the kernel between each z and each centre."""
        kernel = _lift_left(z, self.gamma) @ self._lifted[:, centres]
        return np.exp(kernel, out=kernel)

    @property
    def points(self) -> Floats:
        """The centres, at single precision."""
        return self._lifted[:-2].T

    def likeness_along(self, a: Floats, b: Floats, steps: Floats) -> Floats:
        """(len(steps), m): the kernel at a + t (b − a), from two products whatever the steps."""
        at_a, at_b = _lift_left(np.stack([a, b]), self.gamma) @ self._lifted
        t, length = steps[:, None], np.float32(self.gamma * squared_norms(b - a))
        return np.exp((1 - t) * at_a + t * at_b + t * (1 - t) * length)

    def mean_gradient(self, a: Floats, b: Floats, alpha: Floats) -> Floats:
        """Of Σᵢ αᵢ exp(−γ ‖z − zᵢ‖²), on the line from a to b, by Gauss's rule."""
        nodes, weights = GAUSS_RULE
        steps = (nodes + 1) / 2
        pulls = self.likeness_along(a, b, steps) * alpha * weights[:, None]
        here = pulls.sum(axis=1) @ (a + steps[:, None] * (b - a))
        return self.gamma * (pulls.sum(axis=0) @ self.points - here)

    def scores(self, z: Floats) -> Floats:
        """(n, k) → (n, outputs)."""
        # Each piece of the kernel matrix is used while it is still in the cache.
        pieces = chunks(len(self.centres), max(512, 500_000 // len(z)))
        return np.sum([self.likeness(z, piece) @ self.weights[piece] for piece in pieces], axis=0)


class WorkingSet:
    """Keeps the Cholesky factor L of K + λI, which gains a block row when samples are added."""

    def __init__(self, gamma: float, ridge: float) -> None:
        self.gamma, self.ridge = gamma, ridge
        self._points: list[Floats] = []
        self._targets: list[Floats] = []
        self._factor: list[list[Floats]] = []  # block rows of L, each ending on the diagonal

    def add(self, z: Floats, targets: Floats) -> KernelMachine:
        """Take in (n, k) samples with their (n, outputs) targets, and solve again."""
        from scipy.linalg import cholesky  # slow to import, and reading digits does without it

        z = z.astype(np.float32)
        row = self._forward([gaussian_kernel(z, old, self.gamma).T for old in self._points])
        corner = gaussian_kernel(z, z, self.gamma)
        corner[np.diag_indices(len(z))] = 1 + self.ridge
        for block in row:
            corner -= block.T @ block
        diagonal = cholesky(corner.T, lower=True, overwrite_a=True, check_finite=False)
        self._factor.append([*(block.T for block in row), diagonal])
        self._points.append(z)
        self._targets.append(targets.astype(np.float32))
        weights = self._backward(self._forward([block.copy() for block in self._targets]))
        return KernelMachine(np.vstack(self._points), np.vstack(weights), self.gamma)

    def _forward(self, blocks: list[Floats]) -> list[Floats]:
        """Solve L x = b in place."""
        for i, row in enumerate(self._factor):
            for j in range(i):
                blocks[i] -= row[j] @ blocks[j]
            blocks[i] = _solve_lower(row[i], blocks[i], "N")
        return blocks

    def _backward(self, blocks: list[Floats]) -> list[Floats]:
        """Solve Lᵀ x = b in place."""
        for i, row in reversed(list(enumerate(self._factor))):
            blocks[i] = _solve_lower(row[i], blocks[i], "T")
            for j in range(i):
                blocks[j] -= row[j].T @ blocks[i]
        return blocks


def _solve_lower(lower: Floats, b: Floats, transposed: str) -> Floats:
    from scipy.linalg import solve_triangular

    return solve_triangular(lower, b, transposed, lower=True, overwrite_b=True, check_finite=False)


def grow(
    solver: WorkingSet, z: Floats, labels: Integers, kept: int, size: int, rng: np.random.Generator
) -> tuple[Integers, KernelMachine, KernelMachine]:
    """Begin with random samples, then add those with the worst margin, round after round.

    Rows from `kept` on are held out until the last round. Returns the chosen rows, the machine
    before that round, and the machine after it.
    """
    counts, classes = [round(share * size) for share in ROUNDS], int(labels.max()) + 1
    chosen, pool = np.split(rng.permutation(kept), [counts[0]])
    machines = [solver.add(z[chosen], one_hot(labels[chosen], classes))]
    for turn in stages(range(1, len(ROUNDS)), "Growing"):
        if turn == len(ROUNDS) - 1:
            pool = np.concatenate([pool, np.arange(kept, len(z))])
        pool = pool[np.argsort(margins(machines[-1], z[pool], labels[pool]))]
        # The easier half will hardly become hard later, so it is not scored again.
        new, pool = np.split(pool[: max(len(pool) // 2, 2 * size)], [counts[turn]])
        machines.append(solver.add(z[new], one_hot(labels[new], classes)))
        chosen = np.concatenate([chosen, new])
    return chosen, machines[-2], machines[-1]


def fitted_to_all(
    machine: KernelMachine, z: Floats, targets: Floats, ridge: float
) -> KernelMachine:
    """The same centres, with weights that suit all n samples (Nyström's method).

    With the (n, m) kernel K between samples and centres, they solve (KᵀK + λ Kₘₘ) α = KᵀY.
    """
    among = machine.likeness(machine.points).astype(float)
    normal, right = ridge * (among + JITTER * np.eye(len(among))), 0
    for rows in chunks(len(z)):
        kernel = machine.likeness(z[rows].astype(np.float32)).astype(float)
        normal += kernel.T @ kernel
        right += kernel.T @ targets[rows]
    return replace(machine, weights=np.linalg.solve(normal, right).astype(np.float32))


def margins(machine: KernelMachine, z: Floats, labels: Integers) -> Floats:
    """By how much the right output beats the best wrong one; negative for an error."""

    def margin(rows: slice) -> Floats:
        scores = machine.scores(z[rows].astype(np.float32))
        right = one_hot(labels[rows], scores.shape[1]) > 0
        return scores[right] - np.where(right, -np.inf, scores).max(axis=1)

    return np.concatenate([[], *in_parallel(margin, chunks(len(z), 512))])
