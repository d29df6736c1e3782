"""A table of figures that fills the room it is given, and scrolls if that is too little."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from digitpad.explain.charts import Figures, formatted
from digitpad.gui.kit.theme import Colours


class FigureTable(QTableWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self._shown: object = None

    def display(self, figures: Figures, colours: Colours) -> None:
        line = self.fontMetrics().height()
        if (figures, line) == self._shown:
            return
        self._shown, (header, *rows) = (figures, line), formatted(figures.rows)
        self.setAccessibleName(figures.title)
        self.verticalHeader().setMinimumSectionSize(line)
        self.verticalHeader().setMaximumSectionSize(3 * line)
        self.setColumnCount(len(header))
        self.setRowCount(len(rows))
        self.setHorizontalHeaderLabels(header)
        for y, cells in enumerate(rows):
            for x, cell in enumerate(cells):
                item = QTableWidgetItem(cell)
                item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                self.setItem(y, x, item)
        self._share_the_width()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_the_width()

    def _share_the_width(self) -> None:
        """In proportion to what the columns hold, so a long name gets what room there is."""
        columns, header = range(self.columnCount()), self.horizontalHeader()
        needs = [max(self.sizeHintForColumn(x), header.sectionSizeHint(x)) for x in columns]
        if needs:  # a name may lose its middle, but a figure nothing
            room = self.viewport().width()
            needs[0] = min(needs[0], max(room - sum(needs[1:]), room // 4))
        for x, need in enumerate(needs):
            share = need * self.viewport().width() // sum(needs)
            self.setColumnWidth(x, max(share, self.sizeHintForColumn(x)) if x else share)
