"""Drawing on one of the state's canvases."""

from typing import Any

from digitpad.ink.strokes import Stroke, densify
from digitpad.state.canvas_ink import PAGE, SQUARE, Ink
from digitpad.state.history import Assign, History
from digitpad.state.page_setup import PageSetup
from digitpad.state.shown import CanvasName


class Sketch:
    def __init__(self, session: Any, name: CanvasName) -> None:
        self.name, self.history, self._session = name, History(session), session
        self.size = PAGE if name == "page" else (SQUARE, SQUARE)

    @property
    def ink(self) -> Ink:
        return getattr(self._session.state, self.name)

    @property
    def pen_is_down(self) -> bool:
        return self._session.pen_is_down

    def load(self, ink: Ink) -> None:
        if ink is not self.ink and not (ink.blank and self.ink.blank):
            # What was said about the page before does not hold for this one.
            rest = {"page_setup": PageSetup(), "corrections": ()} if self.name == "page" else {}
            self.history.perform(Assign({self.name: ink, **rest}))

    def clear(self) -> None:
        self.load(Ink())

    def press(self) -> None:
        """All that happens until `release` is one step of the history."""
        self.history.record(Assign({self.name: self.ink}))
        self._session.pen_is_down = True

    def release(self) -> None:
        self._session.pen_is_down = False
        self._session.changed()

    def draw(self, path: Stroke, continued: bool) -> None:
        self._session.update(**{self.name: self.ink.with_path(path, continued)})

    def rub_out(self, path: Stroke, radius: float) -> None:
        ink = self.ink
        for centre in densify(path, radius / 2):
            ink = ink.erased(centre, radius)
        self._session.update(**{self.name: ink})
