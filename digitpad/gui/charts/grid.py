"""What the painted charts share: cells that answer to the mouse and to the keyboard."""

from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QToolTip, QWidget

from digitpad.gui.kit.layout import plain_tip
from digitpad.gui.kit.theme import Colours

C = TypeVar("C")

CENTRE = Qt.AlignmentFlag.AlignCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
ELIDE = Qt.TextElideMode.ElideMiddle  # long names often differ only at their ends


class GridView(QWidget, Generic[C]):
    picked = Signal(int)  # the cell's number, in reading order
    pointed = Signal(int)  # the same, for the mouse or the keyboard passing over it

    chart: C
    colours: Colours

    def __init__(self) -> None:
        super().__init__()
        self.cells: list[QRectF] = []
        self._current = 0
        self._painted: C | None = None

    def display(self, chart: C, colours: Colours) -> None:
        self.chart, self.colours = chart, colours
        self.update()

    def paint(self, painter: QPainter) -> list[QRectF]:
        """Draw the chart, and return where its cells are."""
        raise NotImplementedError

    def describe(self, index: int) -> str:
        """A cell's tooltip."""
        return ""

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.cells, self._painted = self.paint(painter), self.chart
            if self.hasFocus() and self._current < len(self.cells):
                painter.setPen(QPen(QColor(self.colours.text), 1, Qt.PenStyle.DashLine))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRect(self.cells[self._current].adjusted(1, 1, -1, -1))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self._cell_at(event.position())
        if index is not None and event.button() == Qt.MouseButton.LeftButton:
            self._current = index
            self.picked.emit(index)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (index := self._cell_at(event.position())) is not None:
            self.pointed.emit(index)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._catch_up()
        width = sum(cell.top() == self.cells[0].top() for cell in self.cells)
        moves = {
            Qt.Key.Key_Left: -1,
            Qt.Key.Key_Right: 1,
            Qt.Key.Key_Up: -width,
            Qt.Key.Key_Down: width,
        }
        if self.cells and event.key() in moves:
            self._current = (self._current + moves[Qt.Key(event.key())]) % len(self.cells)
            self.pointed.emit(self._current)
            self.update()
        elif self._current < len(self.cells) and event.key() in (
            Qt.Key.Key_Return,
            Qt.Key.Key_Space,
        ):
            self.picked.emit(self._current)
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if (
            isinstance(event, QHelpEvent)
            and (index := self._cell_at(QPointF(event.pos()))) is not None
        ):
            QToolTip.showText(event.globalPos(), plain_tip(self.describe(index)), self)
            return True
        return super().event(event)

    def _catch_up(self) -> None:
        """Until it is painted, the cells are those of the chart before."""
        if self._painted is not self.chart:
            self.cells = []
            self.repaint()

    def _cell_at(self, point: QPointF) -> int | None:
        self._catch_up()
        return next((i for i, cell in enumerate(self.cells) if cell.contains(point)), None)


def draw_elided(
    painter: QPainter, box: QRectF, text: str, flags: Qt.AlignmentFlag = CENTRE
) -> None:
    width = int(box.width())
    painter.drawText(box, flags, painter.fontMetrics().elidedText(text, ELIDE, width))
