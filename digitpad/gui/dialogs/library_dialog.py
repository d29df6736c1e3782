"""The user's trained models: open, rename, delete, and undo a deletion."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QPushButton

from digitpad.gui.kit.layout import column, label, named, row
from digitpad.gui.kit.messages import complaints
from digitpad.gui.workspace import Workspace
from digitpad.models.library import DAYS_IN_THE_BIN, LONGEST_NAME, Library, Listed, as_name
from digitpad.state.shown import shipped_cards

EMPTY = "Every model that you train or keep appears here."


class LibraryDialog(QDialog):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.window)
        self.workspace, self.session, self.library = workspace, workspace.session, Library()
        self.models: list[Listed] = []
        self.setWindowTitle("Your models")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.list = named(QListWidget(), "Your models")
        self.list.setSpacing(3)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.currentRowChanged.connect(self._show_chosen)
        self.list.itemActivated.connect(self._open)
        self.name = named(QLineEdit(maxLength=LONGEST_NAME), "Its name")
        self.note = label(role="muted")
        self.buttons = {}
        actions = {"&Rename": self._rename, "&Delete": self._delete, "&Undo delete": self._restore}
        for text, slot in (actions | {"&Open": self._open, "&Close": self.close}).items():
            one = self.buttons[text.replace("&", "")] = QPushButton(text, autoDefault=False)
            one.clicked.connect(slot)
        self.name.returnPressed.connect(self._rename)
        rename, delete, undo, *ends = self.buttons.values()
        tools = row(delete, undo, None, *ends)
        self.setLayout(box := column((self.list, 1), row((self.name, 1), rename), self.note, tools))
        box.setContentsMargins(10, 10, 10, 10)
        line = workspace.window.fontMetrics().height()
        self.resize(42 * line, 26 * line)
        self._fill()
        self.open()

    @property
    def chosen(self) -> Listed | None:
        return self.models[self.list.currentRow()] if self.list.currentRow() >= 0 else None

    def _fill(self, current: Path | None = None) -> None:
        self.list.clear()
        self.models, deleted = self.library.models()[::-1], self.library.models(deleted=True)
        self.list.addItems([f"{one.name}\n    {one.method}: {one.about}" for one in self.models])
        paths = [one.path for one in self.models]
        self.list.setCurrentRow(
            paths.index(current) if current in paths else min(len(paths), 1) - 1
        )
        self._show_chosen()
        self.buttons["Undo delete"].setEnabled(bool(deleted))
        kept = f"Deleted models can be brought back for {DAYS_IN_THE_BIN} days, the latest first."
        self.note.setText(kept if deleted else "" if self.models else EMPTY)

    def _show_chosen(self) -> None:
        self.name.setText(self.chosen.name if self.chosen else "")
        for widget in (self.name, *(self.buttons[text] for text in ("Rename", "Delete", "Open"))):
            widget.setEnabled(self.chosen is not None)

    def _open(self) -> None:
        if chosen := self.chosen:
            self.workspace.loader.open_file(chosen.path, chosen.name)
            self.close()

    def _rename(self) -> None:
        with complaints(self):
            if chosen := self.chosen:
                self.library.rename(chosen.path, name := as_name(self.name.text()))
                cards = self.session.state.cards
                file = str(chosen.path.absolute())
                self.session.update(
                    cards=tuple(replace(c, name=name) if c.file == file else c for c in cards)
                )
                self._fill(chosen.path)

    def _delete(self) -> None:
        with complaints(self):
            if chosen := self.chosen:
                self.library.delete(chosen.path)
                file = str(chosen.path.absolute())
                rest = tuple(card for card in self.session.state.cards if card.file != file)
                self.session.update(cards=rest or shipped_cards())
                self._fill()

    def _restore(self) -> None:
        with complaints(self):
            for last in self.library.models(deleted=True)[-1:]:
                self.library.restore(last.path)
                self._fill(self.library.folder / last.path.name)
