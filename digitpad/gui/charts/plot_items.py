"""The pyqtgraph items that draw a series."""

from typing import Any

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

# isort: split
import pyqtgraph as pg  # after PySide6, or it would look for another binding first

from digitpad.explain.charts import Series
from digitpad.gui.kit.theme import Colours

WIDTHS = {"line": 1.4, "dashed": 2.0, "bold": 2.6}
OPACITIES = {"line": 190, "bars": 210, "dots": 170}


def _draw_flat(painter: QPainter, path: QPainterPath, pen: QPen) -> None:
    """In pixels, not in the data's units: many readers of SVG would stretch the pen with those."""
    on_paper = painter.transform().map(path)
    painter.resetTransform()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.strokePath(on_paper, pen)


class Curve(pg.PlotCurveItem):
    def paint(self, painter: QPainter, *_: object) -> None:
        _draw_flat(painter, self.getPath(), self.opts["pen"])


class Whiskers(pg.ErrorBarItem):
    def paint(self, painter: QPainter, *_: object) -> None:
        if self.path is None:
            self.drawPath()
        _draw_flat(painter, self.path, self.opts["pen"])


class Marker(pg.InfiniteLine):
    def paint(self, painter: QPainter, *rest: object) -> None:
        if self.movable:  # with its handle, and only ever on the screen
            super().paint(painter, *rest)
            return
        line = QPainterPath(QPointF(self.boundingRect().left(), 0))
        line.lineTo(self.boundingRect().right(), 0)
        _draw_flat(painter, line, self.pen)


def make_items(series: Series, colours: Colours, thick: float, size: float) -> tuple[Any, Any]:
    colour = QColor(colours.of_series(series.colour))
    colour.setAlpha(25 if series.faded else OPACITIES.get(series.style, 255))
    if series.style == "bars":
        whiskers = Whiskers(beam=0.15, pen=pg.mkPen(colours.text, width=1.5 * thick))
        bars = pg.BarGraphItem(x=[0], height=[0], width=0.7, brush=colour, pen=pg.mkPen(None))
        return bars, whiskers if series.interval else None
    if series.style == "dots":
        return pg.ScatterPlotItem(size=6 * size, brush=colour, pen=None), None
    if series.style == "star":
        outline = pg.mkPen(colours.panel, width=1.5 * thick)
        return pg.ScatterPlotItem(size=28 * size, symbol="star", brush=colour, pen=outline), None
    dashes = Qt.PenStyle.DashLine if series.style == "dashed" else Qt.PenStyle.SolidLine
    pen = pg.mkPen(colour, width=WIDTHS[series.style] * thick, style=dashes)
    dots = pg.ScatterPlotItem(
        size=7 * size, brush=colour, pen=None, pxMode=True, useCache=False, antialias=True
    )
    return Curve(pen=pen), dots
