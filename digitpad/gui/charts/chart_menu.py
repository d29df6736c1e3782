"""What can be done with any chart: enlarge it, copy it, save it."""

import re
from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from digitpad.explain.charts import Chart
from digitpad.gui.kit.messages import complaints
from digitpad.gui.kit.paths import file_to_save

KINDS = "PNG picture (*.png);;SVG drawing (*.svg);;PDF page (*.pdf);;CSV numbers (*.csv)"


def fill_chart_menu(menu: QMenu, window: QWidget, chart: Chart) -> None:
    from digitpad.gui.charts import figure_files  # not needed to open the window

    menu.addAction("&Copy the picture", partial(figure_files.copy_picture, chart))
    menu.addAction("Copy the &numbers", partial(figure_files.copy_numbers, chart))
    menu.addAction("&Save…", partial(_ask_and_save, window, chart, figure_files.save_chart))


def _ask_and_save(window: QWidget, chart: Chart, save: Callable[..., None]) -> None:
    suggestion = "-".join(re.findall(r"\w+", chart.title.lower())[:6])
    with complaints(window):
        if path := file_to_save(window, "Save the chart", suggestion, KINDS):
            save(chart, path)
