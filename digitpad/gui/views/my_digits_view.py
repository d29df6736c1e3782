"""The My digits view: the drawings that the user taught, and a guided way to add more."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStackedLayout

from digitpad.data.my_digits import Entry
from digitpad.gui.charts.tiles import tinted
from digitpad.gui.dialogs.messages import complaints
from digitpad.gui.dialogs.paths import file_to_open, file_to_save
from digitpad.gui.lessons import deleting, relabelling
from digitpad.gui.sketch import Ink, Sketch
from digitpad.gui.theme import colours
from digitpad.gui.views.view import View
from digitpad.gui.widgets.digit_buttons import DigitButtons
from digitpad.gui.widgets.layout import label, named, panel, row
from digitpad.gui.widgets.practice import Practice
from digitpad.gui.workspace import Workspace

KINDS = "Drawings (*.ndjson *.jsonl *.json)"
EMPTY = (
    "You have taught no digits yet.\n\n"
    "Write some on the right, or press a “That was a” button in Draw."
)


class MyDigitsView(View):
    sketch: Sketch

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.practice = Practice(workspace)
        self.sketch = self.practice.sketch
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
        self._stack = QStackedLayout()
        self._stack.addWidget(self.hint)
        self._stack.addWidget(self.list)
        self.labels = DigitButtons("Relabel the selected drawings as {}", checkable=False)
        self.labels.picked.connect(self.relabel)

        top = row(self.heading, None, self.buttons("import", "export"))
        bottom = row(label("Relabel as"), (self.labels, 1), self.buttons("delete", "undo", "redo"))
        self.setLayout(
            row((panel(top, (self._stack, 1), bottom), 2), (panel((self.practice, 1)), 1))
        )

    def selection(self) -> list[Entry]:
        return [self._entries[index.row()] for index in self.list.selectedIndexes()]

    def relabel(self, digit: int) -> None:
        with complaints(self):
            self.workspace.edit_lessons(
                self.sketch, relabelling(self.workspace.store, self.selection(), digit)
            )

    def delete(self) -> None:
        if chosen := self.selection():
            self.workspace.edit_lessons(self.sketch, deleting(self.workspace.store, chosen))
            self.workspace.said.emit(f"Deleted {len(chosen)}. Undo brings them back.")

    def import_drawings(self) -> None:
        def done(count: int) -> None:
            self.workspace.said.emit(f"Imported {count:,} new drawings.")
            self.workspace.reload_lessons()

        if path := file_to_open(self, "Import labelled drawings", KINDS):
            work = partial(self.workspace.store.import_file, path)
            self.workspace.tasks.run("import", work, done, label="Importing")

    def export_drawings(self) -> None:
        if path := file_to_save(self, "Export your digits", "my-digits.ndjson", KINDS):
            self.workspace.store.export_file(path)
            self.workspace.said.emit(f"Exported to {path}")

    def refresh(self) -> None:
        lessons = self.session.lessons
        self.practice.refresh()
        if self._listed != (lessons, colours()):
            self._listed = lessons, colours()
            self._fill()
        self.heading.setText(f"Your digits: {len(lessons.entries):,}")
        self.hint.setText(lessons.problem or EMPTY)
        self._stack.setCurrentWidget(self.list if lessons.entries else self.hint)
        self.labels.setEnabled(bool(self.selection()))
        self.workspace.actions["delete"].setEnabled(bool(self.selection()))

    def _fill(self) -> None:
        lessons, selected = self.session.lessons, {entry.id for entry in self.selection()}
        self.list.clear()
        self._entries = sorted(lessons.entries, key=lambda entry: entry.digit)
        for entry in self._entries:
            image = tinted(lessons.images[entry.id], colours().text)
            large = image.scaled(112, 112, mode=Qt.TransformationMode.SmoothTransformation)
            item = QListWidgetItem(QIcon(QPixmap.fromImage(large)), str(entry.digit), self.list)
            item.setSelected(entry.id in selected)

    def _open(self, item: QListWidgetItem) -> None:
        self.workspace.open_in_draw(Ink.of_drawing(self._entries[self.list.row(item)].drawing()))
