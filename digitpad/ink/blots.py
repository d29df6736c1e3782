"""The connected pieces of writing in a picture."""

import numpy as np
from PIL import Image
from scipy import ndimage

from digitpad.ink.pieces import Blot


def find_blots(picture: Image.Image) -> list[Blot]:
    step = -(-max(picture.size) // 1400)
    grey = np.asarray(picture.reduce(step).convert("L"), np.float32) / 255
    ink = np.abs(grey - np.median(grey))
    if ink.max() < 0.15:
        return []
    labels, _ = ndimage.label(ink > 0.4 * ink.max(), np.ones((3, 3)))
    found = ndimage.value_indices(labels, ignore_value=0).values()
    return [Blot(np.array([x, y]), ink[y, x], step) for y, x in found]
