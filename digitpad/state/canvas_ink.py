"""What is on a canvas."""

import io
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PIL import Image

from digitpad.base.arrays import Floats
from digitpad.ink.drawings import Drawing
from digitpad.ink.fit import SIDE, fit_ink, fit_strokes
from digitpad.ink.pictures import opaque, open_picture
from digitpad.ink.strokes import Stroke, Strokes, bounds, erase, rasterise

SQUARE = 280  # the side of the square canvas, in canvas units: ten to a pixel of the grid
PAGE = (1200, 400)  # the wide canvas
FINE = 4 * SIDE  # the resolution at which a loaded image is edited
LARGEST_PNG = 1_000_000  # pixels; a larger picture is a photo, for which PNG is slow


@dataclass(frozen=True, eq=False)
class Photo:
    """An opened picture, encoded afresh so that nothing of its file, such as a place, is kept."""

    encoded: bytes

    @classmethod
    def of(cls, picture: Image.Image) -> "Photo":
        bare, file = opaque(picture).copy(), io.BytesIO()
        bare.info.clear()
        bare.save(file, "PNG" if bare.width * bare.height <= LARGEST_PNG else "JPEG", quality=92)
        photo = cls(file.getvalue())
        vars(photo)["picture"] = bare
        return photo

    @cached_property
    def picture(self) -> Image.Image:
        return opaque(open_picture(Image.open(io.BytesIO(self.encoded), formats=("PNG", "JPEG"))))


@dataclass(frozen=True, eq=False)
class Ink:
    """One state of a canvas. A change makes a new one, so undoing is only going back."""

    strokes: tuple[np.ndarray, ...] = ()
    image: np.ndarray | None = None  # under the strokes: 28×28 as it came, or FINE once edited
    photo: Photo | None = None  # is read, and not drawn on
    caption: str = ""

    @classmethod
    def of_image(cls, image: Floats, caption: str = "") -> "Ink":
        return cls(image=image if image.shape == (SIDE, SIDE) else fit_ink(image), caption=caption)

    @classmethod
    def of_strokes(cls, strokes: Strokes, size: tuple[int, int], caption: str = "") -> "Ink":
        """Strokes at any scale, placed in the middle of a canvas."""
        low, high = bounds(strokes)
        scale = (np.array(size) - 0.3 * min(size)) / np.maximum(high - low, 1e-9)
        middle = (low + high) / 2
        placed = ((stroke - middle) * scale.min() + np.array(size) / 2 for stroke in strokes)
        return cls(tuple(placed), caption=caption)

    @classmethod
    def of_drawing(cls, drawing: Drawing, caption: str = "") -> "Ink":
        """For the square canvas."""
        if drawing.strokes:
            return cls.of_strokes(drawing.strokes, (SQUARE, SQUARE), caption)
        return cls.of_image(drawing.image(), caption)

    def drawing(self, pen: float) -> Drawing:
        """For storing: the strokes, or the fitted image if strokes are not all there is."""
        if self.image is None:
            return Drawing(list(self.strokes))
        return Drawing([], ink=self.fitted(pen))

    @cached_property
    def backdrop(self) -> Floats | None:
        """The image, as (FINE, FINE)."""
        if self.image is None or len(self.image) == FINE:
            return self.image
        small = Image.fromarray(self.image.astype(np.float32))
        return np.asarray(small.resize((FINE, FINE), Image.Resampling.BICUBIC)).clip(0, 1)

    @cached_property
    def blank(self) -> bool:
        has_image = self.image is not None and self.image.max() > 0.2
        return not (self.strokes or has_image or self.photo)

    def continues(self, earlier: "Ink | None") -> bool:
        """Whether this is `earlier`, perhaps with more strokes."""
        if earlier is None or self.photo is not earlier.photo:
            return False
        kept = self.strokes[: len(earlier.strokes)]
        return list(map(id, kept)) == list(map(id, earlier.strokes))

    def fitted(self, pen: float) -> Floats:
        """The first step of normalising."""
        if self.image is None:
            return fit_strokes(self.strokes)
        return self.as_drawn(pen) if len(self.image) == SIDE else fit_ink(self._fine(pen))

    def as_drawn(self, pen: float) -> Floats:
        """The square canvas as 28×28 pixels, before any normalising."""
        if self.image is None:
            return self._pixels(SIDE, pen)
        if len(self.image) == SIDE:
            return self.image.astype(np.float32)
        return self._fine(pen).reshape(SIDE, FINE // SIDE, SIDE, -1).mean(axis=(1, 3))

    def _fine(self, pen: float) -> Floats:
        return np.maximum(np.asarray(self.backdrop, np.float32), self._pixels(FINE, pen))

    def _pixels(self, side: int, pen: float) -> Floats:
        return rasterise(self.strokes, (side, side), pen, side / SQUARE)

    def with_path(self, path: Stroke, continued: bool) -> "Ink":
        strokes = self.strokes
        if continued:
            strokes, path = strokes[:-1], np.vstack([strokes[-1], path[1:]])
        return Ink((*strokes, path), self.backdrop)

    def erased(self, centre: Floats, radius: float) -> "Ink":
        backdrop = self.backdrop
        if backdrop is not None:
            y, x = (np.indices(backdrop.shape) + 0.5) * (SQUARE / FINE)
            backdrop = backdrop * (np.hypot(x - centre[0], y - centre[1]) > radius)
        return Ink(tuple(erase(self.strokes, centre, radius)), backdrop)
