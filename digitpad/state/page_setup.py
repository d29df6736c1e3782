"""How the page in Numbers is looked at and read, and what the user has put right on it."""

from dataclasses import dataclass
from typing import Annotated, TypeAlias

from msgspec import Meta

Coordinate: TypeAlias = Annotated[float, Meta(ge=-1e9, le=1e9)]
Rectangle: TypeAlias = tuple[Coordinate, Coordinate, Coordinate, Coordinate]  # x, y, width, height

MOST_ZOOM = 64
SLACK = 0.25  # of a number's height


@dataclass(frozen=True)
class Correction:
    box: Rectangle
    text: str


@dataclass(frozen=True)
class PageSetup:
    zoom: Annotated[float, Meta(ge=1, le=MOST_ZOOM)] = 1.0  # at 1, the whole page shows
    centre: tuple[Coordinate, Coordinate] = (0.0, 0.0)  # the place in the middle, while zoomed
    turn: Annotated[int, Meta(ge=0, le=3)] | None = None  # clockwise quarters; None finds them
    region: Rectangle | None = None
    by_digit: bool = False  # each digit gets a cell of its own
    current: Rectangle | None = None  # the box of the number in hand


def is_same_place(one: Rectangle, other: Rectangle) -> bool:
    """Another model or region finds a number in nearly the same box. A further digit does not."""
    slack = SLACK * min(one[2:])
    return all(abs(a - b) <= slack for a, b in zip(one, other, strict=True))
