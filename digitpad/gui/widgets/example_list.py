"""The examples of the class in hand, newest first, to relabel or delete."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractListModel, QModelIndex, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QListView, QStackedWidget, QWidget

from digitpad.base.arrays import Array
from digitpad.base.labels import shortened
from digitpad.data.shelf import Example
from digitpad.data.store import Edit, Entry
from digitpad.gui.charts.tiles import tinted
from digitpad.gui.kit.layout import (
    ElidedLabel,
    action_button,
    choice,
    column,
    label,
    offer,
    plain_tip,
    row,
    yielding,
)
from digitpad.gui.kit.messages import complaints
from digitpad.gui.kit.theme import colours
from digitpad.gui.workspace import Workspace
from digitpad.ink.fit import SIDE
from digitpad.state import collecting
from digitpad.state.canvas_ink import Ink

AT_ONCE = 100  # more follow as the list is scrolled, so a large class opens as fast as a small one
Role = Qt.ItemDataRole


def thumbnail(image: Array | None) -> QIcon:
    """Of a uint8 image."""
    return _icon(bytes(SIDE**2) if image is None else image.tobytes(), colours().text)


@lru_cache(maxsize=500)
def _icon(pixels: bytes, colour: str) -> QIcon:
    ink = tinted(np.frombuffer(pixels, np.uint8).reshape(SIDE, SIDE) / 255, colour)
    large = ink.scaled(4 * SIDE, 4 * SIDE, mode=Qt.TransformationMode.SmoothTransformation)
    icon = QIcon(pixmap := QPixmap.fromImage(large))
    icon.addPixmap(pixmap, QIcon.Mode.Selected)  # or Qt would tint it
    return icon


class ExampleModel(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.examples: Sequence[Example] = ()  # oldest first
        self.read_as: Mapping[int, str] = {}  # by id, for those that look mislabelled
        self._count = 0

    def at(self, row: int) -> Example:
        return self.examples[-1 - row]

    def show(self, examples: Sequence[Example]) -> None:
        self.beginResetModel()
        self.examples, self._count = examples, min(len(examples), AT_ONCE)
        self.endResetModel()

    def rowCount(self, parent: Any = None) -> int:
        return self._count

    def canFetchMore(self, parent: Any) -> bool:
        return self._count < len(self.examples)

    def fetchMore(self, parent: Any) -> None:
        count = min(self._count + AT_ONCE, len(self.examples))
        self.beginInsertRows(QModelIndex(), self._count, count - 1)
        self._count = count
        self.endInsertRows()

    def data(self, index: Any, role: int = Role.DisplayRole) -> Any:
        entry, image = self.at(index.row())
        other = self.read_as.get(entry.id)
        if role == Role.DecorationRole:
            return thumbnail(image)
        if role == Role.ForegroundRole:
            return QColor(colours().contrast)
        if role == Role.DisplayRole:
            return f"{other}?" if other else " "
        if role == Role.AccessibleTextRole:
            return f"Example {len(self.examples) - index.row()}" + f", like {other}" * bool(other)
        return plain_tip(f"Looks like {other}") if role == Role.ToolTipRole and other else None


class ExampleList(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace, self.session = workspace, workspace.session
        self.model, self.list = ExampleModel(), QListView(uniformItemSizes=True)
        self.list.setModel(self.model)
        self.list.setObjectName("digits")
        self.list.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.list.setAccessibleName("The examples. Double-click one to open it in Draw")
        self.list.setViewMode(QListView.ViewMode.IconMode)
        self.list.setMovement(QListView.Movement.Static)
        self.list.setResizeMode(QListView.ResizeMode.Adjust)
        self.list.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.list.selectionModel().selectionChanged.connect(lambda *_: self.session.changed())
        self.list.activated.connect(self._open)
        self.heading, self.hint = ElidedLabel("heading"), label(role="muted", wrap=True)
        self.hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.hint)
        self._stack.addWidget(self.list)
        self.labels = yielding(choice("Move the selected examples to another class", ()))
        self.labels.setPlaceholderText("Move to…")
        self.labels.activated.connect(lambda _: self.relabel(self.labels.currentData()))
        delete = action_button(workspace.actions["delete"])
        top = row((self.heading, 3), (self.labels, 2), delete, gap=3)
        self.setLayout(column(top, (self._stack, 1), gap=4))

    def selected(self) -> list[Example]:
        return [self.model.at(index.row()) for index in self.list.selectedIndexes()]

    def selection(self) -> list[Entry]:
        return [example.entry for example in self.selected()]

    def select(self, entry: Entry) -> None:
        """If it is among the examples on show."""
        for row_, example in enumerate(reversed(self.model.examples)):
            if example.entry.id == entry.id:
                while row_ >= self.model.rowCount():
                    self.model.fetchMore(None)
                self.list.setCurrentIndex(self.model.index(row_))

    def relabel(self, name: str) -> None:
        with complaints(self):
            edit = collecting.current(self.session).relabelling(self.selection(), name)
            collecting.change(self.session, edit)
            self.workspace.said.emit(f"Moved {len(edit):,} to {name}. Undo brings them back.")

    def delete(self) -> None:
        edit = Edit(drop=[entry.id for entry in self.selection()])
        collecting.change(self.session, edit)
        self.workspace.said.emit(f"Deleted {len(edit):,}. Undo brings them back.")

    def refresh(self, read_as: Mapping[int, str]) -> None:
        classes, name = collecting.classes_of(self.session), collecting.class_in_hand(self.session)
        examples, line = classes.get(name or "", ()), self.fontMetrics().height()
        self.list.setIconSize(QSize(3 * line, 3 * line))
        self.list.setGridSize(QSize(int(3.6 * line), int(4.4 * line)))
        if examples is not self.model.examples:
            self.model.show(examples)
        if read_as is not self.model.read_as:
            self.model.read_as = read_as
            self.list.viewport().update()
        self.heading.show_text(f"Examples of {shortened(name, 7)}" if name else "Examples")
        self.hint.setText(self.session.taught.problem or "None yet. Draw some, or drop pictures.")
        self._stack.setCurrentWidget(self.list if examples else self.hint)
        offer(self.labels, {one: one for one in classes if one != name}, None)
        self.labels.setEnabled(self.list.selectionModel().hasSelection())

    def _open(self, index: QModelIndex) -> None:
        self.workspace.open_in_draw(Ink.of_drawing(self.model.at(index.row()).entry.drawing()))
