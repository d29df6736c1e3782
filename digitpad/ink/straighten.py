"""Step two of normalising: remove slant and even out the proportions, from the moments."""

from typing import NamedTuple

import numpy as np

from digitpad.base.arrays import Floats
from digitpad.base.parallel import in_blocks

SPREAD = 4.6  # standard deviations of ink that fill the frame
MAX_SLANT = 1.5  # a nearly flat line has a huge slant, which means nothing


class Moments(NamedTuple):
    """For each image: the centre of mass and the second moments about it, in pixels."""

    x: Floats
    y: Floats
    mu20: Floats
    mu11: Floats
    mu02: Floats


def moments(images: Floats) -> Moments:
    _, height, width = images.shape
    powers = np.arange(3, dtype=np.float32)
    y = np.arange(height, dtype=np.float32) ** powers[:, None]
    x = np.arange(width, dtype=np.float32)[:, None] ** powers
    m = y @ (images @ x)  # m[:, q, p] = Σ ink · xᵖ · yᑫ
    m /= np.maximum(m[:, :1, :1], 1e-6)
    cx, cy = m[:, 0, 1], m[:, 1, 0]
    floor = 0.25  # even a dot has some extent
    mu20, mu02 = np.maximum(m[:, 0, 2] - cx**2, floor), np.maximum(m[:, 2, 0] - cy**2, floor)
    return Moments(cx, cy, mu20, m[:, 1, 1] - cx * cy, mu02)


@in_blocks
def straighten(images: Floats) -> Floats:
    """(n, h, w) → (n, h, w): centred, upright, and scaled to fill the frame."""
    _, height, width = images.shape
    m = moments(images)
    slant = np.clip(m.mu11 / m.mu02, -MAX_SLANT, MAX_SLANT)
    across = np.sqrt(np.maximum(m.mu20 - 2 * slant * m.mu11 + slant**2 * m.mu02, 0.25))
    down = np.sqrt(m.mu02)
    # The aspect ratio r becomes √r, so a 1 stays thin and a narrow 0 grows rounder.
    longer = np.maximum(across, down)
    x_step = SPREAD * np.sqrt(across * longer) / width
    y_step = SPREAD * np.sqrt(down * longer) / height
    return resample(images, (height, width), m.x, m.y, x_step, y_step, slant)


def resample(
    images: Floats,
    shape: tuple[int, int],
    x: Floats,
    y: Floats,
    x_step: Floats,
    y_step: Floats,
    slant: Floats,
) -> Floats:
    """Sample each image bilinearly on its own sheared grid of `shape`, centred on (x, y).

    A shear moves whole rows, so this takes two cheap passes: pick the rows, then slide along them.
    """
    count, height, width = images.shape
    down = y_step[:, None] * _centred(shape[0])
    above, weight = _neighbours(y[:, None] + down, height)
    above += np.arange(count, dtype=np.int32)[:, None] * (height + 3)
    padded = np.zeros((count, height + 3, width + 3), np.float32)
    padded[:, 1:-2, 1:-2] = images
    rows = _blend(padded.reshape(-1, width + 3), above, weight[..., None])

    row_centres = x[:, None] + slant[:, None] * down
    across = x_step[:, None] * _centred(shape[1])
    left, weight = _neighbours(row_centres[:, :, None] + across[:, None], width)
    left += np.arange(count * shape[0], dtype=np.int32).reshape(count, -1, 1) * (width + 3)
    return _blend(rows.ravel(), left, weight)


def _centred(count: int) -> Floats:
    return np.arange(count, dtype=np.float32) - (count - 1) / 2


def _neighbours(positions: Floats, size: int) -> tuple[np.ndarray, Floats]:
    """The padded index at or before each position, and how far beyond it the position is."""
    positions = (positions + 1).clip(0, size + 1).astype(np.float32, copy=False)
    before = np.floor(positions)
    positions -= before
    return before.astype(np.int32), positions


def _blend(values: Floats, before: np.ndarray, weight: Floats) -> Floats:
    first = values.take(before, axis=0, mode="wrap")
    blended = values[1:].take(before, axis=0, mode="wrap")
    blended -= first
    blended *= weight
    blended += first
    return blended
