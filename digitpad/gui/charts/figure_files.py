"""A chart as a file or on the clipboard. Whatever the theme, it is on white, sized for slides."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QPoint, QSize, QSizeF, Qt
from PySide6.QtGui import QGuiApplication, QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication

from digitpad.base.saving import replacing
from digitpad.explain.charts import Chart, Figures, Gallery, Heatmap, Plot, unselected
from digitpad.gui.charts.chart_view import BODIES, ChartView
from digitpad.gui.charts.plot import PlotView
from digitpad.gui.kit.theme import LIGHT
from digitpad.lab.exchange import as_text, save_table

SHARPNESS = 2  # pixels of a PNG for each pixel of the layout
MOST_ROWS = 200  # of a table in a picture; its CSV has them all
STYLE = f"""
    QWidget, QHeaderView::section, QTableView {{
        background: {LIGHT.panel}; color: {LIGHT.text}; font-size: 13pt;
    }}
    #heading {{ font-weight: 600; }}
"""


def save_chart(chart: Chart, path: Path) -> None:
    """As PNG, SVG, PDF or CSV, by the ending of `path`."""
    suffix, buffer = path.suffix.lower(), QBuffer()
    if suffix == ".csv":
        save_table(chart.table(), path)
        return
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    if suffix == ".png":
        picture_of(chart).save(buffer, "PNG")  # type: ignore[call-overload]
    else:
        with _laid_out(chart, 1) as view:
            page = (_pdf if suffix == ".pdf" else _svg)(view, buffer)
            page.setResolution(view.logicalDpiX())
            page.setTitle(chart.title)
            with QPainter(page) as painter:
                view.render(painter, QPoint())
    with replacing(path) as file:
        file.write(buffer.data().data())


def picture_of(chart: Chart) -> QImage:
    with _laid_out(chart, SHARPNESS) as view:
        image = QImage(view.size() * SHARPNESS, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(SHARPNESS)
        view.render(image)
    return image


def copy_picture(chart: Chart) -> None:
    QGuiApplication.clipboard().setImage(picture_of(chart))


def copy_numbers(chart: Chart) -> None:
    """With tabs between them, they land in a spreadsheet's cells."""
    QGuiApplication.clipboard().setText(as_text(chart.table(), "\t"))


def _svg(view: ChartView, buffer: QBuffer) -> QSvgGenerator:
    svg = QSvgGenerator()
    svg.setOutputDevice(buffer)
    svg.setSize(view.size())
    svg.setViewBox(view.rect())
    return svg


def _pdf(view: ChartView, buffer: QBuffer) -> QPdfWriter:
    pdf = QPdfWriter(buffer)
    inches = QSizeF(view.size()) / view.logicalDpiX()
    pdf.setPageSize(
        QPageSize(inches, QPageSize.Unit.Inch, "", QPageSize.SizeMatchPolicy.ExactMatch)
    )
    pdf.setPageMargins(QMarginsF())
    return pdf


@contextmanager
def _laid_out(chart: Chart, sharpness: int) -> Iterator[ChartView]:
    height = 640 if isinstance(chart, Heatmap | Gallery) else 520
    if isinstance(chart, Figures):
        if len(chart.rows) > MOST_ROWS:
            chart = replace(
                chart, title=f"{chart.title}: the first rows", rows=chart.rows[:MOST_ROWS]
            )
        height = 70 + 32 * len(chart.rows)
    view = ChartView(bodies={**BODIES, Plot: partial(PlotView, sharpness)}, fixed_colours=LIGHT)
    view.setStyleSheet(STYLE)
    view.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    view.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    view.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
    view.setContentsMargins(16, 12, 16, 12)
    view.setFixedSize(QSize(900, height))
    view.show()
    view.display(unselected(chart))
    for _ in range(3):  # an axis learns how wide its numbers are by drawing them
        QApplication.sendPostedEvents()
        view.grab()
    try:
        yield view
    finally:
        view.close()
