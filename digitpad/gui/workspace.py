"""What all views share: the session, background tasks, the menus' actions and the status bar."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from digitpad.data.store import PAGE
from digitpad.gui.kit.messages import warn
from digitpad.gui.kit.tasks import Tasks
from digitpad.gui.model_loader import ModelLoader
from digitpad.reading.reader import Reading, read
from digitpad.state.canvas_ink import Ink
from digitpad.state.collecting import CardKeeper
from digitpad.state.session import Session
from digitpad.state.shown import State
from digitpad.state.taught import Taught


class Workspace(QObject):
    changed = Signal()
    said = Signal(str)
    data_opened = Signal(object)  # a DataChoice, to train on

    def __init__(self, window: QWidget, state: State) -> None:
        super().__init__(window)
        self.window, self.session = window, Session(state)
        # However many changes come in one turn of the event loop, the window is refreshed once.
        self._refresh = delayed(self, 0, self.changed.emit)
        self.session.changed, self.session.store_changed = self._refresh.start, self._catch_up
        self.tasks = Tasks(self)
        self.tasks.refused.connect(partial(warn, window))
        self.loader = ModelLoader(self.session, self.tasks, self.said.emit, partial(warn, window))
        self._counted: object = None
        self._keeper = CardKeeper(self.session)
        self.changed.connect(self._keeper.follow)
        self.changed.connect(self.loader.follow_cards)
        self.changed.connect(self.count_digits)
        self.actions: dict[str, QAction] = {}

    def open_in_draw(self, ink: Ink) -> None:
        self.session.sketch.load(ink)
        self.session.update(view="Draw", enlarged="")

    def open_in_numbers(self, ink: Ink) -> None:
        self.session.page.load(ink)
        self.session.update(view="Numbers", enlarged="")

    def count_digits(self) -> None:
        """When the pen lifts, check that the square canvas does not hold a whole number."""
        session, ink = self.session, self.session.state.drawing
        if ink is self._counted or session.pen_is_down or ink.blank or ink.image is not None:
            return

        def show(reading: Reading) -> None:
            if len(reading.digits) > 1 and all(mark.verdict.is_known for mark in reading.digits):
                session.several = ink, reading.text.replace("\n", " ")
                session.changed()

        self._counted = ink
        work = partial(read, ink.strokes, my_digits=session.personal or False)
        self.tasks.run("count", work, show, failed=lambda too_much_ink: None)

    def _catch_up(self, edited: int) -> None:
        """After a small edit at once, so that the next key finds the collection as it is."""
        if edited <= PAGE and self.session.taught.is_loaded and "taught" not in self.tasks.jobs:
            self.session.reload_taught()
        else:
            self.reload_taught()

    def reload_taught(self) -> None:
        session = self.session

        def show(taught: Taught) -> None:
            if taught is not session.taught:
                session.taught = taught
                session.changed()

        def complain(error: Exception) -> None:
            if str(error) != session.taught.problem:
                self.said.emit("Your own digits could not be read; see My digits.")
                show(Taught(problem=str(error)))

        work = partial(session.taught.reloaded, session.store)
        self.tasks.run("taught", work, show, complain, "Loading your digits")


def delayed(parent: QObject, milliseconds: int, slot: Callable[[], object]) -> QTimer:
    """A timer that calls `slot` once, a while after it was last started."""
    timer = QTimer(parent, singleShot=True, interval=milliseconds)
    timer.timeout.connect(slot)
    return timer
