"""The one setting of a method that moves live: k for most, c for ridge."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral, Real

from digitpad.base.errors import DigitpadError

MAX_VALUES = 1000


@dataclass(frozen=True)
class Control:
    name: str  # of the setting
    meaning: str
    steps: Sequence[float]  # where the slider stops
    whole: bool = True  # a count, rather than any positive number

    def check(self, value: object) -> None:
        check_positive(self.name, value, self.whole)

    def describe(self, value: float) -> str:
        return f"{self.name} = {value:,.10g}" if self.name else ""


NO_CONTROL = Control("", "", (1,))  # for a method with nothing to move


def check_positive(name: str, value: object, whole: bool = False) -> None:
    kind = Integral if whole else Real
    if isinstance(value, bool) or not isinstance(value, kind) or not 0 < float(value) < math.inf:
        expected = "a whole number from 1 up" if whole else "a number above 0"
        raise DigitpadError(f"{name} must be {expected}, not {value!r}")


def describe_all(values: Sequence[float]) -> str:
    """'1 to 64', or '5, 10, 20'."""
    if len(values) > 2 and list(values) == list(range(int(values[0]), int(values[-1]) + 1)):
        return f"{values[0]} to {values[-1]}"
    return ", ".join(f"{value:g}" for value in values)


def parse_values(text: str, control: Control) -> list[float]:
    """'10', '5-15' or '5, 10, 20' → the values, each once."""
    values: list[float] = []
    for word in text.split(","):
        if span := re.fullmatch(r"\s*(\d{1,9})\s*(?:[-–]|to)\s*(\d{1,9})\s*", word):
            low, high = sorted(map(int, span.groups()))
            values += range(low, min(high, low + MAX_VALUES) + 1)
            continue
        try:
            values.append(int(word) if control.whole else float(word))
        except ValueError as error:
            raise DigitpadError("expected a number, a range such as 5-15, or 5,10,20") from error
    if len(values) > MAX_VALUES:
        raise DigitpadError(f"too many values; the most is {MAX_VALUES:,}")
    for value in values:
        control.check(value)
    return list(dict.fromkeys(values))
