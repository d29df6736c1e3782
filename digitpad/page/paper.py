"""How much darker each pixel is than the paper around it, whatever the light."""

from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageFilter

from digitpad.base.arrays import Array, Floats
from digitpad.page.ridges import ink_style

WHITE = 255
FAINTEST = 9  # less depth than this is never ink
PROBES = 12  # the grain of each block is measured at this many places across and down
GRAIN = 1.3  # times the lower quartile: the usual depth of bare paper, and its usual spread
ROUGHEST = 30  # more roughness than this is the edges of small writing
DITHERED = 0.75  # along plain edges this ratio is ½, and among dots it is 1
CALM = 0.2  # the share of full light that is added to the paper's, for the sake of dark places


@dataclass(frozen=True, eq=False)
class Sheet:
    """A picture with its lighting taken out. Each array is (h, w)."""

    depth: Array  # uint8: 0 on bare paper
    noise: Array  # uint8: the depth that grain alone can reach
    channels: Array  # (c, h, w) uint8, inverted if need be so that ink is dark
    paper: Array  # the same without the writing
    light_ink: bool
    window: int  # wider than any stroke


def sheet_of(picture: Image.Image) -> Sheet:
    """`picture` is in mode L or RGB."""
    if _is_dithered(np.asarray(picture.getchannel(0))):
        picture = picture.filter(ImageFilter.BoxBlur(1))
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
    grain = GRAIN * _grain(depth, window)
    ink, noise = (one.clip(0, WHITE).astype(np.uint8) for one in (depth - grain, grain + FAINTEST))
    return Sheet(ink, noise, channels, paper, light_ink, window)


def _is_dithered(grey: Array) -> bool:
    """Where a pixel differs as much from the next as from the one after, dots stand for grey."""
    some = grey[:: len(grey) // WHITE + 1].astype(np.float32)
    near, far = (np.square(some[:, step:] - some[:, :-step]).sum() for step in (1, 2))
    return bool(near > DITHERED * far > 0)


def relative(ink: Array, paper: Array, light_ink: bool) -> Floats:
    """How far (c, ...) uint8 colours fall below those of the paper, from 0 to 255."""
    # A coloured pen shows best in the channel that it darkens most.
    depth = (paper - ink).max(axis=0).astype(np.float32)
    if not light_ink:  # a shadow dims ink and paper alike, so their ratio counts
        depth /= paper.max(axis=0) * np.float32((1 - CALM) / WHITE) + CALM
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
    rows, columns = (max(1, side // (window + 2 * PROBES)) for side in depth.shape)
    y = (np.arange(rows * PROBES) * height // (rows * PROBES))[:, None]
    x = np.arange(columns * PROBES) * width // (columns * PROBES)
    probed = depth[y, x]
    if min(height, width) > PROBES:
        # Where noise is clipped at white, half the paper looks clean, but its neighbours do not.
        rows_near = [depth[(y + step).clip(0, height - 1), x] for step in (-1, 1)]
        columns_near = [depth[y, (x + step).clip(0, width - 1)] for step in (-1, 1)]
        roughness = np.max(
            [np.abs(sum(near) - 2 * probed) for near in (rows_near, columns_near)], 0
        )
        probed = np.maximum(probed, np.minimum(roughness, ROUGHEST))
    blocks = probed.reshape(rows, PROBES, columns, PROBES).swapaxes(1, 2).reshape(rows, columns, -1)
    quarter = (PROBES // 2) ** 2
    quartile = np.partition(blocks, quarter)[..., quarter]
    return np.asarray(Image.fromarray(quartile).resize((width, height), Image.Resampling.BILINEAR))
