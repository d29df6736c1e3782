"""Pieces of writing. Strokes and pixels look alike from here on, so one search reads both."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import Self

import numpy as np

from digitpad.base.arrays import Floats, Integers, Mask
from digitpad.ink.fit import fit_ink, fit_strokes
from digitpad.ink.strokes import Stroke, Strokes, bounds, densify

DETAIL = 64  # a piece of strokes has this many points to the length of its longer side


class Piece(ABC):
    """Some ink, in the coordinates of its source."""

    box: tuple[float, float, float, float]  # left, top, right, bottom
    spacing: float  # between neighbouring points
    strokes: Strokes = ()

    @property
    def width(self) -> float:
        return self.box[2] - self.box[0]

    @property
    def height(self) -> float:
        return self.box[3] - self.box[1]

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
    def image(self) -> Floats:
        """Fitted to 28×28."""


class StrokePiece(Piece):
    """Pen strokes."""

    def __init__(self, strokes: Strokes) -> None:
        self.strokes = strokes
        (left, top), (right, bottom) = (corner.tolist() for corner in bounds(strokes))
        self.box = left, top, right, bottom
        self.spacing = self.size / DETAIL or 1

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

    def image(self) -> Floats:
        return fit_strokes(self.strokes)


class PixelPiece(Piece):
    """Pixels of a picture that was looked at `step` source pixels at a time."""

    def __init__(self, pixels: Integers, ink: Floats, step: float) -> None:
        self.pixels, self.ink, self.spacing = pixels, ink, step  # (2, n) columns and rows; (n,)
        left, top = (pixels.min(axis=1) * step).tolist()
        right, bottom = ((pixels.max(axis=1) + 1) * step).tolist()
        self.box = left, top, right, bottom

    @cached_property
    def points(self) -> Floats:
        return (self.pixels.T + 0.5) * self.spacing

    def part(self, chosen: Mask) -> Self:
        return type(self)(self.pixels[:, chosen], self.ink[chosen], self.spacing)

    def joined(self, others: Sequence[Self]) -> Self:
        parts = (self, *others)
        pixels = np.hstack([part.pixels for part in parts])
        return type(self)(pixels, np.hstack([part.ink for part in parts]), self.spacing)

    def image(self) -> Floats:
        x, y = self.pixels - self.pixels.min(axis=1, keepdims=True)
        ink = np.zeros((y.max() + 1, x.max() + 1), np.float32)
        ink[y, x] = self.ink
        return fit_ink(ink)


def join(pieces: Sequence[Piece]) -> Piece:
    return pieces[0].joined(pieces[1:]) if len(pieces) > 1 else pieces[0]


def boxes_of(pieces: Sequence[Piece]) -> Floats:
    """(4, n): the lefts, tops, rights and bottoms."""
    return np.array([piece.box for piece in pieces], float).reshape(-1, 4).T
