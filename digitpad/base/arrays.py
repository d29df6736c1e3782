"""Names for the kinds of array that pass between layers."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Floats: TypeAlias = NDArray[np.floating[Any]]
Integers: TypeAlias = NDArray[np.integer[Any]]
Mask: TypeAlias = NDArray[np.bool_]

DIGITS = 10


def one_hot(labels: Integers) -> Floats:
    """(n,) digits → (n, 10), with a 1 in each digit's column."""
    return np.eye(DIGITS, dtype=np.float32)[labels]


def spread_out(total: int, count: int) -> Integers:
    """Up to `count` rows, evenly spaced from the first to the last."""
    return np.linspace(0, total - 1, min(total, count)).round().astype(int)
