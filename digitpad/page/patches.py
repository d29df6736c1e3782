"""Every connected patch of ink in a picture, and what tells writing from the other dark things."""

from dataclasses import dataclass

import numpy as np
from scipy import ndimage

from digitpad.base.arrays import Array, Floats, Integers, Mask
from digitpad.page.paper import FAINTEST, Sheet, relative, running_maximum
from digitpad.page.pieces import PixelPiece
from digitpad.page.strip import weighted_quantiles

DOWN, ACROSS = np.array([[-1, 1, 0, 0], [0, 0, -1, 1]])  # the steps to a pixel's four neighbours
TOUCHING = ndimage.generate_binary_structure(2, 2)  # also at the corners
FADED = 3  # a stroke ends where the strongest ink nearby is this many times as deep
NEARBY = 4  # a window that reaches two pixels, or cells, to each side
LIKENESS = 3  # the first measures: the log-ratios of size, pen and depth to the usual ones
BLUR = 250  # an edge is sharp if it fades within two pixels and this part of the picture's side


def labelled(ink: Array) -> tuple[Integers, int]:
    return ndimage.label(ink, TOUCHING)


def strokes_in(depth: Array, sheet: Sheet) -> tuple[Mask, Array]:
    """Which pixels are ink, and how deep the strongest ink near each is."""
    strength = running_maximum(depth, sheet.window)
    return (depth > sheet.noise) & (depth > strength // FADED), strength


@dataclass(frozen=True, eq=False)
class Patches:
    y: Integers  # the pixels, sorted by patch
    x: Integers
    ink: Floats  # their depth, as a share of the strongest nearby
    starts: Integers  # where each patch begins in those, and where the last one ends

    @classmethod
    def of(cls, depth: Array, sheet: Sheet) -> "Patches":
        """`depth` is the sheet's, less its rules."""
        inked, strength = strokes_in(depth, sheet)
        # The fringe of a rule that was rubbed out is no ink either.
        inked &= depth > running_maximum(sheet.depth, NEARBY) // FADED
        labels, places = labelled(inked)[0], np.flatnonzero(inked)
        numbers = labels.ravel()[places]
        y, x = np.divmod(places[np.argsort(numbers, kind="stable")], labels.shape[1])
        ink = np.divide(depth[y, x], strength[y, x], dtype=np.float32)
        return cls(y, x, ink, np.bincount(numbers, minlength=1).cumsum())

    def __len__(self) -> int:
        return len(self.starts) - 1

    def each(self, how: np.ufunc, values: Array) -> Array:
        """One value for each patch, from one for each pixel."""
        return how.reduceat(values, self.starts[:-1], axis=-1)

    def mean(self, values: Array) -> Floats:
        return self.each(np.add, values.astype(float)) / np.diff(self.starts)

    def piece(self, index: int, corner: Integers, step: int, chance: float) -> PixelPiece:
        own = slice(self.starts[index], self.starts[index + 1])
        pixels = np.array([self.x[own], self.y[own]]) + corner
        return PixelPiece(pixels, self.ink[own], step, chance)

    def clarity(self, depth: Array, sheet: Sheet) -> Floats:
        return self.each(np.maximum, depth[self.y, self.x] / sheet.noise[self.y, self.x])

    def measures(self, depth: Array, ruled: Mask, sheet: Sheet) -> Floats:
        """A row for each patch: its size, darkness, sharpness and surroundings."""
        y, x, shape = self.y, self.x, np.array(depth.shape)
        low, high = self.each(np.minimum, np.array([y, x])), self.each(np.maximum, np.array([y, x]))
        size, side = (high + 1 - low).max(axis=0), shape.max()
        outline, crisp, contrast = self._outlines(sheet)
        pen = 2 * np.diff(self.starts) / outline  # a ribbon's area over half its outline
        darkest = self.each(np.maximum, depth[y, x]).astype(float)
        clarity = self.clarity(depth, sheet)
        ground = np.log(self.mean(sheet.paper[:, y, x]) + FAINTEST)
        xx, xy, yy = (
            self.mean(a * b) - self.mean(a) * self.mean(b) for a, b in ((x, x), (x, y), (y, y))
        )
        roundness = np.sqrt(np.abs(xx * yy - xy**2) + 1) / (xx + yy + 2)

        # What counts most is how a patch compares with a typical one of the clear, long strokes.
        trust = (
            np.minimum(size, outline / size * pen * FAINTEST) * (clarity * crisp**2) ** 2 + 1 / side
        )
        sizes = np.log([size, pen, darkest, clarity, darkest * self.mean(self.ink)])
        usual = [weighted_quantiles(row, trust, 0.5) for row in (*sizes, *ground, crisp)]
        *_, usual_crisp = usual
        compared = np.array([*sizes, *ground]) - np.array(usual[:-1])[:, None]
        change = compared[len(sizes) :]
        # How near the patch is to the best stroke around it, in size and in trust.
        cell = max(int(np.exp(usual[0]) / 2), 2)
        spots = tuple((low + high) // (2 * cell))
        grid = np.zeros((2, *(shape // cell + 1)))
        np.maximum.at(grid[0], spots, trust)
        np.add.at(grid[1], spots, 1)
        best = running_maximum(grid[0], NEARBY)[spots] / weighted_quantiles(trust, trust, 0.5)
        crowd = ndimage.uniform_filter(grid[1], 3, mode="constant")[spots]
        borders = (low == 0).sum(axis=0) + (high == shape[:, None] - 1).sum(axis=0)
        columns = [
            *compared[: len(sizes)],
            np.log(size / pen),
            np.log(size / side),
            np.log(clarity),
            np.log(darkest),
            np.log(roundness),
            np.log(pen),
            self.each(np.maximum, self.ink),
            crisp,
            crisp - usual_crisp,
            contrast,
            # A shadow changes the paper's brightness, but hardly its hue.
            np.tanh(np.ptp(change, axis=0) * 2),
            np.tanh(change.mean(axis=0)),
            self.mean(running_maximum(ruled, 2)[y, x]),
            np.tanh(np.sqrt(best)),
            np.log(crowd),
            np.minimum(borders, 2),
            np.sqrt(np.minimum(low, shape[:, None] - 1 - high).min(axis=0) / side),
            np.full(len(self), np.log(shape.min())),
        ]
        return np.array(columns, np.float32).T

    def _outlines(self, sheet: Sheet) -> tuple[Integers, Floats, Floats]:
        """Their lengths, their shares of sharp edge, and how much the paper around them varies."""
        height, width = sheet.depth.shape
        inked: Mask = np.zeros((height + 2, width + 2), bool)
        inked[self.y + 1, self.x + 1] = True
        side, pixel = np.nonzero(~inked[self.y + 1 + DOWN[:, None], self.x + 1 + ACROSS[:, None]])
        y, x = self.y[pixel], self.x[pixel]
        inner = outer = sheet.channels[:, y, x]
        for reach in (2, 2 + max(height, width) // BLUR):
            rows, columns = y + reach * DOWN[side], x + reach * ACROSS[side]
            beyond = sheet.channels[:, rows.clip(0, height - 1), columns.clip(0, width - 1)]
            outer = np.maximum(outer, beyond)
        is_sharp = relative(inner, outer, sheet.light_ink) > sheet.depth[y, x] / FADED
        light = np.log(outer.mean(axis=0) + FAINTEST)
        patch = self.starts.searchsorted(pixel, "right") - 1
        length = np.bincount(patch)
        crisp, mean, square = (
            np.bincount(patch, one) / length for one in (is_sharp, light, light**2)
        )
        return length, crisp, np.sqrt(np.abs(square - mean**2))
