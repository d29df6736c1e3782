"""Pieces of writing. Strokes and pixels look alike from here on, so one search reads both."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from PIL import Image

from digitpad.base.arrays import Array, Floats, Integers, Mask
from digitpad.ink.fit import BOX, PEN, fit_ink, fit_strokes
from digitpad.ink.strokes import Stroke, Strokes, bounds, densify, stamp, trace

DETAIL = 64  # a piece of strokes has this many points to the length of its longer side
QUARTER_TURN = np.array([[0, 1], [-1, 0]])  # clockwise, for rows (x, y) with y pointing down


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: Array) -> "Box":
        return cls(*points.min(axis=0).tolist(), *points.max(axis=0).tolist())

    @property
    def corners(self) -> Floats:
        return np.reshape(self, (2, 2))

    def holds(self, points: Floats) -> Mask:
        low, high = self.corners
        return ((points >= low) & (points <= high)).all(axis=1)

    def turned(self, quarters: int) -> "Box":
        return Box.around(turn(self.corners, quarters)) if quarters else self


class Piece(ABC):
    """Some ink, in the coordinates of its source."""

    spacing: float  # between neighbouring points
    strokes: Strokes = ()
    chance: float = 1  # that it is writing at all

    @cached_property
    @abstractmethod
    def box(self) -> Box: ...

    @property
    def width(self) -> float:
        return self.box.right - self.box.left

    @property
    def height(self) -> float:
        return self.box.bottom - self.box.top

    @property
    def size(self) -> float:
        return max(self.width, self.height)

    @cached_property
    @abstractmethod
    def points(self) -> Floats:
        """(n, 2): evenly spread places that have ink."""

    @abstractmethod
    def part(self, chosen: Mask) -> Self:
        """The ink at some of `points`."""

    @abstractmethod
    def joined(self, others: Sequence[Self]) -> Self: ...

    @abstractmethod
    def turned(self, quarters: int) -> Self:
        """Clockwise about the origin."""

    @cached_property
    @abstractmethod
    def image(self) -> Floats:
        """Fitted to 28×28."""

    @abstractmethod
    def drawn(self, scale: float, margin: int, mark_height: float) -> Floats:
        """The box with `scale` pixels to a unit, and a blank margin around it."""


class StrokePiece(Piece):
    """Pen strokes."""

    def __init__(self, strokes: Strokes) -> None:
        self.strokes = strokes
        self.spacing = self.size / DETAIL or 1

    @cached_property
    def box(self) -> Box:
        return Box(*np.concatenate(bounds(self.strokes)).tolist())

    @cached_property
    def _dense(self) -> list[Stroke]:
        return [densify(stroke, self.spacing) for stroke in self.strokes]

    @cached_property
    def points(self) -> Floats:
        return np.concatenate(self._dense)

    def part(self, chosen: Mask) -> Self:
        starts = np.cumsum([len(stroke) for stroke in self._dense])[:-1]
        runs = []
        for stroke, kept in zip(self._dense, np.split(chosen, starts), strict=True):
            edges = np.flatnonzero(np.diff(kept, prepend=False, append=False))
            runs += [stroke[start : end + 1] for start, end in edges.reshape(-1, 2)]
        return type(self)(runs)

    def joined(self, others: Sequence[Self]) -> Self:
        return type(self)([stroke for part in (self, *others) for stroke in part.strokes])

    def turned(self, quarters: int) -> Self:
        return type(self)([turn(stroke, quarters) for stroke in self.strokes])

    @cached_property
    def image(self) -> Floats:
        return fit_strokes(self.strokes)

    def drawn(self, scale: float, margin: int, mark_height: float) -> Floats:
        shape = int(self.height * scale) + 1 + 2 * margin, int(self.width * scale) + 1 + 2 * margin
        path = trace(self.strokes, shape, scale, self.box.corners[0] - margin / scale)
        return stamp(path, shape, mark_height * scale * PEN / (BOX + 2 * PEN))


class PixelPiece(Piece):
    """Pixels of a picture that was looked at `step` source pixels at a time."""

    def __init__(self, pixels: Integers, ink: Floats, step: float, chance: float = 1) -> None:
        self.pixels, self.ink, self.spacing = pixels, ink, step  # (2, n) columns and rows; (n,)
        self.chance = chance

    @cached_property
    def box(self) -> Box:
        corners = np.concatenate([self.pixels.min(axis=1), self.pixels.max(axis=1) + 1])
        return Box(*(corners * self.spacing).tolist())

    @cached_property
    def points(self) -> Floats:
        return (self.pixels.T + 0.5) * self.spacing

    def part(self, chosen: Mask) -> Self:
        return type(self)(self.pixels[:, chosen], self.ink[chosen], self.spacing, self.chance)

    def joined(self, others: Sequence[Self]) -> Self:
        parts = (self, *others)
        pixels = np.concatenate([part.pixels for part in parts], axis=1)
        return type(self)(pixels, np.concatenate([part.ink for part in parts]), self.spacing)

    def turned(self, quarters: int) -> Self:
        # Doubled, the middles of the pixels are whole numbers.
        pixels = turn(2 * self.pixels.T + 1, quarters).T // 2
        return type(self)(pixels, self.ink, self.spacing, self.chance)

    @cached_property
    def image(self) -> Floats:
        return fit_ink(self._painted(0))

    def drawn(self, scale: float, margin: int, mark_height: float) -> Floats:
        zoom = scale * self.spacing
        border = int(margin / zoom) + 1
        size = int(self.width * scale) + 2 * margin, int(self.height * scale) + 2 * margin
        start = border - margin / zoom
        area = start, start, start + size[0] / zoom, start + size[1] / zoom
        picture = Image.fromarray(self._painted(border))
        return np.asarray(picture.resize(size, Image.Resampling.BILINEAR, area))

    def _painted(self, border: int) -> Floats:
        x, y = self.pixels - self.pixels.min(axis=1, keepdims=True) + border
        ink = np.zeros((y.max() + 1 + border, x.max() + 1 + border), np.float32)
        ink[y, x] = self.ink
        return ink


class Doubts:
    """The patches of a picture that may have been wrongly kept or wrongly left out."""

    def __init__(self, places: Floats | None = None, chances: Floats | None = None) -> None:
        places = np.zeros((0, 2)) if places is None else places
        order = places[:, 1].argsort()
        self._places = places[order]
        self._chances = np.zeros(0) if chances is None else chances[order]

    def turned(self, quarters: int) -> "Doubts":
        return Doubts(turn(self._places, quarters), self._chances)

    def near(self, box: Box) -> float:
        """The marks' worth of ink in a box, or just beside it, that is expected to be mistaken."""
        level = slice(*self._places[:, 1].searchsorted([box.top, box.bottom]))
        x, margin = self._places[level, 0], box.bottom - box.top
        return float(self._chances[level] @ ((x > box.left - margin) & (x < box.right + margin)))


@dataclass(frozen=True, eq=False)
class Writing:
    """All the ink of a page."""

    pieces: Sequence[Piece]
    doubts: Doubts = field(default_factory=Doubts)

    def turned(self, quarters: int) -> "Writing":
        if not quarters:
            return self
        return Writing([one.turned(quarters) for one in self.pieces], self.doubts.turned(quarters))


def turn(points: Array, quarters: int) -> Array:
    """(n, 2) points, turned clockwise about the origin. Negative quarters turn them back."""
    step = QUARTER_TURN if quarters > 0 else QUARTER_TURN.T
    return points @ np.linalg.matrix_power(step, abs(quarters))


def join(pieces: Sequence[Piece]) -> Piece:
    return pieces[0].joined(pieces[1:]) if len(pieces) > 1 else pieces[0]


def boxes_of(pieces: Sequence[Piece]) -> Floats:
    """(4, n): the lefts, tops, rights and bottoms."""
    return np.array([piece.box for piece in pieces], float).T
