"""One line of writing, redrawn at a standard height and reduced to the edges of its ink."""

from collections.abc import Sequence

import numpy as np

from digitpad.base.arrays import Array, Floats, Integers
from digitpad.ink.fit import SIDE
from digitpad.page.pieces import Piece, join

MARGIN = 4  # pixels around the writing, and the farthest that an edge lies from its piece
OUTLYING = 0.03  # the share of the ink above the line, and below it, that its height leaves out
LARGEST = 5000  # a strip has the pixels of a square with this side, at most
WEAKEST = 0.15  # of the strongest edge


class Strip:
    """Lengths are in heights of the writing, along the line and across it."""

    def __init__(self, pieces: Sequence[Piece]) -> None:
        ink = join(pieces)
        self._origin = ink.box.corners[0]
        self.height, slope = _height_and_slope(pieces, ink)  # in the source's units
        # Absurdly long lines and scribbles are drawn more coarsely, to keep within memory.
        length = sum(len(one.points) * one.spacing for one in pieces if one.strokes and one.size)
        extent = max(
            np.sqrt((ink.width + self.height) * (ink.height + self.height)),
            length * SIDE / LARGEST / 2,
        )
        self._scale = min(SIDE / self.height, LARGEST / extent)
        drawn = ink.drawn(self._scale, MARGIN, self.height)
        self._shape = drawn.shape
        across, down = _sobel(drawn)
        strength = np.hypot(across, down)
        # Every other pixel, as on a chessboard, tells as much as all of them.
        strength[::2, ::2] = strength[1::2, 1::2] = 0
        rows, columns = np.nonzero(strength > WEAKEST * strength.max())
        self._pixels = rows + 1, columns + 1
        self.gradients = (across[rows, columns] + 1j * down[rows, columns]) / strength.max()
        self.slant = _slant(self.gradients)
        self._straightening = np.array([[1, -slope], [-self.slant, 1]])
        places = (np.column_stack([columns, rows]) + 1.5 - MARGIN) / (self._scale * self.height)
        self.x, self.y = (places @ self._straightening).T.astype(np.float32)

    def straightened(self, points: Floats) -> Floats:
        """(n, 2) points of the source, as they lie beside `x` and `y`: level and upright."""
        return (points - self._origin) / self.height @ self._straightening

    def owners(self, pieces: Sequence[Piece]) -> Integers:
        """For each edge, the index of the piece that it belongs to, or −1."""
        points = np.concatenate([piece.points for piece in pieces])
        x, y = ((points - self._origin) * self._scale + MARGIN).astype(np.intp).T
        owner = np.zeros(self._shape, np.int32)
        owner[y, x] = np.arange(1, len(pieces) + 1).repeat([len(one.points) for one in pieces])
        for _ in range(MARGIN - 1):
            for view in (owner, owner.T):
                np.copyto(view[1:-1], np.maximum(view[2:], view[:-2]), where=view[1:-1] == 0)
        return owner[self._pixels] - 1


def weighted_quantiles(values: Array, weights: Array, shares: float | Sequence[float]) -> Array:
    order = values.argsort()
    running = weights[order].cumsum()
    return values[order[running.searchsorted(np.multiply(shares, running[-1]))]]


def _height_and_slope(pieces: Sequence[Piece], ink: Piece) -> tuple[float, float]:
    x, y = np.concatenate([piece.points for piece in pieces]).T
    weights = np.repeat(
        [one.spacing if one.size else 0 for one in pieces], [len(one.points) for one in pieces]
    )
    weights = weights / weights.sum() if weights.any() else np.full(len(x), 1 / len(x))
    x, y = x - weights @ x, y - weights @ y
    # Least squares, held back by the height: a few digits say little about the slope.
    tallest = max(piece.height for piece in pieces)
    slope = float(weights @ (x * y) / (weights @ x**2 + tallest**2 / 2 or 1))
    top, bottom = weighted_quantiles(y - slope * x, weights, (OUTLYING, 1 - OUTLYING))
    widest = max(piece.width for piece in pieces)
    # A flat line or a row of dots has no height of its own.
    least = max(widest / SIDE, ink.size / SIDE / len(pieces))
    return max(float(bottom - top), least) or 1.0, slope


def _sobel(image: Floats) -> tuple[Floats, Floats]:
    """Without the outermost pixels."""
    tall = image[:-2] + 2 * image[1:-1] + image[2:]
    wide = image[:, :-2] + 2 * image[:, 1:-1] + image[:, 2:]
    return tall[:, 2:] - tall[:, :-2], wide[2:] - wide[:-2]


def _slant(gradients: Array) -> float:
    """How far x moves for each step down a typical stroke, of those that run downwards at all."""
    steep = gradients[np.abs(gradients.imag) < 2 * np.abs(gradients.real)]
    if not len(steep):
        return 0.0
    return float(weighted_quantiles(-steep.imag / steep.real, np.abs(steep.real), 0.5))
