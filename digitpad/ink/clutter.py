"""Tell writing from the other dark things in a photo: grain, shadows, frames and the table."""

from dataclasses import dataclass

import numpy as np
from scipy import ndimage

from digitpad.base.arrays import Floats, Integers, Mask
from digitpad.ink.paper import Sheet

AROUND = np.array([[-1, 1, 0, 0], [0, 0, -1, 1]])[:, :, None]  # steps in y and x to 4 neighbours


@dataclass(frozen=True, eq=False)
class Patches:
    """Measurements of each connected patch of ink, as arrays with one entry for each."""

    y: Integers  # the pixels, sorted by patch
    x: Integers
    starts: Integers  # where each patch begins in x and y, and where the last one ends
    boxes: Integers  # (4, n): left, top, right and bottom
    pen: Floats  # the width of its strokes
    depth: Floats  # of its darkest pixel
    clarity: Floats  # the same, as a multiple of the noise there
    ground: Floats  # (c, n): the colour around it
    crisp: Floats  # the share of its outline that is a sharp edge in the picture

    @classmethod
    def of(cls, labels: Integers, sheet: Sheet) -> "Patches":
        height, width = labels.shape
        places = np.flatnonzero(labels > 0)
        numbers = labels.ravel()[places]
        y, x = np.divmod(places[np.argsort(numbers, kind="stable")], width)
        starts = np.bincount(numbers).cumsum()
        least, most, total = (
            lambda values, how=how: how.reduceat(values, starts[:-1])
            for how in (np.minimum, np.maximum, np.add)
        )
        sides = np.pad(labels > 0, 1)[y + 1 + AROUND[0], x + 1 + AROUND[1]] == 0
        outline = total(sides.sum(axis=0))
        # Across the edge of a stroke the picture itself changes, within a few pixels.
        side, pixel = np.nonzero(sides)
        reach = 2 + max(height, width) // 250
        outer, inner = (
            sheet.channels[
                :,
                (y[pixel] + sign * AROUND[0, side, 0]).clip(0, height - 1),
                (x[pixel] + sign * AROUND[1, side, 0]).clip(0, width - 1),
            ].astype(int)
            for sign in (reach, 0)
        )
        depth = sheet.depth[y, x]
        lighter = (outer - inner).max(axis=0) / (outer.max(axis=0) * 0.8 + 51)
        sharp = np.bincount(pixel, lighter > 0.4 * depth[pixel], minlength=len(y))
        boxes = np.array([least(x), least(y), most(x) + 1, most(y) + 1])
        pen = 2 * np.diff(starts) / (outline * np.pi / 4)  # a ribbon's area over half its outline
        clarity = most(depth / sheet.noise[y, x])
        ground = np.add.reduceat(sheet.paper[:, y, x], starts[:-1], axis=1, dtype=float) / np.diff(
            starts
        )
        return cls(y, x, starts, boxes, pen, most(depth), clarity, ground, total(sharp) / outline)

    def pixels(self, index: int) -> tuple[Integers, Integers]:
        own = slice(self.starts[index], self.starts[index + 1])
        return self.y[own], self.x[own]

    @property
    def size(self) -> Integers:
        return (self.boxes[2:] - self.boxes[:2]).max(axis=0)


def writing_among(patches: Patches, labels: Integers) -> list[int]:
    """The indices of the patches that are writing."""
    height, width = labels.shape
    left, top, right, bottom = patches.boxes
    at_border = (left == 0) | (top == 0) | (right == width) | (bottom == height)
    # In a close crop, the picture's border is much of a digit's outline.
    is_close = min(height, width) < 40 or height > 2.5 * width
    kept = (patches.clarity > 1.8) & ((patches.crisp > 0.62) | is_close)
    # Writing has at least one patch that is more than a spot.
    shortest = min(max(7, max(height, width) / 150), min(height, width) / 2.5)
    strokes = kept & (patches.size >= shortest)
    strokes &= (patches.size > 2.5 * patches.pen) | (patches.size > min(height, width) / 4)
    kept &= ~_frames(patches, labels, strokes)
    strokes &= kept
    if not strokes.any():
        return []
    inside = strokes & ~at_border & (patches.depth > 0.15 * patches.depth[strokes].max())
    if inside.any():
        size, pen = patches.size[inside].max(), patches.pen[inside].max()
        kept &= ~at_border | ((patches.size < 4 * size) & (patches.pen < 2.5 * pen + 1))
    kept &= _like_the_writing(patches, strokes & kept)
    return np.flatnonzero(kept).tolist()


def _frames(patches: Patches, labels: Integers, strokes: Mask) -> Mask:
    """The patches that close around other writing: boxes, windows and the outline of a sheet."""
    left, top, right, bottom = patches.boxes
    frames = np.zeros(len(left), bool)
    largest = np.argsort(-patches.size * strokes)[: min(strokes.sum(), 100)]
    for i in largest:
        within = (left > left[i]) & (right < right[i]) & (top > top[i]) & (bottom < bottom[i])
        if (within := within & strokes & (patches.size > 5 * patches.pen[i])).any():
            own = labels[top[i] : bottom[i], left[i] : right[i]] == i + 1
            regions, _ = ndimage.label(np.pad(~own, 1, constant_values=True))
            first = patches.starts[:-1][within]
            around = regions[patches.y[first] - top[i] + 1, patches.x[first] - left[i] + 1]
            frames[i] = (around != regions[0, 0]).any()
    return frames


def _like_the_writing(patches: Patches, strokes: Mask) -> Mask:
    """Compare each patch with a typical one of the clear, tall strokes."""
    order = np.argsort(patches.depth)
    weights = strokes * (patches.boxes[3] - patches.boxes[1]) * patches.clarity**2
    running = weights[order].cumsum()
    typical = order[np.searchsorted(running, running[-1] / 2)]
    depth, clarity = (
        patches.depth / patches.depth[typical],
        patches.clarity / patches.clarity[typical],
    )
    # A shadow changes the paper's brightness, but hardly its hue.
    change = np.log((patches.ground + 10) / (patches.ground[:, typical, None] + 10))
    is_off_the_sheet = (np.ptp(change, axis=0) > 0.3) | (np.abs(change.mean(axis=0)) > 0.7)
    # Faint patches show through from the back or were rubbed out, or are the grain of the table.
    return (depth > np.where(is_off_the_sheet, 0.6, 0.25)) & (depth + clarity > 0.6)
