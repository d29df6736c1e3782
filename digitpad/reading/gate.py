"""Is this mark a digit at all?"""

from functools import cache

from digitpad.base.arrays import Floats
from digitpad.features.batch import Batch
from digitpad.models.table import load_model

_shipped = cache(load_model)


def digitness(fitted: Batch) -> Floats:
    """(n,), from 0 for a letter or scribble to 1 for a digit."""
    residual = _shipped("gradient-svd").scores(fitted, [40])[0].min(axis=0)
    return ((0.36 - residual) / 0.16).clip(0, 1)
