"""Which explanations a method has. One with none of its own shows its most alike examples."""

import numpy as np

from digitpad.base.arrays import largest
from digitpad.base.linalg import squared_norms
from digitpad.explain import why_kernel, why_linear, why_ridge, why_subspace
from digitpad.explain.case import Case, Explainer, score_lines
from digitpad.explain.charts import Gallery, Tile
from digitpad.models.methods.gradient_svd import GradientSvd
from digitpad.models.methods.kernel_svm import KernelSvm
from digitpad.models.methods.pca_svm import PcaSvm
from digitpad.models.methods.ridge import Ridge
from digitpad.models.methods.svd import Svd
from digitpad.models.model import Model

ALIKE = 4


def most_alike(case: Case) -> Gallery:
    tiles = []
    for index, name in zip(case.pair, case.names, strict=True):
        own = case.model.record.examples.of_class(index)
        nearest = largest(-squared_norms(own.pixels(False) - case.batch.pixels(False)), ALIKE)
        tiles += [Tile(name, own.plain[row]) for row in np.resize(nearest, ALIKE)]
    return Gallery("The most alike training images of {} and {}".format(*case.names), tiles, ALIKE)


def _plain_formula(case: Case) -> str:
    best = "lowest" if case.model.lowest_wins else "highest"
    return (
        f"<p>The {best} {case.model.score_name} wins.</p>{score_lines(case, case.model.score_name)}"
    )


EXPLAINERS: dict[type, Explainer] = {
    Svd: why_subspace.OF_PIXELS,
    GradientSvd: why_subspace.OF_EDGES,
    PcaSvm: why_linear.EXPLAINER,
    Ridge: why_ridge.EXPLAINER,
    KernelSvm: why_kernel.EXPLAINER,
    Model: Explainer({"Most alike": most_alike}, _plain_formula),
}


def explainer_of(model: Model) -> Explainer:
    """A variant of a method is explained as that method is."""
    return next(EXPLAINERS[kind] for kind in type(model).__mro__ if kind in EXPLAINERS)
