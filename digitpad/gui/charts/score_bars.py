"""A bar for each class. They change on every pen move, so they are painted directly."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from digitpad.explain.charts import Scores
from digitpad.gui.charts.grid import CENTRE, GridView, draw_elided
from digitpad.gui.kit.layout import scaled

WIDEST = 7  # lines of text, for one class


class ScoreBars(GridView[Scores]):
    def describe(self, index: int) -> str:
        return f"Explain the answer against {self.chart.names[index]}"

    def heights(self) -> list[float]:
        """From 0 to 1. Scores below zero grow from under the worst, so the best is the tallest."""
        values = self.chart.values.tolist()
        spread = (max(values) - min(values)) or 1
        floor = 0 if min(values) >= 0 else min(values) - 0.04 * spread
        return [(value - floor) / ((max(values) - floor) or 1) for value in values]

    def paint(self, painter: QPainter) -> list[QRectF]:
        chart, look, line = self.chart, self.colours, self.fontMetrics().height()
        wide = min(self.width() / len(chart.names), WIDEST * line)
        left, floor = (self.width() - wide * len(chart.names)) / 2, self.height() - line - 6
        cells = [QRectF(left + i * wide, 0, wide, self.height()) for i in range(len(chart.names))]
        texts = [f"{value:z.2f}" for value in chart.values.tolist()]
        widest = max(map(self.fontMetrics().horizontalAdvance, texts))
        small = scaled(self.font(), min(0.85, 0.92 * wide / widest))
        bold = scaled(self.font(), 1, True)
        painter.fillRect(cells[chart.winner], QColor(look.tint))
        for place, (cell, height) in enumerate(zip(cells, self.heights(), strict=True)):
            wins = place == chart.winner
            colour = look.accent if wins else look.contrast if place == chart.rival else look.line
            bar = QRectF(cell.left() + 0.15 * wide, floor, 0.7 * wide, -height * (floor - line))
            fill = QColor(colour)
            fill.setAlphaF(0.45 if place == chart.rival else 1)  # it must not outshine the winner
            painter.fillRect(bar, fill)
            chip = QRectF(bar.left(), self.height() - 3, bar.width(), 3)
            painter.fillRect(chip, QColor(look.of_series(chart.colours[place])))
            painter.setPen(QColor(look.text if wins else look.muted))
            painter.setFont(small)
            painter.drawText(
                QRectF(cell.left(), bar.bottom() - line, wide, line), CENTRE, texts[place]
            )
            painter.setPen(QColor(look.text))
            painter.setFont(bold if wins else self.font())
            draw_elided(painter, QRectF(cell.left(), floor + 2, wide, line), chart.names[place])
        return cells
