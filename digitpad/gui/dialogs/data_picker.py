"""Choosing a data set, with a preview of what would be learned from it."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, get_args

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QLayout,
    QLineEdit,
    QPushButton,
    QWidget,
)

from digitpad.base.errors import DigitpadError
from digitpad.data.catalogue import NAMED_SETS, parse_shape
from digitpad.data.choice import DataChoice
from digitpad.data.readers.stored import LabelColumn, Orientation
from digitpad.data.store import COLLECTION
from digitpad.explain.charts import Gallery
from digitpad.gui.charts.chart_view import ChartView
from digitpad.gui.kit.layout import Panel, choice, column, label, named, offer, row, yielding
from digitpad.gui.kit.paths import file_to_open, folder_to_use
from digitpad.gui.workspace import Workspace
from digitpad.lab.experiments import preview

FROM_A_FILE = "?"
LABELS = {"": "auto", "in-order": "0 to 9 in order", FROM_A_FILE: "from a file…"}
# The readers' messages name the options of the commands.
OPTIONS = {
    r"--(train|test)-labels in-order": "Labels: 0 to 9 in order",
    r"--(train|test)-labels( FILE)?": "Labels",
    r"\bin-order": "0 to 9 in order",
    r"--orientation (upright|transposed)": r"Orientation: \1",
    r"--label-column (first|last)": r"Label column: \1",
    r"--shape (\d+x\d+)": r"Shape: \1",
    r"--(shape|orientation)": r"\1",
}


def in_the_dialogs_words(message: str) -> str:
    for option, field in OPTIONS.items():
        message = re.sub(option, f"“{field}”", message)
    return message


class DataPicker(QWidget):
    checked = Signal()  # `chosen` has changed

    def __init__(self, workspace: Workspace, title: str, start: DataChoice) -> None:
        super().__init__()
        self.tasks, self.part, self.lane = workspace.tasks, start.part, f"preview {id(self)}"
        self.chosen: DataChoice | None = None  # set once the set is known to load
        self._labels = start.labels
        own = [COLLECTION + name for name in workspace.session.taught.shelf.collections]
        self.source = choice(title, [*NAMED_SETS, *own[1:]])  # the first is my-digits
        self.source.setSizeAdjustPolicy(
            self.source.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.orientation = choice("Orientation", get_args(Orientation))
        self.label_column = choice("Label column", get_args(LabelColumn))
        self.shape = named(QLineEdit(placeholderText="auto, or 16x15"), "Shape of flat images")
        self.labels, self.preview = yielding(choice("Where the labels are", ())), ChartView()
        file, folder = (QPushButton(text, autoDefault=False) for text in ("File…", "Folder…"))
        file.clicked.connect(lambda: self.use(file_to_open(self, title)))
        folder.clicked.connect(lambda: self.use(folder_to_use(self, title)))
        self.labels.activated.connect(self._pick_labels)

        self.options, grid = QWidget(), QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        fields = {
            "Orientation": self.orientation,
            "Label column": self.label_column,
            "Shape": self.shape,
            "Labels": self.labels,
        }
        for x, (name, field) in enumerate(fields.items()):
            grid.addWidget(label(name, "muted"), 0, x)
            grid.addWidget(field, 1, x)
            grid.setColumnStretch(x, 1)
        self.options.setLayout(grid)
        sources = row((self.source, 1), file, folder)
        self.setLayout(
            column(Panel("", label(title, "heading"), sources, self.options, (self.preview, 1)))
        )
        self.setMinimumSize(27 * (line := workspace.window.fontMetrics().height()), 24 * line)

        self.orientation.setCurrentText(start.orientation)
        self.label_column.setCurrentText(start.label_column)
        self.shape.setText("{}x{}".format(*start.shape) if start.shape else "")
        self.source.activated.connect(lambda _: self.use(self.source.currentText()))
        self.orientation.activated.connect(lambda _: self._load())
        self.label_column.activated.connect(lambda _: self._load())
        self.shape.editingFinished.connect(self._load)
        self.use(start.source, start.labels)

    def use(self, source: str | Path | None, labels: str | None = None) -> None:
        if source is not None:
            if self.source.findText(str(source)) < 0:
                self.source.addItem(str(source))
            self.source.setCurrentText(str(source))
            self._labels = labels
            self._load()

    def stop(self) -> None:
        self.tasks.cancel(self.lane)

    def _pick_labels(self) -> None:
        labels = self.labels.currentData()
        if labels == FROM_A_FILE:
            labels = str(file_to_open(self, "The file of labels") or "") or self._labels
        self.use(self.source.currentText(), labels or None)

    def _load(self) -> None:
        source = self.source.currentText()
        self.options.setVisible(source not in NAMED_SETS)
        own = {self._labels: Path(self._labels).name} if self._labels else {}
        offer(self.labels, own | LABELS, self._labels or "")
        self._settle(None)
        self.stop()
        self.preview.clear("Loading…")
        layout: Any = self.orientation.currentText(), self.label_column.currentText()
        try:
            data = DataChoice(
                source,
                self.part,
                self._labels,
                layout[0],
                layout[1],
                parse_shape(self.shape.text()),
            )
        except DigitpadError as error:
            self._refuse(error)
            return
        show = partial(self._show, data)
        self.tasks.run(
            self.lane, partial(preview, data), show, self._refuse, "Loading data", isolated=True
        )

    def _show(self, data: DataChoice, gallery: Gallery) -> None:
        self.preview.display(gallery)
        self.preview.more.hide()
        self._settle(data)

    def _refuse(self, error: Exception) -> None:
        self.preview.clear(in_the_dialogs_words(str(error)))

    def _settle(self, data: DataChoice | None) -> None:
        self.chosen = data
        self.checked.emit()


class DataDialog(QDialog):
    """A dialog whose button works once each of its pickers has a set that loads."""

    def __init__(self, workspace: Workspace, title: str, verb: str) -> None:
        super().__init__(workspace.window)
        self.workspace = workspace
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.go = self.buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
        self.go.setDefault(True)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)

    def show_with(self, content: QLayout) -> None:
        self.setLayout(box := column((content, 1), self.buttons))
        box.setContentsMargins(10, 10, 10, 10)
        self.open()

    def watch(self, *pickers: DataPicker) -> None:
        def check() -> None:
            self.go.setEnabled(all(picker.chosen for picker in pickers))

        for picker in pickers:
            picker.checked.connect(check)
            self.finished.connect(picker.stop)
        check()


def ask_for_data(
    workspace: Workspace, title: str, start: DataChoice, then: Callable[[DataChoice], object]
) -> None:
    dialog = DataDialog(workspace, title, "&Use this data")
    picker = DataPicker(workspace, title, start)
    dialog.watch(picker)
    dialog.accepted.connect(lambda: picker.chosen and then(picker.chosen))
    dialog.show_with(row(picker))
