"""Linear support vector machines, each class against the rest. The highest w·x wins.

Throughout, x is (n, d) with a constant column for the bias, y is (C, n) of ±1, and w is (C, d).
"""

import numpy as np

from digitpad.base.arrays import Floats, Integers, Mask
from digitpad.base.linalg import squared_norms
from digitpad.base.parallel import chunks, in_parallel
from digitpad.base.progress import track

MAX_ROUNDS = 100
LOSS_POINTS = 50


def one_against_the_rest(labels: Integers, classes: int) -> Floats:
    return np.where(labels == np.arange(classes)[:, None], np.float32(1), np.float32(-1))


def newton(x: Floats, y: Floats, penalty: float, start: Floats | None = None) -> Floats:
    """Minimise ½‖w‖² + C Σ max(0, 1 − y w·x)² for each class, beginning at `start`."""
    if start is None:
        # A tenth of the samples finds nearly the same margin at a tenth of the cost.
        rough = len(x) > 100 * x.shape[1]
        start = (
            newton(x[::10].copy(), y[:, ::10], penalty) if rough else np.zeros((len(y), x.shape[1]))
        )
    problems = list(zip(y, start, start.astype(x.dtype) @ x.T, strict=True))
    return np.stack(list(in_parallel(lambda one: _newton(x, *one, penalty), problems, "Solving")))


def _newton(x: Floats, y: Floats, w: Floats, scores: Floats, penalty: float) -> Floats:
    """Least squares on the samples inside the margin, repeated until that set settles."""

    def objective(w: Floats, scores: Floats) -> float:
        return float(w @ w / 2 + penalty * squared_norms(np.maximum(1 - y * scores, 0)))

    normal = np.eye(len(w)) / (2 * penalty)  # XᵀX + I/2C, over the samples inside
    right = np.zeros(len(w))  # Xᵀy, likewise
    inside: Mask = np.zeros(len(x), bool)
    exact = False
    for _ in range(MAX_ROUNDS):
        was_inside, inside = inside, y * scores < 1
        if exact and np.array_equal(inside, was_inside):
            break
        # Few samples cross the margin in a round, so only they are added or taken away.
        for crossed, sign in ((inside & ~was_inside, 1), (was_inside & ~inside, -1)):
            rows = np.flatnonzero(crossed)
            for part in chunks(len(rows), 8192):
                block = x[rows[part]].astype(float)
                normal += sign * (block.T @ block)
                right += sign * (y[rows[part]] @ block)
        target = np.linalg.solve(normal, right)
        target_scores = x @ target.astype(x.dtype)
        before, exact = objective(w, scores), True
        for _ in range(30):  # a full step can overshoot; halving it guarantees descent
            if objective(target, target_scores) <= before * (1 + 1e-6):
                break
            target, target_scores, exact = (w + target) / 2, (scores + target_scores) / 2, False
        w, scores = target, target_scores
    return w


def sgd(
    x: Floats, y: Floats, penalty: float, rate: float, steps: int, rng: np.random.Generator
) -> tuple[Floats, Floats]:
    """The teaching recipe: take a random sample, and if y·(w·x) < 1, w ← w − η (w − C y x).

    Returns w, and the mean hinge loss of a sample of the data at even stages of the run.
    """
    w = np.zeros((len(y), x.shape[1]))
    watched = slice(None, None, max(1, len(x) // 2000))
    losses = []
    draws = rng.integers(len(x), size=(steps, len(y)))  # each machine has samples of its own
    for stretch in track(np.array_split(draws, LOSS_POINTS), "Descending"):
        for part in chunks(len(stretch), 256):
            rows = stretch[part]
            for yx in x[rows] * y[np.arange(len(y)), rows, None].astype(float):
                inside = np.vecdot(w, yx) < 1
                w -= (rate * inside)[:, None] * (w - penalty * yx)
        losses.append(np.maximum(1 - y[:, watched] * (w @ x[watched].T), 0).mean())
    return w, np.array(losses)
