"""The Numbers view: whole numbers, written by hand or in a picture, to check and to take away."""

from copy import copy
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QLineEdit, QWidget

from digitpad.explain.charts import Gallery, Tile
from digitpad.gui.charts.chart_view import ChartView
from digitpad.gui.kit.layout import ElidedLabel, Panel, column, label, named, row
from digitpad.gui.kit.paths import file_to_save
from digitpad.gui.views.view import View
from digitpad.gui.widgets.cell_table import CellTable
from digitpad.gui.widgets.page_canvas import PageCanvas
from digitpad.gui.workspace import Workspace
from digitpad.ink.drawings import Drawing
from digitpad.lab.exchange import as_text, save_table
from digitpad.reading.reader import read
from digitpad.state.canvas_ink import Ink
from digitpad.state.history import Assign
from digitpad.state.page_setup import Correction
from digitpad.state.transcript import Cell, Transcript

MOST_MARKS = 24  # of one number, in the gallery
LEAFING = ("previous_sheet", "next_sheet")


class NumbersView(View):
    shows_answers = False

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._transcript: Transcript | None = None
        self._asked: tuple[Ink | None, object, object] = (None, None, None)
        self._waiting, self._problem = False, ""
        self._in_field: object = None
        workspace.tasks.changed.connect(self._drop_if_stopped)
        self.canvas, self.table = PageCanvas(self.session), CellTable()
        self.canvas.cell_picked.connect(self._correct)
        self.table.picked.connect(self._take_up)
        self.marks = ChartView(interactive=True)
        self.marks.picked.connect(self._open_in_draw)
        self.field = named(QLineEdit(maxLength=200), "Type what it should be, and press Enter")
        self.field.setObjectName("large")
        self.field.returnPressed.connect(self._accept)
        self.caption, self.status = ElidedLabel("muted"), label(role="heading", wrap=True)

        pens = self.buttons("eraser", "undo", "clear")
        looks = self.buttons("zoom_out", "zoom_in", "rotate", "region")
        self.leafing = QWidget()
        self.leafing.setLayout(row(None, self.buttons(*LEAFING), None))
        page = Panel(
            "Page",
            (self.canvas, 1),
            self.leafing,
            row(pens, looks, (self.caption, 1), self.buttons("open", "paste"), gap=16),
        )
        taking = row(self.buttons("by_digit"), None, self.buttons("copy", "save_cells"))
        cells = Panel("What was read", self.status, (self.table, 1), taking)
        number = Panel(
            "One number", (self.marks, 1), row((self.field, 1), self.buttons("next_doubtful"))
        )
        self.setLayout(row((page, 7), (column((cells, 3), (number, 2)), 3)))

    @property
    def transcript(self) -> Transcript | None:
        if self._transcript:
            self._transcript.correct(self.session.state.corrections)
        return self._transcript

    @property
    def current(self) -> Cell | None:
        return self.transcript.cell_in(self.canvas.setup.current) if self.transcript else None

    def text(self) -> str:
        return as_text(self.transcript.table(), "\t").removesuffix("\n") if self.transcript else ""

    def save_cells(self) -> None:
        transcript, kinds = self.transcript, "Spreadsheet (*.csv)"
        if transcript and (path := file_to_save(self, "Save the numbers", "numbers.csv", kinds)):
            save_table(transcript.table(), path)
            self.workspace.said.emit(f"Saved {path}")

    def rotate(self) -> None:
        setup = replace(self.canvas.setup, turn=(self.canvas.turn + 1) % 4)
        self.session.history.perform(Assign({"page_setup": setup}))

    def step(self, by: int) -> None:
        if self.transcript and (cell := self.transcript.next_doubtful(self.current, by)):
            self._correct(cell)

    def refresh(self) -> None:
        self._read_if_needed()
        transcript, state = self.transcript, self.session.state
        boxes = self.canvas.boxes
        boxes.transcript, boxes.current = transcript, self.current
        if self.session.pen_is_down:
            self.canvas.refresh()
            return
        self.canvas.update()
        self.leafing.setVisible(any(self.workspace.actions[name].isEnabled() for name in LEAFING))
        self.caption.show_text(
            "Drag over the part to read." if state.choosing_region else state.page.caption
        )
        self.status.setText(self._summary())
        self.table.display(transcript.rows if transcript else [], self.current, state.corrections)
        self._show_current()

    def _summary(self) -> str:
        if not self.transcript:
            idle = self._problem or self.workspace.loader.status(self.session.card)
            return "Reading…" if self._waiting else idle or "What is read appears here."
        count, doubts = len(self.transcript.cells), len(self.transcript.doubtful)
        found = (
            f"{count:,} number{'s' * (count != 1)}, {f'{doubts:,}' if doubts else 'none'} in doubt"
        )
        return found if count else "No writing was found."

    def _show_current(self) -> None:
        cell = self.current
        self.field.setEnabled(cell is not None)
        if self._in_field != (shown := (cell, cell and cell.text)):
            self._in_field = shown
            self.field.setText(cell.text if cell else "")
            self.field.selectAll()
        if cell is None:
            self.marks.clear("Pick a number to see its marks, or to correct it.")
            return
        tiles = [
            Tile(m.text + "?" * (not m.sure and m.text != "?"), m.image)
            for m in cell.number.marks[:MOST_MARKS]
        ]
        sureness = f"{min(cell.number.confidence, 0.99):.0%} that all of it is right"
        self.marks.display(Gallery(sureness if cell.typed is None else "As you typed it", tiles))

    def _take_up(self, cell: Cell) -> None:
        self.canvas.change(current=cell.box)
        self.canvas.bring_into_view(cell)

    def _correct(self, cell: Cell) -> None:
        self._take_up(cell)
        self._show_current()
        self.field.setFocus()
        self.field.selectAll()

    def _accept(self) -> None:
        if self.transcript and (cell := self.current):
            corrections = (
                *self.session.state.corrections,
                Correction(cell.box, self.field.text().strip()),
            )
            self.session.history.perform(Assign({"corrections": corrections}))
            self.setFocus()  # so that Undo and Copy are the page's again, if nothing is left to do
            self.step(1)

    def _open_in_draw(self, place: int) -> None:
        if cell := self.current:
            mark = cell.number.marks[place]
            self.workspace.open_in_draw(Ink.of_drawing(Drawing(mark.strokes, ink=mark.image)))

    def _read_if_needed(self) -> None:
        session, setup = self.session, self.canvas.setup
        ink, model, personal = session.state.page, session.model, session.personal
        question = (
            ink,
            (setup.turn, setup.region),
            (model, model and model.value, personal, setup.by_digit),
        )
        if session.pen_is_down or question == self._asked:
            return
        before, self._asked, self._waiting, self._problem = self._asked, question, False, ""
        self.workspace.tasks.cancel("numbers")
        # While writing goes on, the boxes stay until the new ones arrive; another page drops them.
        if model is None or not ink.continues(before[0]) or before[1] != question[1]:
            self._transcript = None
        if model and not ink.blank:
            options = {"my_digits": personal or False, "turn": setup.turn, "region": setup.region}
            work = partial(_transcribe, ink, setup.by_digit, model=copy(model), **options)
            self.workspace.tasks.run("numbers", work, self._show, self._refuse, "Reading")
            self._waiting = True

    def _drop_if_stopped(self) -> None:
        """If the new reading was cancelled or refused, the old one must not pass for it."""
        if self._waiting and "numbers" not in self.workspace.tasks.jobs:
            self._show(None)

    def _refuse(self, error: Exception) -> None:
        self._problem = str(error)

    def _show(self, transcript: Transcript | None) -> None:
        self._waiting, self._transcript = False, transcript
        self.session.changed()


def _transcribe(ink: Ink, by_digit: bool, **options: Any) -> Transcript:
    return Transcript(read(ink.photo.picture if ink.photo else ink.strokes, **options), by_digit)
