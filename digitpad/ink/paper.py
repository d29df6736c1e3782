"""How much darker each pixel is than the paper around it, whatever the light."""

from dataclasses import dataclass

import numpy as np
from PIL import Image

from digitpad.base.arrays import Array, Floats
from digitpad.ink.survey import survey

FAINTEST = 0.035  # less depth than this is never ink


@dataclass(frozen=True, eq=False)
class Sheet:
    """A picture with its lighting taken out. Each array is (h, w)."""

    depth: Floats  # 0 on bare paper, and up to 1 in ink
    noise: Floats  # the depth that grain alone can reach
    channels: Array  # (c, h, w) uint8, inverted if need be so that ink is dark
    paper: Array  # the same without the writing
    window: int  # wider than any stroke


def sheet_of(picture: Image.Image) -> Sheet:
    """`picture` is in mode L or RGB."""
    channels = np.array([np.asarray(band) for band in picture.split()])
    if (channels == channels[0]).all():
        channels = channels[:1]
    light_ink, window = survey(channels)
    if light_ink:
        channels = ~channels
    # Grow the light parts until the strokes close up, and shrink them again. Shadows and table
    # edges return to where they were, and the strokes stay away.
    paper = ~running_maximum(~running_maximum(channels, window), window)
    # A coloured pen shows best in the channel that it darkens most.
    depth = (paper - channels).max(axis=0).astype(np.float32)
    # A shadow dims ink and paper alike, so their ratio counts. The constant calms dark places.
    depth /= 255 if light_ink else paper.max(axis=0) * np.float32(0.8) + 51
    grain = _grain(depth, window)
    depth -= 1.4 * grain
    return Sheet(depth, 1.1 * grain + FAINTEST, channels, paper, window)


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
    y, x = np.arange(rows * 12) * height // (rows * 12), np.arange(columns * 12) * width
    blocks = depth[y][:, x // (columns * 12)].reshape(rows, 12, columns, 12).swapaxes(1, 2)
    quartile = np.partition(blocks.reshape(rows, columns, 144), 36)[..., 36]
    return np.asarray(Image.fromarray(quartile).resize((width, height), Image.Resampling.BILINEAR))
