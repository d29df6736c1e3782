"""Tell writing from the other dark things in a photo: grain, shadows, frames and the table."""

import numpy as np
from scipy import ndimage

from digitpad.base.arrays import Integers, Mask
from digitpad.page.patches import Patches

CLEAR = 1.8  # times the noise
FAINT = 0.35  # depth


def writing_among(patches: Patches, labels: Integers) -> Integers:
    """The indices of the patches that are writing, the largest first."""
    height, width = labels.shape
    left, top, right, bottom = patches.boxes
    at_border = (left == 0) | (top == 0) | (right == width) | (bottom == height)
    # In a close crop, the picture's border is much of a digit's outline.
    is_close = min(height, width) < 40 or height > 2.5 * width
    # The tip of a shadow or of a table is stubby, and has an edge on two sides only.
    is_stubby = (patches.size < 5 * patches.pen) & (patches.height < 0.9 * height)
    is_crisp = patches.crisp > np.where(is_stubby, 0.85, 0.62)
    kept = (patches.clarity > CLEAR) & (is_crisp | is_close)

    # Writing has at least one stroke that is more than a spot or a dash.
    is_suspect = at_border | (patches.depth < FAINT)
    lowest = np.where(is_suspect, np.maximum(12, height / np.where(at_border, 3, 50)), 7)
    strokes = kept & (patches.height >= np.minimum(lowest, height / 3))
    strokes &= is_close | (patches.height > np.minimum(2.5 * patches.pen, height / 3))
    kept &= ~_frames(patches, labels, strokes)
    if not (strokes := strokes & kept).any():
        return np.zeros(0, np.intp)

    # Where there is writing well inside a photo, what comes in from outside has to resemble it.
    inside = strokes & ~at_border & (patches.depth > 0.15 * patches.depth[strokes].max())
    if inside.any() and min(height, width) > 150:
        inside &= _like_the_writing(patches, inside)
        size, pen = patches.size[inside].max(), patches.pen[inside].max()
        before = patches.boxes[:2, inside].min(axis=1, keepdims=True) - patches.boxes[2:]
        after = patches.boxes[:2] - patches.boxes[2:, inside].max(axis=1, keepdims=True)
        is_near = np.maximum(before, after).max(axis=0) < 1.5 * size
        is_alike = (patches.size < 4 * size) & (patches.pen < 2.5 * pen + 1)
        kept &= ~at_border | (is_alike & (strokes | (is_near & ~is_stubby)))
    found = np.flatnonzero(kept & _like_the_writing(patches, strokes & kept))
    return found[np.argsort(-patches.size[found], kind="stable")]


def _frames(patches: Patches, labels: Integers, strokes: Mask) -> Mask:
    """The patches that close around other writing: boxes, windows and the outline of a sheet."""
    left, top, right, bottom = patches.boxes
    frames = np.zeros(len(left), bool)
    for i in np.argsort(-patches.size * strokes)[: min(strokes.sum(), 100)]:
        within = (left > left[i]) & (right < right[i]) & (top > top[i]) & (bottom < bottom[i])
        if not (within := within & strokes & (patches.size > 5 * patches.pen[i])).any():
            continue
        own = labels[top[i] : bottom[i], left[i] : right[i]] == i + 1
        regions, _ = ndimage.label(np.pad(~own, 1, constant_values=True))
        first = patches.starts[:-1][within]
        around = regions[patches.y[first] - top[i] + 1, patches.x[first] - left[i] + 1]
        enclosed = patches.size[within][around != regions[0, 0]]
        # A slashed zero closes around its slash, but is neither much larger nor square.
        is_box = (regions != regions[0, 0]).sum() > 0.87 * own.size
        frames[i] = len(enclosed) > 0 and (is_box or enclosed.max() < 0.5 * patches.size[i])
    return frames


def _like_the_writing(patches: Patches, strokes: Mask) -> Mask:
    """Compare each patch with a typical one of the clear, tall strokes."""
    order = np.argsort(patches.depth)
    running = (strokes * patches.height * patches.clarity**2)[order].cumsum()
    typical = order[np.searchsorted(running, running[-1] / 2)]
    depth = patches.depth / patches.depth[typical]
    clarity = patches.clarity / patches.clarity[typical]
    # A shadow changes the paper's brightness, but hardly its hue.
    change = np.log((patches.ground + 10) / (patches.ground[:, typical, None] + 10))
    is_off_the_sheet = (np.ptp(change, axis=0) > 0.3) | (np.abs(change.mean(axis=0)) > 0.7)
    # Faint patches show through from the back, were rubbed out, or are the grain of the table.
    return (depth > np.where(is_off_the_sheet, 0.6, 0.25)) & (depth + clarity > 0.6)
