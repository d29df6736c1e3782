"""How much darker each pixel is than the paper around it, whatever the light."""

from dataclasses import dataclass

import numpy as np
from PIL import Image

from digitpad.base.arrays import Array, Floats
from digitpad.page.ridges import ink_style

FAINTEST = 0.035  # less depth than this is never ink
PROBES = 12  # the grain of each block is measured at this many places across and down
ROUGHEST = 0.12  # more roughness than this is the edges of small writing


@dataclass(frozen=True, eq=False)
class Sheet:
    """A picture with its lighting taken out. Each array is (h, w)."""

    depth: Floats  # 0 on bare paper, and up to 1 in ink
    noise: Floats  # the depth that grain alone can reach
    channels: Array  # (c, h, w) uint8, inverted if need be so that ink is dark
    paper: Array  # the same without the writing
    light_ink: bool
    window: int  # wider than any stroke


def sheet_of(picture: Image.Image) -> Sheet:
    """`picture` is in mode L or RGB."""
    channels = np.array([np.asarray(band) for band in picture.split()])
    if (channels == channels[0]).all():
        channels = channels[:1]
    light_ink, window = ink_style(channels)
    if light_ink:
        channels = ~channels
    # Grow the light parts until the strokes close up, and shrink them again. Shadows and table
    # edges return to where they were, and the strokes stay away.
    paper = ~running_maximum(~running_maximum(channels, window), window)
    depth = relative(channels, paper, light_ink)
    grain = _grain(depth, window)
    depth -= 1.4 * grain
    return Sheet(depth, 1.1 * grain + FAINTEST, channels, paper, light_ink, window)


def relative(ink: Array, paper: Array, light_ink: bool) -> Floats:
    """How far (c, ...) uint8 colours fall below those of the paper, from 0 to 1."""
    # A coloured pen shows best in the channel that it darkens most.
    depth = (paper - ink).max(axis=0).astype(np.float32)
    # A shadow dims ink and paper alike, so their ratio counts. The constant calms dark places.
    depth /= 255 if light_ink else paper.max(axis=0) * np.float32(0.8) + 51
    return depth


def running_maximum(values: Array, window: int) -> Array:
    """The maximum in a square about each pixel of (..., h, w) values that are not negative.

    Doubling the span at each step takes log(window) passes, which is much faster than SciPy.
    """
    *rest, height, width = values.shape
    reach = window // 2
    padded = np.zeros((*rest, height + 2 * reach, width + 2 * reach), values.dtype)
    padded[..., reach : reach + height, reach : reach + width] = values
    span = 1
    while (step := min(span, 2 * reach + 1 - span)) > 0:
        padded = np.maximum(padded[..., step:, :], padded[..., :-step, :])
        padded = np.maximum(padded[..., step:], padded[..., :-step])
        span += step
    return padded


def _grain(depth: Floats, window: int) -> Floats:
    """The lower quartile of the depth nearby, which shows the paper even among much ink."""
    height, width = depth.shape
    rows, columns = (max(1, side // max(window, 32)) for side in depth.shape)
    y = (np.arange(rows * PROBES) * height // (rows * PROBES))[:, None]
    x = np.arange(columns * PROBES) * width // (columns * PROBES)
    probed = depth[y, x]
    if min(height, width) >= 16:
        # Where noise is clipped at white, half the paper looks clean, but its neighbours do not.
        rows_near = [depth[(y + step).clip(0, height - 1), x] for step in (-1, 1)]
        columns_near = [depth[y, (x + step).clip(0, width - 1)] for step in (-1, 1)]
        roughness = np.max(
            [np.abs(sum(near) - 2 * probed) for near in (rows_near, columns_near)], 0
        )
        probed = np.maximum(probed, np.minimum(roughness, ROUGHEST))
    blocks = probed.reshape(rows, PROBES, columns, PROBES).swapaxes(1, 2).reshape(rows, columns, -1)
    quartile = np.partition(blocks, PROBES**2 // 4)[..., PROBES**2 // 4]
    return np.asarray(Image.fromarray(quartile).resize((width, height), Image.Resampling.BILINEAR))
