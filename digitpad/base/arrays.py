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
