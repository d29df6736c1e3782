"""Step one of normalising: make any mark look as MNIST's digits do.

The long side spans 20 of 28 pixels, the stroke is 2.4 pixels wide, and the centre of mass is in
the middle. Position, size and pen width are gone after this.
"""

import math
from collections.abc import Callable

import numpy as np
from PIL import Image

from digitpad.base.arrays import Floats
from digitpad.ink.strokes import Strokes, bounds, stamp, trace

SIDE = 28
BOX = 20
PEN = 2.4
MIDDLE = 14.5  # where MNIST has its centres of mass: the middle of pixel 14
ZOOM = 3  # a stroke's width is changed at this many times the final resolution


def fit_strokes(strokes: Strokes) -> Floats:
    """Strokes at any scale → (28, 28)."""
    if not len(strokes):
        return np.zeros((SIDE, SIDE), np.float32)
    low, high = bounds(strokes)
    extent = float((high - low).max()) or 1.0
    path = trace(strokes, (BOX, BOX), (BOX - PEN) / extent, low)
    corner = _corner(path.mean(axis=0) + PEN / 2, path.max(axis=0) + PEN)
    return stamp(path + corner + PEN / 2, (SIDE, SIDE), PEN)


def fit_ink(ink: Floats) -> Floats:
    """(h, w) ink of any size on paper that is 0 → (28, 28)."""
    if ink.max(initial=0) <= 0:
        return np.zeros((SIDE, SIDE), np.float32)
    mark = _with_standard_pen(_at_working_size(ink))
    (left, right), (top, bottom) = _span(mark.max(axis=0)), _span(mark.max(axis=1))
    corner, size = np.array([left, top]), np.array([right - left, bottom - top])
    scale = BOX / size.max()
    mass = np.array([_centroid(mark.sum(axis=0)), _centroid(mark.sum(axis=1))])
    x, y = corner - _corner((mass - corner) * scale, size * scale) / scale
    rows, columns = _averaging(y, 1 / scale, len(mark)), _averaging(x, 1 / scale, mark.shape[1])
    return np.minimum(rows @ mark @ columns.T, 1)


def _corner(centre_of_mass: Floats, size: Floats) -> Floats:
    """Where a mark's top left corner goes: centred by mass, but never over the edge."""
    return np.clip(MIDDLE - centre_of_mass, 0, SIDE - size)


def _centroid(profile: Floats) -> float:
    return float(profile @ (np.arange(len(profile)) + 0.5) / profile.sum())


def _span(profile: Floats) -> tuple[int, int]:
    inked = np.flatnonzero(profile >= 0.4 * profile.max())
    return int(inked[0]), int(inked[-1]) + 1


def _averaging(start: float, step: float, count: int) -> Floats:
    """(28, count): how much of each small pixel lies in each of 28 large ones from `start` on."""
    edges = (start + step * np.arange(SIDE + 1))[:, None] - np.arange(count)
    covered = edges.clip(0, 1).astype(np.float32)
    return (covered[1:] - covered[:-1]) / np.float32(step)


def _at_working_size(ink: Floats) -> Floats:
    """The mark about `ZOOM` times as large as it will be, with crisp edges and room to grow."""
    inked = ink > 0.15 * ink.max()
    (left, right), (top, bottom) = _span(inked.any(axis=0)), _span(inked.any(axis=1))
    mark = _framed(ink[top:bottom, left:right], 1)
    scale = BOX * ZOOM / (max(mark.shape) - 2)
    if scale < 1:  # faint stretches of a hairline would fade away in shrinking
        mark = _crisp(mark, 0.4)
    else:  # a hairline that falls between two pixels is half as dark in each
        mark /= np.maximum(_spread(mark, 1, np.maximum), 0.5 * mark.max())
    size = max(1, round(mark.shape[1] * scale)), max(1, round(mark.shape[0] * scale))
    resized = np.asarray(Image.fromarray(mark).resize(size, Image.Resampling.BICUBIC))
    return _framed(_crisp(resized, 0.4 if scale < 1 else 0.55), 2 * ZOOM)


def _crisp(grey: Floats, edge: float) -> Floats:
    """Full ink above `edge` times the usual strength of a stroke, and paper well below it."""
    inked = grey[grey > 0.15 * grey.max()]
    strength = inked[inked >= 0.99 * inked.mean()].mean()
    return ((grey / strength - edge) * 3 + 0.5).clip(0, 1)


def _framed(ink: Floats, margin: int) -> Floats:
    framed = np.zeros((ink.shape[0] + 2 * margin, ink.shape[1] + 2 * margin), np.float32)
    framed[margin:-margin, margin:-margin] = ink
    return framed


def _with_standard_pen(mark: Floats) -> Floats:
    """Thicken or thin the strokes to the standard width."""
    across, down = mark[1:, 1:] - mark[:-1, :-1], mark[1:, :-1] - mark[:-1, 1:]
    area, outline = float(mark.sum()), float(np.sqrt((across**2 + down**2) / 2).sum())
    # A ribbon of width w and length l has the area w·l and the outline 2(w + l).
    width = outline / 4 - math.sqrt(max(outline**2 / 16 - area, 0))
    growth = (PEN * (BOX * ZOOM - width) / (BOX - PEN) - width) / 2
    if growth >= 0:
        return _spread(mark, growth, np.maximum)
    # Loops that the pen filled make strokes seem wider than they are, so thinning goes half way.
    shrink = -growth / 2
    core = _spread(mark, shrink, np.minimum)
    # Strokes that are finer than the rest would be worn through, so they stay as they are.
    return np.maximum(core, mark - _spread(core, shrink + 2, np.maximum))


def _spread(mark: Floats, distance: float, pick: Callable[..., Floats]) -> Floats:
    """Give each pixel the most or the least ink within `distance` of it."""
    for step in range(math.ceil(distance)):
        before, mark = mark, mark.copy()
        pick(before[1:-1], pick(before[2:], before[:-2]), out=mark[1:-1])
        # Steps to four neighbours and to eight take turns, which makes the reach nearly round.
        beside = mark.copy() if step % 2 else before
        pick(mark[:, 1:-1], pick(beside[:, 2:], beside[:, :-2]), out=mark[:, 1:-1])
        if distance - step < 1:
            mark = before + (mark - before) * np.float32(distance - step)
    return mark
