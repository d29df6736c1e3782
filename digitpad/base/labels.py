"""Labels are numbers or words. Everything below a model or a data set sees their indices."""

import csv
import re
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from digitpad.base.arrays import Array, Integers
from digitpad.base.errors import DigitpadError

Label: TypeAlias = Any  # an int, a str or a bool, as the user gave it

MAX_CLASSES = 5000
DIGIT_NAMES = tuple("0123456789")


def as_labels(values: ArrayLike, count: int) -> Array:
    """Check that there are `count` labels, and that they name classes. Their type is kept."""
    if values is None:
        raise DigitpadError("this requires y to be passed, but the target y is None")
    labels = np.asarray(values).ravel()
    if len(labels) != count:
        raise DigitpadError(f"there are {count:,} images but {len(labels):,} labels")
    plain = labels
    if labels.dtype == object:  # as pandas hands over words, and numbers too
        plain = np.array(labels.tolist())
        if plain.dtype.kind == "U" and not all(isinstance(label, str) for label in labels):
            raise DigitpadError("Unknown label type: words are mixed with numbers or gaps")
    if plain.dtype.kind not in "biufSU" or plain.ndim != 1:
        raise DigitpadError(f"Unknown label type: expected numbers or words, not {plain.dtype}")
    if plain.dtype.kind == "f" and (bad := ~np.isfinite(plain) | (plain != np.rint(plain))).any():
        raise DigitpadError(
            f"Unknown label type: {plain[bad][0]:g} is a continuous value, and names no class"
        )
    return labels


def name_of(label: Label) -> str:
    """A label as text. 3, 3.0 and "3" are one class."""
    if isinstance(label, bytes):
        return label.decode(errors="replace")
    is_whole = isinstance(label, float | np.floating) and float(label).is_integer()
    return str(int(label) if is_whole else label)


def names_of(labels: Iterable[Label]) -> list[str]:
    return [name_of(label) for label in labels]


def as_digit(label: Label) -> int | None:
    """The digit that a label names, if it names one."""
    name = name_of(label)
    return int(name) if name in DIGIT_NAMES else None


def are_digits(classes: Iterable[Label]) -> bool:
    return all(as_digit(label) is not None for label in classes)


def places_in(classes: Iterable[Label], labels: Array | Sequence[Label]) -> Integers:
    """The index of each label among `classes`, or −1 if it is none of them."""
    known = {name: place for place, name in enumerate(names_of(classes))}
    distinct, which = np.unique(labels, return_inverse=True)
    return np.array([known.get(name, -1) for name in names_of(distinct)], np.intp)[which]


def rows_by_class(indices: Integers, count: int) -> list[Integers]:
    """The rows of each of `count` classes, in their order."""
    order = np.argsort(indices.astype(np.min_scalar_type(count)), kind="stable")
    return np.split(order, np.bincount(indices, minlength=count).cumsum()[:-1])


def listing(labels: Sequence[Label] | Array, most: int = 12) -> str:
    """'3, 8', or 'a, b, c and 59 more'."""
    rest = f" and {len(labels) - most:,} more" if len(labels) > most else ""
    return ", ".join(names_of(labels[:most])) + rest


def shortened(name: str, most: int) -> str:
    """Without its middle: like names tend to differ at their ends."""
    head = (most - 1) // 2
    return name if len(name) <= most else f"{name[:head]}…{name[head + 1 - most :]}"


def parse_classes(text: str) -> tuple[str, ...]:
    """'3, 8' → ('3', '8'). '0-4' is a range, and a label with a comma in it goes in quotes."""
    names: list[str] = []
    for cell in next(csv.reader([" ".join(text.splitlines())], skipinitialspace=True)):
        span = re.fullmatch(r"(\d{1,4})[-–](\d{1,4})", cell.strip())
        names += map(str, range(int(span[1]), int(span[2]) + 1)) if span else [cell.strip()]
    return tuple(dict.fromkeys(filter(None, names)))
