"""Logistic regression on Gaussian kernels: P(class | z) = softmax(Σᵢ αᵢ exp(−γ ‖z − zᵢ‖²)).

Unlike the least-squares machine of `kernel.py`, it gives probabilities, and every sample has a say
in the weights, though only some are centres. That suits classes that truly overlap.
"""

import numpy as np

from digitpad.base.arrays import Floats, Integers
from digitpad.base.parallel import chunks
from digitpad.base.progress import stages, track
from digitpad.classifiers.kernel import KernelMachine, gaussian_kernel

BATCH = 1024
MOMENTUM = 0.9
STEP = 0.3
DAMPING = 3e-5  # added to the curvature; the less, the finer the detail that is learned


def log_softmax(scores: Floats) -> Floats:
    shifted = scores - scores.max(axis=-1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))


def fit_logistic(
    z: Floats,
    labels: Integers,
    size: int,
    gamma: float,
    steps: int,
    rng: np.random.Generator,
    noise: Floats | float = 0,
) -> KernelMachine:
    """A machine with `size` centres: half at random, and half where a smaller one goes wrong.

    Each time that a sample is seen, its features are shaken by this much `noise`. That keeps the
    borders smooth, so that they also hold for samples that are a little unlike these.
    """
    chosen = rng.choice(len(z), size // 2, replace=False)
    for is_last in stages((False, True), "Fitting", (1, 8)):
        own_steps = steps if is_last else steps // 5
        machine = _descend(z, labels, z[chosen], gamma, own_steps, rng, noise)
        if not is_last:
            scores = np.vstack([machine.scores(z[rows]) for rows in chunks(len(z))])
            doubt = 1.001 - np.exp(log_softmax(scores)[np.arange(len(z)), labels], dtype=float)
            doubt[chosen] = 0
            hard = rng.choice(len(z), size - len(chosen), replace=False, p=doubt / doubt.sum())
            chosen = np.concatenate([chosen, hard])
    return machine


def _descend(
    z: Floats,
    labels: Integers,
    centres: Floats,
    gamma: float,
    steps: int,
    rng: np.random.Generator,
    noise: Floats | float,
) -> KernelMachine:
    """Stochastic gradient descent on the log-loss, in steps that undo the kernels' overlap."""
    from scipy.linalg import cho_solve, cholesky  # slow to import, and reading does without it

    # The loss curves about as the kernels' covariance does, so its inverse gives a Newton step.
    sample = np.vstack([centres, z[rng.choice(len(z), 2 * len(centres))]])
    mean = gaussian_kernel(sample[-BATCH:], centres, gamma).mean(axis=0)
    curvature = np.outer(mean, mean).astype(float)
    for rows in chunks(len(sample), 4 * BATCH):
        centred = gaussian_kernel(sample[rows], centres, gamma) - mean
        curvature += centred.T @ centred / len(sample)
    curvature[np.diag_indices(len(centres))] += DAMPING
    factor = cholesky(curvature.T, overwrite_a=True, check_finite=False).astype(np.float32)

    weights = np.zeros((len(centres), labels.max() + 1), np.float32)
    machine, velocity = KernelMachine(centres, weights, gamma), np.zeros_like(weights)
    batches = [
        order[rows]
        for order in (rng.permutation(len(z)) for _ in range(1 + steps * BATCH // len(z)))
        for rows in chunks(len(z), BATCH)
    ][:steps]
    for done, batch in enumerate(track(batches, "Descending")):
        kernel = machine.likeness(z[batch] + noise * rng.standard_normal(z[batch].shape, z.dtype))
        errors = np.exp(log_softmax(kernel @ weights))
        errors[np.arange(len(batch)), labels[batch]] -= 1
        gradient = kernel.T @ errors / len(batch)
        velocity = MOMENTUM * velocity + cho_solve((factor, False), gradient, check_finite=False)
        weights -= STEP * (1 - done / len(batches)) * velocity
    return machine
