"""The My digits view: the drawings that the user taught, and a guided way to add more."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStackedWidget

from digitpad.base.labels import DIGIT_NAMES
from digitpad.data.my_digits import Entry
from digitpad.gui.charts.tiles import tinted
from digitpad.gui.kit.layout import Panel, label, named, row
from digitpad.gui.kit.messages import complaints
from digitpad.gui.kit.paths import file_to_open, file_to_save
from digitpad.gui.kit.theme import colours
from digitpad.gui.views.view import View
from digitpad.gui.widgets.class_buttons import ClassButtons
from digitpad.gui.widgets.practice import Practice
from digitpad.gui.workspace import Workspace
from digitpad.state.canvas_ink import Ink
from digitpad.state.taught import Forget, Relabel

KINDS = "Drawings (*.ndjson *.jsonl *.json)"
EMPTY = "You have taught no digits yet.\n\nWrite some on the right, or press “That was a…” in Draw."


class MyDigitsView(View):
    shows_answers = False

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.practice = Practice(workspace)
        self._listed: object = None
        self._entries: list[Entry] = []

        self.list = QListWidget()
        self.list.setIconSize(QSize(56, 56))
        self.list.setUniformItemSizes(True)
        self.list.setSpacing(4)
        self.list.setObjectName("digits")
        named(self.list, "Your digits. Double-click one to open it in Draw")
        self.list.setViewMode(QListWidget.ViewMode.IconMode)
        self.list.setMovement(QListWidget.Movement.Static)
        self.list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.list.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.list.itemSelectionChanged.connect(self.session.changed)
        self.list.itemActivated.connect(self._open)
        self.heading, self.hint = label(role="heading"), label(role="muted", wrap=True)
        self.hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.hint)
        self._stack.addWidget(self.list)
        self.labels = ClassButtons("Relabel the selected drawings as {}", checkable=False)
        self.labels.display(DIGIT_NAMES)
        self.labels.picked.connect(self.relabel)

        top = row(self.heading, None, self.buttons("import", "export"))
        bottom = row(label("Relabel as"), (self.labels, 1), self.buttons("delete", "undo", "redo"))
        self.setLayout(
            row(
                (Panel("Your digits", top, (self._stack, 1), bottom), 2),
                (Panel("Canvas", (self.practice, 1)), 1),
            )
        )

    def selection(self) -> list[Entry]:
        return [self._entries[index.row()] for index in self.list.selectedIndexes()]

    def relabel(self, digit: str) -> None:
        with complaints(self):
            self.session.history.perform(Relabel.as_digit(self.selection(), int(digit)))

    def delete(self) -> None:
        if chosen := self.selection():
            self.session.history.perform(Forget(chosen))
            self.workspace.said.emit(f"Deleted {len(chosen)}. Undo brings them back.")

    def import_drawings(self) -> None:
        def done(count: int) -> None:
            self.workspace.said.emit(f"Imported {count:,} new drawings.")
            self.workspace.reload_taught()

        if path := file_to_open(self, "Import labelled drawings", KINDS):
            work = partial(self.session.store.import_file, path)
            self.workspace.tasks.run("import", work, done, label="Importing")

    def export_drawings(self) -> None:
        if path := file_to_save(self, "Export your digits", "my-digits.ndjson", KINDS):
            self.session.store.export_file(path)
            self.workspace.said.emit(f"Exported to {path}")

    def refresh(self) -> None:
        taught = self.session.taught
        self.practice.refresh()
        if self._listed != (taught, colours()):
            self._listed = taught, colours()
            self._fill()
        self.heading.setText(f"Your digits: {len(taught.entries):,}")
        self.hint.setText(taught.problem or EMPTY)
        self._stack.setCurrentWidget(self.list if taught.entries else self.hint)
        self.labels.setEnabled(bool(self.selection()))
        self.workspace.actions["delete"].setEnabled(bool(self.selection()))

    def _fill(self) -> None:
        taught, selected = self.session.taught, {entry.id for entry in self.selection()}
        self.list.clear()
        self._entries = sorted(taught.entries, key=lambda entry: entry.digit)
        for entry in self._entries:
            image = tinted(taught.images[entry.id], colours().text)
            large = image.scaled(112, 112, mode=Qt.TransformationMode.SmoothTransformation)
            item = QListWidgetItem(QIcon(QPixmap.fromImage(large)), str(entry.digit), self.list)
            item.setSelected(entry.id in selected)

    def _open(self, item: QListWidgetItem) -> None:
        self.workspace.open_in_draw(Ink.of_drawing(self._entries[self.list.row(item)].drawing()))
