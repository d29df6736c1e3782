"""The one setting of a method that moves live: k for most, c for ridge."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral, Real

from digitpad.base.errors import DigitpadError


@dataclass(frozen=True)
class Control:
    name: str  # of the setting
    meaning: str
    steps: Sequence[float]  # where the slider stops
    whole: bool = True  # a count, rather than any positive number

    def check(self, value: object) -> None:
        check_positive(self.name, value, self.whole)


def check_positive(name: str, value: object, whole: bool = False) -> None:
    kind = Integral if whole else Real
    if isinstance(value, bool) or not isinstance(value, kind) or not 0 < float(value) < math.inf:
        wanted = "a whole number from 1 up" if whole else "a number above 0"
        raise DigitpadError(f"{name} must be {wanted}, not {value!r}")


def describe(values: Sequence[float]) -> str:
    """'1 to 64', or '5, 10, 20'."""
    if len(values) > 2 and list(values) == list(range(int(values[0]), int(values[-1]) + 1)):
        return f"{values[0]} to {values[-1]}"
    return ", ".join(f"{value:g}" for value in values)
