"""Ten bars that change on every pen move, so they are painted directly."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from digitpad.base.arrays import DIGITS
from digitpad.explain.charts import Plot
from digitpad.gui.charts.grid import GridView
from digitpad.gui.widgets.layout import scaled


class ScoreBars(GridView[Plot]):
    """Shows a plot of bars whose x are digits, with each value written on its bar."""

    def describe(self, index: int) -> str:
        return f"Explain the answer against {index}"

    def paint(self, painter: QPainter) -> list[QRectF]:
        line, wide = self.fontMetrics().height(), self.width() / DIGITS
        bars = [
            (digit, value, QColor(self.colours.of_series(series.colour)))
            for series in self.chart.series
            for digit, value in zip(series.x.tolist(), series.y.tolist(), strict=True)
        ]
        values = [0, *(value for _, value, _ in bars)]
        scale = (self.height() - 2 * line - 2) / (np.ptp(values) or 1)
        zero, centre = line + max(values) * scale, Qt.AlignmentFlag.AlignCenter
        for digit, value, colour in bars:
            painter.fillRect(
                QRectF((digit + 0.15) * wide, zero, 0.7 * wide, -value * scale), colour
            )
        painter.fillRect(QRectF(0, zero, self.width(), 1), QColor(self.colours.line))
        painter.setPen(QColor(self.colours.text))
        for digit in range(DIGITS):
            painter.drawText(
                QRectF(digit * wide, self.height() - line, wide, line), centre, str(digit)
            )
        painter.setPen(QColor(self.colours.muted))
        painter.setFont(scaled(self.font(), 0.8))
        for digit, value, _ in bars:
            top = zero - max(value, 0) * scale - line
            painter.drawText(
                QRectF((digit - 0.5) * wide, top, 2 * wide, line), centre, f"{value:z.2f}"
            )
        return [QRectF(digit * wide, 0, wide, self.height()) for digit in range(DIGITS)]
