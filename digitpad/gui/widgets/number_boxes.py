"""What is painted over a page: a box and a tag for each number, and the region to read."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QTransform

from digitpad.base.arrays import Integers
from digitpad.gui.kit.layout import scaled
from digitpad.gui.kit.theme import colours
from digitpad.state.transcript import Cell, Transcript

MOST_BOXED = 1500  # on screen at once; of more, only the doubtful ones get a box


class NumberBoxes:
    def __init__(self) -> None:
        self.transcript: Transcript | None = None
        self.current: Cell | None = None
        self.tags: dict[Cell, QRectF] = {}

    def tag_at(self, position: QPointF) -> Cell | None:
        return next((cell for cell, tag in self.tags.items() if tag.contains(position)), None)

    def cell_at(self, position: QPointF, placement: QTransform) -> Cell | None:
        near = placement.inverted()[0].mapRect(QRectF(position, position).adjusted(-3, -3, 3, 3))
        return self.tag_at(position) or next(iter(self._cells_in(near)), None)

    def _cells_in(self, area: QRectF) -> list[Cell]:
        if not self.transcript:
            return []
        x, y, width, height = self.transcript.boxes.T
        across = (x <= area.right()) & (x + width >= area.left())
        found: Integers = np.flatnonzero(across & (y <= area.bottom()) & (y + height >= area.top()))
        return [self.transcript.cells[index] for index in found.tolist()]

    def paint(
        self,
        painter: QPainter,
        screen: QRectF,
        placement: QTransform,
        margin: float,
        region: QRectF | None,
    ) -> None:
        if region is not None:
            _veil_all_but(painter, screen, region)
        cells, self.tags = self._cells_in(placement.inverted()[0].mapRect(screen)), {}
        if len(cells) > MOST_BOXED:
            cells = [cell for cell in cells if cell.is_doubtful or cell is self.current]
        painter.setFont(scaled(painter.font(), 1, bold=True))
        for cell in cells:
            box = placement.mapRect(QRectF(*cell.box).adjusted(-margin, -margin, margin, margin))
            self._paint_cell(painter, cell, box.adjusted(-2, -2, 2, 2))

    def _paint_cell(self, painter: QPainter, cell: Cell, box: QRectF) -> None:
        look = colours()
        colour = QColor(look.contrast if cell.is_doubtful else look.accent)
        style = Qt.PenStyle.DashLine if cell.is_doubtful else Qt.PenStyle.SolidLine
        painter.setPen(QPen(colour, 3 if cell is self.current else 1, style))
        painter.drawRect(box)
        size = painter.fontMetrics().size(0, cell.text or " ")
        # On small writing, tags would hide what they are about.
        if cell is self.current or box.height() > 2.5 * size.height():
            tag = QRectF(
                box.left(), max(box.top() - size.height(), 0), size.width() + 6, size.height()
            )
            self.tags[cell] = tag
            painter.fillRect(tag, colour)
            painter.setPen(QColor(look.on_accent))
            painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, cell.text)


def _veil_all_but(painter: QPainter, screen: QRectF, region: QRectF) -> None:
    veil, outside = QColor(colours().panel), QPainterPath()
    veil.setAlphaF(0.6)
    outside.addRect(screen)
    outside.addRect(region)
    painter.fillPath(outside, veil)
    painter.setPen(QPen(QColor(colours().accent), 2))
    painter.drawRect(region)
