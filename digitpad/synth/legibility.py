"""Chance sometimes bends a generated 1 into a 7. Such a drawing would teach the wrong thing."""

import numpy as np

from digitpad.base.arrays import DIGITS, Array, Floats, Integers, Mask
from digitpad.base.linalg import squared_norms
from digitpad.base.parallel import chunks, in_parallel
from digitpad.base.progress import stage, stages
from digitpad.classifiers.kernel import WorkingSet, grow, margins
from digitpad.features.batch import Batch
from digitpad.features.pca import Pca, sums

COMPONENTS = 120
WORKING_SET = 3500
LEAST_MARGIN = 0.4


def is_legible(generated: Array, digits: Integers, real: Array, real_digits: Integers) -> Mask:
    """Which generated digits are read clearly by a machine that has not seen them.

    It learns from the real digits and from the other half of the generated ones, so a style that
    the real writers never use is kept, as long as it is not like another digit.
    """
    images = np.concatenate([generated, real])
    labels = np.concatenate([digits, real_digits])

    def describe(rows: slice) -> Floats:
        return Batch(images[rows] / np.float32(255)).both_gradients()

    with stage("", 0, 0):  # brief beside the training
        x = np.vstack(list(in_parallel(describe, chunks(len(images)))))
    z = Pca.fit(iter([sums(x[::4])]), COMPONENTS).project(x)
    gamma, rng = 0.4 / float(squared_norms(z).mean()), np.random.default_rng(0)
    rows, clear = np.arange(len(z)), np.zeros(len(z), bool)
    for half in stages((0, 1), "Checking"):
        judged = (rows < len(generated)) & (rows // DIGITS % 2 == half)
        known = z[~judged], labels[~judged]
        with stage("", 0, 0.9):
            *_, machine = grow(WorkingSet(gamma, 0.02), *known, len(known[0]), WORKING_SET, rng)
        with stage("", 0.9, 1):
            clear[judged] = margins(machine, z[judged], labels[judged]) > LEAST_MARGIN
    return clear[: len(generated)]
