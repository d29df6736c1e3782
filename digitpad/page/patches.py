"""Measurements of every connected patch of ink in a picture, taken all at once."""

from dataclasses import dataclass

import numpy as np

from digitpad.base.arrays import Array, Floats, Integers, Mask
from digitpad.page.paper import Sheet, relative

DOWN, ACROSS = np.array([[-1, 1, 0, 0], [0, 0, -1, 1]])  # the steps to a pixel's four neighbours


@dataclass(frozen=True, eq=False)
class Patches:
    y: Integers  # the pixels, sorted by patch
    x: Integers
    starts: Integers  # where each patch begins in x and y, and where the last one ends
    # The rest have one entry for each patch.
    boxes: Integers  # (4, n): left, top, right and bottom
    pen: Floats  # the width of its strokes
    depth: Floats  # of its darkest pixel
    clarity: Floats  # the same, as a multiple of the noise there
    ground: Floats  # (c, n): the colour of the paper under it
    crisp: Floats  # the share of its outline that is a sharp edge in the picture

    @classmethod
    def of(cls, labels: Integers, sheet: Sheet) -> "Patches":
        inked = labels > 0
        places = np.flatnonzero(inked)
        numbers = labels.ravel()[places]
        y, x = np.divmod(places[np.argsort(numbers, kind="stable")], labels.shape[1])
        starts = np.bincount(numbers).cumsum()
        areas = np.diff(starts)

        def each(how: np.ufunc, values: Array) -> Array:
            return how.reduceat(values, starts[:-1], axis=-1)

        corners = each(np.minimum, np.array([x, y])), each(np.maximum, np.array([x, y])) + 1
        depth = each(np.maximum, sheet.depth[y, x])
        is_edge = ~np.pad(inked, 1)[y + 1 + DOWN[:, None], x + 1 + ACROSS[:, None]]
        outline = each(np.add, is_edge.sum(axis=0))
        sharp = _sharp_edges(y, x, is_edge, np.repeat(depth, areas), sheet)
        return cls(
            y,
            x,
            starts,
            boxes=np.vstack(corners),
            pen=2 * areas / (outline * np.pi / 4),  # a ribbon's area over half its outline
            depth=depth,
            clarity=each(np.maximum, sheet.depth[y, x] / sheet.noise[y, x]),
            ground=each(np.add, sheet.paper[:, y, x].astype(float)) / areas,
            crisp=each(np.add, sharp) / outline,
        )

    def pixels(self, index: int) -> tuple[Integers, Integers]:
        own = slice(self.starts[index], self.starts[index + 1])
        return self.y[own], self.x[own]

    @property
    def height(self) -> Integers:
        return self.boxes[3] - self.boxes[1]

    @property
    def size(self) -> Integers:
        return np.maximum(self.boxes[2] - self.boxes[0], self.height)


def _sharp_edges(y: Integers, x: Integers, is_edge: Mask, darkest: Floats, sheet: Sheet) -> Array:
    """For each pixel, on how many of its sides the picture itself turns lighter within reach."""
    height, width = sheet.depth.shape
    side, pixel = np.nonzero(is_edge)
    y, x = y[pixel], x[pixel]
    # No shadow is as dark as black ink, which may therefore be more blurred.
    reach = np.where(darkest[pixel] > 0.65, 3, 1) * (2 + max(height, width) // 250)
    beyond = (
        (y + reach * DOWN[side]).clip(0, height - 1),
        (x + reach * ACROSS[side]).clip(0, width - 1),
    )
    beside = (y + 2 * DOWN[side]).clip(0, height - 1), (x + 2 * ACROSS[side]).clip(0, width - 1)
    inner = sheet.channels[:, y, x]
    outer = np.max([inner, sheet.channels[:, *beyond], sheet.channels[:, *beside]], axis=0)
    is_sharp = relative(inner, outer, sheet.light_ink) > 0.4 * sheet.depth[y, x]
    return np.bincount(pixel, is_sharp, minlength=len(darkest))
