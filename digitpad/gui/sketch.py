"""What is on a canvas, with its history. No Qt here."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PIL import Image

from digitpad.base.arrays import Floats
from digitpad.gui.history import History, Step
from digitpad.ink.drawings import Drawing
from digitpad.ink.fit import SIDE, fit_ink, fit_strokes
from digitpad.ink.strokes import Stroke, Strokes, bounds, densify, erase, rasterise

SQUARE = 280  # the side of the square canvas, in canvas units: ten to a pixel of the grid
PAGE = (1200, 400)  # the wide canvas
FINE = 4 * SIDE  # the resolution at which a loaded image is edited


@dataclass(frozen=True, eq=False)
class Ink:
    """One state of a canvas. A change makes a new one, so undoing is only going back."""

    strokes: tuple[Stroke, ...] = ()
    backdrop: Floats | None = None  # (FINE, FINE): a loaded digit, under the strokes
    original: Floats | None = None  # that digit as it came, 28×28, until it is edited
    picture: Image.Image | None = None  # an opened photo, which is read and not drawn on
    caption: str = ""

    @classmethod
    def of_image(cls, image: Floats, caption: str = "") -> "Ink":
        fitted = image if image.shape == (SIDE, SIDE) else fit_ink(image)
        fine = Image.fromarray(fitted).resize((FINE, FINE), Image.Resampling.BICUBIC)
        return cls(backdrop=np.asarray(fine).clip(0, 1), original=fitted, caption=caption)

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
        if self.backdrop is None:
            return Drawing(list(self.strokes))
        return Drawing([], ink=self.fitted(pen))

    @cached_property
    def blank(self) -> bool:
        has_backdrop = self.backdrop is not None and self.backdrop.max() > 0.2
        return not (self.strokes or has_backdrop or self.picture)

    def continues(self, earlier: "Ink | None") -> bool:
        """Whether this is `earlier`, perhaps with more strokes."""
        if earlier is None or self.picture is not earlier.picture:
            return False
        kept = self.strokes[: len(earlier.strokes)]
        return list(map(id, kept)) == list(map(id, earlier.strokes))

    def fitted(self, pen: float) -> Floats:
        """The first step of normalising."""
        if self.original is not None:
            return self.original
        return fit_strokes(self.strokes) if self.backdrop is None else fit_ink(self._fine(pen))

    def as_drawn(self, pen: float) -> Floats:
        """The square canvas as 28×28 pixels, before any normalising."""
        if self.original is not None:
            return self.original
        if self.backdrop is None:
            return self._pixels(SIDE, pen)
        return self._fine(pen).reshape(SIDE, FINE // SIDE, SIDE, -1).mean(axis=(1, 3))

    def _fine(self, pen: float) -> Floats:
        return np.maximum(np.asarray(self.backdrop), self._pixels(FINE, pen))

    def _pixels(self, side: int, pen: float) -> Floats:
        return rasterise(self.strokes, (side, side), pen, side / SQUARE)

    def erased(self, centre: Floats, radius: float) -> "Ink":
        backdrop = self.backdrop
        if backdrop is not None:
            y, x = (np.indices(backdrop.shape) + 0.5) * (SQUARE / FINE)
            backdrop = backdrop * (np.hypot(x - centre[0], y - centre[1]) > radius)
        return Ink(tuple(erase(self.strokes, centre, radius)), backdrop)


class Sketch:
    def __init__(
        self, changed: Callable[[], None], size: tuple[int, int] = (SQUARE, SQUARE)
    ) -> None:
        self.size = size
        self.ink = Ink()
        self.pen_is_down = False
        self._changed = changed
        self.history = History(changed)

    def load(self, ink: Ink) -> None:
        if not (ink.blank and self.ink.blank):
            self._swap_in(ink)

    def clear(self) -> None:
        self.load(Ink())

    def press(self) -> None:
        """All that happens until `release` is one step of the history."""
        self._swap_in(self.ink)
        self.pen_is_down = True

    def release(self) -> None:
        self.pen_is_down = False
        self._changed()

    def draw(self, path: Stroke, continued: bool) -> None:
        strokes = self.ink.strokes
        if continued:
            strokes, path = strokes[:-1], np.vstack([strokes[-1], path[1:]])
        self.ink = Ink((*strokes, path), self.ink.backdrop)
        self._changed()

    def rub_out(self, path: Stroke, radius: float) -> None:
        for centre in densify(path, radius / 2):
            self.ink = self.ink.erased(centre, radius)
        self._changed()

    def _swap_in(self, other: Ink) -> None:
        def swap() -> None:  # doing it again undoes it
            nonlocal other
            self.ink, other, self.pen_is_down = other, self.ink, False

        self.history.perform(Step(swap, swap))
