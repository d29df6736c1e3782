"""A ten-by-ten table of tinted numbers."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from digitpad.base.arrays import DIGITS
from digitpad.explain.charts import Heatmap
from digitpad.gui.charts.grid import GridView
from digitpad.gui.widgets.layout import scaled

CENTRE = Qt.AlignmentFlag.AlignCenter


class HeatmapView(GridView[Heatmap]):
    def describe(self, index: int) -> str:
        y, x = divmod(index, DIGITS)
        return f"{self.chart.y_label} {y}, {self.chart.x_label} {x}"

    def paint(self, painter: QPainter) -> list[QRectF]:
        chart, line = self.chart, self.fontMetrics().height() + 2
        high = max((self.height() - 2 * line) // DIGITS, 1)
        wide = min(max((self.width() - 2 * line) // DIGITS, 1), int(1.7 * high))
        high = min(high, wide)
        left = (self.width() - DIGITS * wide) // 2 + line
        top = (self.height() - DIGITS * high) // 2 + line
        self._paint_axes(painter, QRectF(left, top, DIGITS * wide, DIGITS * high), line)

        texts = ["" if np.isnan(v) else chart.cell_format.format(v) for v in chart.values.flat]
        widest = max(map(self.fontMetrics().horizontalAdvance, texts))
        painter.setFont(scaled(self.font(), min(1, max(wide - 5, 1) / max(widest, 1))))
        cells = [
            QRectF(left + x * wide, top + y * high, wide - 1, high - 1)
            for y, x in np.ndindex(DIGITS, DIGITS)
        ]
        for cell, text, strength in zip(cells, texts, chart.strength.flat, strict=True):
            tint = QColor(self.colours.accent)
            tint.setAlphaF(float(strength))
            painter.fillRect(cell, QColor(self.colours.paper))
            painter.fillRect(cell, tint)
            faint = self.colours.line if text == "0" else self.colours.text
            painter.setPen(QColor(self.colours.on_accent if strength > 0.7 else faint))
            painter.drawText(cell, CENTRE, text)
        if chart.marked:
            painter.setPen(QPen(QColor(self.colours.contrast), 2))
            painter.drawRect(cells[chart.marked[0] * DIGITS + chart.marked[1]])
        return cells

    def _paint_axes(self, painter: QPainter, area: QRectF, line: int) -> None:
        wide, high = area.width() / DIGITS, area.height() / DIGITS
        painter.setPen(QColor(self.colours.text))
        for digit in range(DIGITS):
            above = QRectF(area.left() + digit * wide, area.top() - line, wide, line)
            beside = QRectF(area.left() - line, area.top() + digit * high, line, high)
            painter.drawText(above, CENTRE, str(digit))
            painter.drawText(beside, CENTRE, str(digit))
        painter.setPen(QColor(self.colours.muted))
        painter.drawText(
            QRectF(area.left(), area.top() - 2 * line, area.width(), line),
            CENTRE,
            self.chart.x_label,
        )
        painter.save()
        painter.translate(area.left() - 2 * line, area.bottom())
        painter.rotate(-90)
        painter.drawText(QRectF(0, 0, area.height(), line), CENTRE, self.chart.y_label)
        painter.restore()
