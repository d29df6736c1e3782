"""A chart as a file. Whatever the window's theme, it is drawn on white, at a size for slides."""

import re
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QPoint, QSize, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication, QWidget

from digitpad.base.saving import replacing
from digitpad.explain.charts import Chart, Gallery, Heatmap, Plot
from digitpad.gui.charts.chart_view import BODIES, ChartView
from digitpad.gui.charts.plot import PlotView
from digitpad.gui.dialogs.messages import complaints
from digitpad.gui.dialogs.paths import file_to_save
from digitpad.gui.theme import LIGHT
from digitpad.lab.exchange import save_table

KINDS = "PNG picture (*.png);;SVG drawing (*.svg);;CSV numbers (*.csv)"
SHARPNESS = 2  # pixels of a PNG for each pixel of the layout
STYLE = f"""
    * {{ background: {LIGHT.panel}; color: {LIGHT.text}; font-size: 13pt; }}
    #heading {{ font-weight: 600; }}
"""


def ask_and_save(parent: QWidget, chart: Chart) -> None:
    suggestion = "-".join(re.findall(r"\w+", chart.title.lower())[:6])
    with complaints(parent):
        if path := file_to_save(parent, "Save the chart", suggestion, KINDS):
            save_chart(chart, path)


def save_chart(chart: Chart, path: Path) -> None:
    """As PNG, SVG or CSV, by the ending of `path`."""
    if path.suffix.lower() == ".csv":
        save_table(chart.table(), path)
        return
    vector = path.suffix.lower() == ".svg"
    view, buffer = _laid_out(chart, 1 if vector else SHARPNESS), QBuffer()
    if vector:
        svg = QSvgGenerator()
        svg.setOutputDevice(buffer)
        svg.setSize(view.size())
        svg.setViewBox(view.rect())
        svg.setResolution(view.logicalDpiX())
        svg.setTitle(chart.title)
        with QPainter(svg) as painter:
            view.render(painter, QPoint())
    else:
        image = QImage(view.size() * SHARPNESS, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(SHARPNESS)
        view.render(image)
        image.save(buffer, "PNG")  # type: ignore[call-overload]
    view.close()
    with replacing(path) as file:
        file.write(buffer.data().data())


def _laid_out(chart: Chart, sharpness: int) -> ChartView:
    view = ChartView(bodies={**BODIES, Plot: partial(PlotView, sharpness)}, fixed_colours=LIGHT)
    view.setStyleSheet(STYLE)
    view.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    view.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    view.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
    view.setContentsMargins(16, 12, 16, 12)
    tall = isinstance(chart, Heatmap | Gallery)
    view.setFixedSize(QSize(900, 640 if tall else 520))
    view.show()
    view.display(chart)
    for _ in range(3):  # an axis learns how wide its numbers are by drawing them
        QApplication.sendPostedEvents()
        view.grab()
    return view
