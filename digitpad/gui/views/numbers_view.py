"""The Numbers view: whole numbers, written by hand or in a picture."""

from copy import copy
from functools import partial

from PySide6.QtWidgets import QPlainTextEdit

from digitpad.gui.kit.layout import Panel, column, label, named, row, yielding
from digitpad.gui.views.view import View
from digitpad.gui.widgets.page_canvas import PageCanvas
from digitpad.gui.workspace import Workspace
from digitpad.ink.drawings import Drawing
from digitpad.reading.reader import Mark, Reading, read
from digitpad.state.canvas_ink import Ink


class NumbersView(View):
    shows_answers = False

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.sketch = self.session.page
        self.reading: Reading | None = None
        self._asked: tuple[Ink | None, object] = (None, None)
        self._waiting = False
        workspace.tasks.changed.connect(self._drop_if_stopped)
        self.canvas = PageCanvas(self.session, self.sketch)
        self.canvas.mark_clicked.connect(self._open)
        self.caption = yielding(label(role="muted"))
        self.status = label(role="muted", wrap=True)
        self.output = named(
            QPlainTextEdit(readOnly=True, placeholderText="The text appears here"), "The text"
        )
        self.output.setObjectName("large")
        tools = self.buttons("pen", "eraser", "undo", "redo", "clear")
        page = Panel(
            "Page", (self.canvas, 1), row(tools, (self.caption, 1), self.buttons("open", "paste"))
        )
        side = column(self.status, None, row(self.buttons("copy"), None))
        self.setLayout(column((page, 4), (Panel("Text", row((self.output, 2), (side, 1))), 1)))

    def text(self) -> str:
        return self.reading.text if self.reading else ""

    def refresh(self) -> None:
        self.canvas.refresh()
        ink, model, personal = self.sketch.ink, self.session.model, self.session.personal
        self.caption.setText(ink.caption)
        question = ink, (model, model and model.value, personal)
        if self.sketch.pen_is_down or question == self._asked:
            return
        before, self._asked, self._waiting = self._asked[0], question, False
        self.workspace.tasks.cancel("numbers")
        # While writing goes on, the boxes stay until the new ones arrive; another page drops them.
        if model is None or not ink.continues(before):
            self._show(None)
        if model and not ink.blank:
            work = partial(
                read,
                ink.photo.picture if ink.photo else ink.strokes,
                copy(model),
                my_digits=personal or False,
            )
            self.workspace.tasks.run("numbers", work, self._show, label="Reading")
            self._waiting = True

    def _drop_if_stopped(self) -> None:
        """If the new reading was cancelled or refused, the old one must not pass for it."""
        if self._waiting and "numbers" not in self.workspace.tasks.jobs:
            self._show(None)

    def _show(self, reading: Reading | None) -> None:
        self._waiting = False
        self.reading, marks = reading, reading.digits if reading else []
        self.canvas.show_marks(marks)
        self.output.setPlainText(reading.text if reading else "")
        doubts = sum(not mark.sure for mark in marks)
        if marks:
            doubtful = f"{doubts} not sure, in dashed boxes" if doubts else "all sure"
            self.status.setText(
                f"{len(marks)} found, {doubtful}. Click one to study or correct it in Draw."
            )
        else:
            self.status.setText(
                "No writing was found." if reading else "Each digit gets a box and an answer."
            )

    def _open(self, mark: Mark) -> None:
        self.workspace.open_in_draw(Ink.of_drawing(Drawing(mark.strokes, ink=mark.image)))
