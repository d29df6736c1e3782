"""What was read, in the rows and columns that a spreadsheet will get."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QFont
from PySide6.QtWidgets import QTableView

from digitpad.gui.kit.theme import colours
from digitpad.state.transcript import Cell

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
TOP = QModelIndex()


class Cells(QAbstractTableModel):
    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.rows: list[list[Cell | None]] = []

    def rowCount(self, parent: Index = TOP) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index = TOP) -> int:
        return len(self.rows[0]) if self.rows else 0

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not (cell := self.rows[index.row()][index.column()]):
            return None
        if role == Role.DisplayRole:
            return cell.text
        if role == Role.AccessibleTextRole:
            return cell.text + ", not sure" * cell.is_doubtful
        if role == Role.ForegroundRole and cell.is_doubtful:
            return QColor(colours().contrast)
        if role == Role.FontRole and cell.is_doubtful:  # colour alone is not for everyone
            (font := QFont()).setUnderline(True)
            return font
        return None


class CellTable(QTableView):
    picked = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.cells = Cells(self)
        self.setModel(self.cells)
        self.setAccessibleName("What was read")
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.horizontalHeader().hide()
        self.verticalHeader().hide()
        self.horizontalHeader().setMinimumSectionSize(8)
        self.selectionModel().currentChanged.connect(self._pick)
        self._sized_for: object = None

    def display(self, rows: list[list[Cell | None]], current: Cell | None, version: object) -> None:
        """`version` changes whenever the cells' texts may have."""
        self.blockSignals(True)
        if rows is not self.cells.rows:
            self.cells.beginResetModel()
            self.cells.rows = rows
            self.cells.endResetModel()
        if self._sized_for != (sized_for := (id(rows), version, self.font())):
            self._sized_for = sized_for
            self._fit_the_cells()
        self.setCurrentIndex(self.cells.index(current.row, current.column) if current else TOP)
        self.blockSignals(False)
        self.viewport().update()

    def _fit_the_cells(self) -> None:
        metrics = self.fontMetrics()
        self.verticalHeader().setDefaultSectionSize(int(1.4 * metrics.height()))
        for x, column in enumerate(zip(*self.cells.rows, strict=True)):
            longest = max((cell.text for cell in column if cell), key=len, default="")
            self.setColumnWidth(x, metrics.horizontalAdvance(longest + "00"))

    def _pick(self, index: QModelIndex) -> None:
        if index.isValid() and (cell := self.cells.rows[index.row()][index.column()]):
            self.picked.emit(cell)
