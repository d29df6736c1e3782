"""A first look at a picture: is its ink dark or light, and how broad can the pen be?

Writing is made of ridges: places darker (or lighter) than what lies on both sides of them. The
edge of a shadow or of a table is a step, not a ridge, so it has no say. Ridges of every width are
found by halving the picture again and again.
"""

from functools import reduce
from typing import NamedTuple

import numpy as np

from digitpad.base.arrays import Array
from digitpad.ink.polarity import corner_colour, photo_has_light_ink

REACH = 4  # pixels to each side that a ridge must stand out from
STROKE = 6  # the fewest ridge pixels that make a stroke and not a spot


class InkStyle(NamedTuple):
    light_ink: bool
    window: int  # pixels; no square of this size fits inside a stroke


def ink_style(channels: Array) -> InkStyle:
    """`channels` is (c, h, w) uint8."""
    level, scale = channels.astype(np.int16), 1
    side = min(level.shape[1:])
    while max(level.shape[1:]) > 800:
        level, scale = _halved(level), scale * 2
    whole, beyond = level, corner_colour(level)  # beyond the border lies paper
    scales: list[int] = []
    ridges: list[tuple[Array, Array]] = []
    while not scales or max(level.shape[1:]) >= STROKE:
        scales.append(scale)
        ridges.append(_ridges(level, beyond))
        level, scale = _halved(level), scale * 2
    # Strong and long ridges count most, so that fine grain cannot outvote one bold digit.
    dark, light = np.array(scales) @ [[(found**3).sum() for found in pair] for pair in ridges]
    light_ink = photo_has_light_ink(whole, dark, light)
    heights = np.array([_height(pair[light_ink]) for pair in ridges])
    # A stroke fades at scales beyond its width, so the last scale at which it shows is its width.
    faded = np.append(heights < 0.6 * heights.max(), True)
    pen = scales[heights.argmax() + faded[heights.argmax() :].argmax() - 1]
    return InkStyle(light_ink, max(min(4 * pen, 4 * side), side // 40, 12) | 1)


def _halved(level: Array) -> Array:
    for _ in range(2):
        if (even := level.shape[1] & ~1) > 0:
            level = (level[:, :even:2] + level[:, 1:even:2]) >> 1
        level = level.mT
    return level


def _ridges(level: Array, beyond: Array) -> tuple[Array, Array]:
    """The heights of the dark and of the light ridges that rise above the noise, as flat lists."""
    count, height, width = level.shape
    padded = np.full((count, height + 2 * REACH, width + 2 * REACH), beyond[:, None, None])
    tall, wide = padded[:, :, REACH:-REACH], padded[:, REACH:-REACH]
    tall[:, REACH:-REACH] = level
    starts = (0, REACH // 2, REACH * 3 // 2, REACH * 2)
    column = [tall[:, start : start + height] for start in starts]
    row = [wide[:, :, start : start + width] for start in starts]
    dark = (np.maximum(reduce(np.minimum, column), reduce(np.minimum, row)) - level).max(axis=0)
    light = (level - np.minimum(reduce(np.maximum, column), reduce(np.maximum, row))).max(axis=0)
    steps = np.abs(row[1][0, ::4] - level[0, ::4]).ravel()
    noise = 3 + 4 * np.partition(steps, len(steps) // 4)[len(steps) // 4]
    return (dark[dark > noise] - noise).astype(float), (light[light > noise] - noise).astype(float)


def _height(ridges: Array) -> float:
    return float(np.partition(ridges, -STROKE)[-STROKE]) if len(ridges) >= STROKE else 0.0
