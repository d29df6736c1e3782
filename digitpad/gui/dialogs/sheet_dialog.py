"""What was found on a photographed sheet, before it is imported."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QLineEdit,
    QScrollArea,
    QToolButton,
    QWidget,
)

from digitpad.base.arrays import Floats
from digitpad.base.errors import DigitpadError
from digitpad.data.collection import LONGEST_LABEL, Collection
from digitpad.gui.kit.layout import column, label, named, row, tool_button
from digitpad.gui.kit.messages import complaints
from digitpad.gui.widgets.example_list import thumbnail
from digitpad.ink.drawings import Drawing
from digitpad.ink.levels import to_bytes

ADVICE = "Each row is one class. Click a symbol to leave it out, or clear a name to skip its row."


class SheetDialog(QDialog):
    def __init__(
        self,
        window: QWidget,
        rows: Sequence[Sequence[Floats]],
        collection: Collection,
        names: Sequence[str],
        keep: Callable[[list[Drawing]], object],
    ) -> None:
        super().__init__(window)
        self._rows, self._collection, self._keep = rows, collection, keep
        self.setWindowTitle("Import a sheet")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.names = [QLineEdit(name, maxLength=LONGEST_LABEL) for name in names]
        self.symbols = [[self._symbol(image) for image in images] for images in rows]
        grid, holder, area = QGridLayout(), QWidget(), QScrollArea(widgetResizable=True)
        for y, (name, symbols) in enumerate(zip(self.names, self.symbols, strict=True)):
            name.setFixedWidth(9 * self.fontMetrics().height())
            grid.addWidget(named(name, f"The class of row {y + 1}"), y, 0)
            grid.addLayout(row(*symbols, None, gap=3), y, 1)
        grid.setRowStretch(len(rows), 1)
        holder.setLayout(grid)
        area.setWidget(holder)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton("Import", QDialogButtonBox.ButtonRole.AcceptRole).setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.setLayout(box := column(label(ADVICE, "muted", wrap=True), (area, 1), buttons))
        box.setContentsMargins(10, 10, 10, 10)
        self.resize(window.size() * 0.7)
        self.open()

    def accept(self) -> None:
        """A name that will not do leaves the dialog open."""
        with complaints(self):
            drawings = [
                Drawing([], self._collection.label_for(name.text().strip()), image)
                for name, symbols, images in zip(self.names, self.symbols, self._rows, strict=True)
                for symbol, image in zip(symbols, images, strict=True)
                if name.text().strip() and symbol.isChecked()
            ]
            if not drawings:
                raise DigitpadError("Nothing is left to import.")
            self._keep(drawings)
            super().accept()

    def _symbol(self, image: Floats) -> QToolButton:
        button, side = named(tool_button(), "Import this symbol"), 3 * self.fontMetrics().height()
        button.setIcon(thumbnail(to_bytes(image)))
        button.setIconSize(QSize(side, side))
        button.setCheckable(True)
        button.setChecked(True)
        return button
