"""What all views share: the session, background tasks, the menus' actions and the status bar."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from digitpad.data.my_digits import MyDigits
from digitpad.gui.dialogs.messages import warn
from digitpad.gui.history import Step
from digitpad.gui.lessons import Lessons, deleting, relabelling
from digitpad.gui.session import Session
from digitpad.gui.sketch import Ink, Sketch
from digitpad.gui.tasks import Tasks
from digitpad.reading.reader import Reading, read


class Workspace(QObject):
    changed = Signal()
    said = Signal(str)
    data_opened = Signal(object)  # a DataChoice, to train on
    draw_requested = Signal()
    numbers_requested = Signal(object)  # with the Ink to show there

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.window = window
        # However many changes come in one turn of the event loop, the window is refreshed once.
        self._refresh = delayed(self, 0, self.changed.emit)
        self.session = Session(self._refresh.start)
        self.tasks = Tasks(self)
        self.tasks.refused.connect(partial(warn, window))
        self.store = MyDigits()
        self._counted: object = None
        self._taught: tuple[Ink | None, int] = (None, 0)  # the last lesson, and its id
        self.changed.connect(self.count_digits)
        self.actions: dict[str, QAction] = {}

    def open_in_draw(self, ink: Ink) -> None:
        self.session.sketch.load(ink)
        self.draw_requested.emit()

    def count_digits(self) -> None:
        """When the pen lifts, check that the square canvas does not hold a whole number."""
        sketch, ink = self.session.sketch, self.session.sketch.ink
        if ink is self._counted or sketch.pen_is_down or ink.blank or ink.backdrop is not None:
            return

        def show(reading: Reading) -> None:
            if len(reading.digits) > 1 and all(mark.verdict.is_digit for mark in reading.digits):
                self.session.update(several=(ink, reading.text.replace("\n", " ")))

        self._counted = ink
        work = partial(read, ink.strokes, my_digits=self.session.lessons.personal or False)
        self.tasks.run("count", work, show, failed=lambda too_much_ink: None)

    def reload_lessons(self) -> None:
        def show(lessons: Lessons) -> None:
            if lessons is not self.session.lessons:
                self.session.update(lessons=lessons)

        def complain(error: Exception) -> None:
            if str(error) != self.session.lessons.problem:
                self.said.emit("Your own digits could not be read; see My digits.")
                show(Lessons(problem=str(error)))

        work = partial(self.session.lessons.reloaded, self.store)
        self.tasks.run("lessons", work, show, complain, "Loading your digits")

    def teach(self, digit: int, sketch: Sketch) -> None:
        """Keep the sketch as this digit. A second thought replaces the first, and Undo forgets."""
        if sketch.ink.blank:
            return
        taught, taught_id = self._taught
        entries = self.store.entries() if taught is sketch.ink else []
        stored = [entry for entry in entries if entry.id == taught_id]
        if stored:
            self.edit_lessons(sketch, relabelling(self.store, stored, digit))
        else:
            drawing = sketch.ink.drawing(self.session.pen)
            entry = self.store.add(digit, drawing.strokes, drawing.ink)
            self._taught = sketch.ink, entry.id
            self.edit_lessons(sketch, Step(*reversed(deleting(self.store, [entry]))))
        self.said.emit(f"Kept as a {digit}. It is in My digits.")

    def edit_lessons(self, sketch: Sketch, step: Step) -> None:
        """Change the store, as a step in the history of the canvas that is on show."""

        def and_reload(change: Callable[[], object]) -> None:
            change()
            self.reload_lessons()

        sketch.history.perform(Step(*(partial(and_reload, change) for change in step)))


def delayed(parent: QObject, milliseconds: int, slot: Callable[[], object]) -> QTimer:
    """A timer that calls `slot` once, a while after it was last started."""
    timer = QTimer(parent, singleShot=True, interval=milliseconds)
    timer.timeout.connect(slot)
    return timer
