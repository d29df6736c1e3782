"""Chance sometimes bends a generated 1 into a 7. Such a drawing would teach the wrong thing."""

import numpy as np

from digitpad.base.arrays import DIGITS, Array, Floats, Integers, Mask
from digitpad.base.linalg import squared_norms
from digitpad.base.parallel import chunks
from digitpad.base.progress import stages
from digitpad.classifiers.kernel import margins
from digitpad.features.batch import Batch
from digitpad.models.images import Images
from digitpad.models.kernel_fit import KernelRecipe

RECIPE = KernelRecipe(Batch.both_gradients, components=120, centres=4200, sharpness=0.4, ridge=0.02)
LEAST_MARGIN = 0.1  # a wider one would drop much of the very styles that MNIST lacks
NEIGHBOURS = 60  # a drawing lies among real images if it is one of so many nearest to one


def is_legible(generated: Array, digits: Integers, real: Array, real_digits: Integers) -> Mask:
    """Which generated digits are read clearly by a machine that has not seen them.

    It learns from the real digits and from the other half of the generated ones, so a style that
    the real writers never use is kept, as long as it is not like another digit.
    """
    images = Images.of(np.concatenate([generated, real]))
    labels, rng = np.concatenate([digits, real_digits]), np.random.default_rng(0)
    rows, clear = np.arange(len(labels)), np.zeros(len(generated), bool)
    for half in stages((0, 1), "Checking"):
        judged = rows[(rows < len(generated)) & (rows // DIGITS % 2 == half)]
        # The judged rows come last and are held out of the trial machine, which judges them.
        ordered = np.concatenate([np.setdiff1d(rows, judged), judged])
        fit = RECIPE.fit(images, rows[::4], ordered, labels[ordered], rng, held_out=len(judged))
        leads = margins(fit.trial, fit.z[-len(judged) :], labels[judged])
        clear[judged] = leads > LEAST_MARGIN
    return clear


def is_taken(generated: Array, digits: Integers, real: Array, real_digits: Integers) -> Mask:
    """Which generated digits look just as real writers write another digit.

    A machine that knows only the real writers misreads those, but also every style that is new to
    it. The difference is that only the former lie among real images.
    """
    images = Images.of(np.concatenate([real, generated]))
    rows, labels = np.arange(len(images)), np.concatenate([real_digits, digits])
    fit = RECIPE.fit(images, rows[::4], rows, labels, np.random.default_rng(0), len(generated))
    known, new = np.split(fit.z.astype(np.float32), [len(real)])
    taken = margins(fit.trial, new, digits) < 0
    suspects = np.flatnonzero(taken)
    for some in (suspects[part] for part in chunks(len(suspects), 256)):
        apart = _squared_distances(new[some], known)
        apart[digits[some, None] == real_digits] = np.inf
        rivals = known[apart.argmin(axis=1)]
        closer = _squared_distances(rivals, known) < apart.min(axis=1, keepdims=True)
        taken[some] = closer.sum(axis=1) <= NEIGHBOURS
    return taken


def _squared_distances(a: Floats, b: Floats) -> Floats:
    return squared_norms(a)[:, None] + squared_norms(b) - 2 * a @ b.T
