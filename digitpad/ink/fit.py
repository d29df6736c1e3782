"""Step one of normalising: make any mark look as MNIST's digits do.

The long side spans 20 of 28 pixels, the stroke is 2.4 pixels wide, and the centre of mass is in
the middle. Position, size and pen width are gone after this.
"""

import numpy as np
from PIL import Image

from digitpad.base.arrays import Floats
from digitpad.ink.strokes import Strokes, bounds, stamp, trace

SIDE = 28
BOX = 20
PEN = 2.4
MIDDLE = 14.5  # where MNIST has its centres of mass: the middle of pixel 14
ZOOM = 4  # a stroke's width is changed at this many times the final resolution


def fit_strokes(strokes: Strokes) -> Floats:
    """Strokes at any scale → (28, 28)."""
    if not len(strokes):
        return np.zeros((SIDE, SIDE), np.float32)
    low, high = bounds(strokes)
    extent = float((high - low).max()) or 1.0
    path = trace([(stroke - low) / extent * (BOX - PEN) for stroke in strokes], (BOX, BOX))
    corner = _corner(path.mean(axis=0) + PEN / 2, path.max(axis=0) + PEN)
    return stamp(path + corner + PEN / 2, (SIDE, SIDE), PEN)


def fit_ink(ink: Floats) -> Floats:
    """(h, w) ink of any size on paper that is 0 → (28, 28)."""
    if ink.max(initial=0) <= 0:
        return np.zeros((SIDE, SIDE), np.float32)
    mark = _crop(_with_standard_pen(_crop(ink / ink.max(), 0.3, margin=1)), 0.5)
    height, width = mark.shape
    scale = BOX / max(height, width)
    mass = np.array([_centroid(mark.sum(axis=0)), _centroid(mark.sum(axis=1))])
    left, top = _corner(mass * scale, np.array([width, height]) * scale) / scale
    page = round(SIDE / scale)
    framed = Image.fromarray(mark).crop((-left, -top, page - left, page - top))
    return np.asarray(framed.resize((SIDE, SIDE), Image.Resampling.BOX))


def _corner(centre_of_mass: Floats, size: Floats) -> Floats:
    """Where a mark's top left corner goes: centred by mass, but never over the edge."""
    return np.clip(MIDDLE - centre_of_mass, 0, SIDE - size)


def _centroid(profile: Floats) -> float:
    return float(profile @ (np.arange(len(profile)) + 0.5) / profile.sum())


def _crop(ink: Floats, threshold: float, margin: int = 0) -> Floats:
    inked = ink >= threshold * ink.max()
    top, bottom = np.flatnonzero(inked.any(axis=1))[[0, -1]]
    left, right = np.flatnonzero(inked.any(axis=0))[[0, -1]]
    padded = np.pad(ink, margin) if margin else ink
    return padded[top : bottom + 1 + 2 * margin, left : right + 1 + 2 * margin]


def _with_standard_pen(ink: Floats) -> Floats:
    """Bring the mark to a working size, and thicken or thin its strokes to the standard width."""
    from scipy.ndimage import distance_transform_edt  # slow to import, and strokes do without it

    scale = BOX * ZOOM / (max(ink.shape) - 2)
    size = max(1, round(ink.shape[1] * scale)), max(1, round(ink.shape[0] * scale))
    resized = Image.fromarray(ink.astype(np.float32)).resize(size, Image.Resampling.BICUBIC)
    grey = np.pad(np.asarray(resized), 2 * ZOOM)
    # A hairline fades when it is shrunk, so its edge is judged against what is left of it.
    solid = grey > (0.45 if scale > 0.5 else 0.25) * np.quantile(grey[grey > grey.max() / 10], 0.9)
    edges = (solid[1:] != solid[:-1]).sum() + (solid[:, 1:] != solid[:, :-1]).sum()
    width = 2 * solid.sum() / (edges * np.pi / 4)  # a ribbon's area over half its outline
    length = BOX * ZOOM - min(width, BOX * ZOOM / 2)
    growth = (PEN * length / (BOX - PEN) - width) / 2
    if growth >= 0:
        return (growth + 1 - distance_transform_edt(~solid)).clip(0, 1).astype(np.float32)
    # Thinning by a quarter from each side at most keeps the finer parts, and a blot a blot.
    return (distance_transform_edt(solid) - min(-growth, width / 4)).clip(0, 1).astype(np.float32)
