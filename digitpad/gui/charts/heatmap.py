"""A square table of tinted numbers, with a row and a column for each class."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from digitpad.explain.charts import Heatmap
from digitpad.gui.charts.grid import CENTRE, RIGHT, GridView, draw_elided
from digitpad.gui.kit.layout import scaled


class HeatmapView(GridView[Heatmap]):
    def describe(self, index: int) -> str:
        chart, (y, x) = self.chart, divmod(index, len(self.chart.names))
        return f"{chart.y_label} {chart.names[y]}, {chart.x_label} {chart.names[x]}"

    def paint(self, painter: QPainter) -> list[QRectF]:
        chart, size, line = self.chart, len(self.chart.names), self.fontMetrics().height() + 2
        longest = max(map(self.fontMetrics().horizontalAdvance, chart.names)) + 8
        beside = min(max(longest, line), self.width() // 4)
        wide = max((self.width() - line - beside) // size, 1)
        above = line if longest <= max(wide, line) else min(longest, self.height() // 4)
        high = min(max((self.height() - line - above) // size, 1), wide)
        wide = min(wide, max(int(1.7 * high), longest))
        left = (self.width() - size * wide + line + beside) // 2
        top = (self.height() - size * high + line + above) // 2
        self._paint_axes(painter, QRectF(left, top, size * wide, size * high), line, beside, above)

        texts = ["" if np.isnan(v) else chart.cell_format.format(v) for v in chart.values.flat]
        widest = max(map(self.fontMetrics().horizontalAdvance, texts))
        fits = min(1, max(wide - 5, 1) / max(widest, 1), 1.2 * high / line)
        painter.setFont(scaled(self.font(), fits))
        cells = [
            QRectF(left + x * wide, top + y * high, wide - 1, high - 1)
            for y, x in np.ndindex(size, size)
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
            painter.drawRect(cells[chart.marked[0] * size + chart.marked[1]])
        return cells

    def _paint_axes(
        self, painter: QPainter, area: QRectF, line: int, beside: int, above: int
    ) -> None:
        names = self.chart.names
        wide, high = area.width() / len(names), area.height() / len(names)
        painter.setPen(QColor(self.colours.muted))
        draw_elided(
            painter,
            QRectF(area.left(), area.top() - above - line, area.width(), line),
            self.chart.x_label,
        )
        _upright(
            painter,
            QRectF(area.left() - beside - line, area.top(), line, area.height()),
            self.chart.y_label,
        )
        painter.setPen(QColor(self.colours.text))
        painter.setFont(scaled(self.font(), min(1, 1.2 * high / line)))
        for place, name in enumerate(names):
            box = QRectF(area.left() - beside, area.top() + place * high, beside - 5, high)
            draw_elided(painter, box, name, RIGHT)
            box = QRectF(area.left() + place * wide, area.top() - above, wide, above)
            (draw_elided if above == line else _upright)(painter, box, name)


def _upright(painter: QPainter, box: QRectF, text: str) -> None:
    painter.save()
    painter.translate(box.bottomLeft())
    painter.rotate(-90)
    draw_elided(painter, QRectF(0, 0, box.height(), box.width()), text)
    painter.restore()
