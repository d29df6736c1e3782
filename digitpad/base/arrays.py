"""Names for the kinds of array that pass between layers."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Floats: TypeAlias = NDArray[np.floating[Any]]
Integers: TypeAlias = NDArray[np.integer[Any]]
Mask: TypeAlias = NDArray[np.bool_]

DIGITS = 10  # for code about the digits themselves; a model has any number of classes


def one_hot(labels: Integers, classes: int) -> Floats:
    """(n,) class indices → (n, classes), with a 1 in each one's column."""
    return (labels[:, None] == np.arange(classes)).astype(np.float32)


def spread_out(total: int, count: int) -> Integers:
    """Up to `count` rows, evenly spaced from the first to the last."""
    return np.linspace(0, total - 1, min(total, count)).round().astype(int)


def largest(values: Floats, count: int) -> Integers:
    """Where the `count` largest values are, in falling order."""
    return np.argsort(-values, kind="stable")[:count]
