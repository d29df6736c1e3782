import csv
from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMenu

from digitpad.explain.charts import Figures, Gallery, Heatmap, Plot, Scores, Series, Tile
from digitpad.explain.factorisation import Factorisation
from digitpad.gui.charts.figure_files import copy_numbers, picture_of, save_chart
from digitpad.gui.kit import theme
from tests.support.pen import DIGITS, draw

pytestmark = pytest.mark.usefixtures("qapp")
IMAGES = np.random.default_rng(0).random((5, 8, 8))
CHARTS = {
    "plot": Plot("A plot", "x", "y", [Series("up", np.arange(3), np.array([1, 2, 4.25]))]),
    "heatmap": Heatmap(
        "Pairs", "x", "y", ["=a", "b"], np.array([[1, 4.25], [3, 2]]), np.eye(2), "{}"
    ),
    "gallery": Gallery("Tiles", [Tile("4.25", IMAGES[0])]),
    "scores": Scores("Bars", "score", ["a", "b"], np.array([4.25, -1]), [0, 1], False, 0, 1),
    "table": Figures("Numbers", [["class", "value"], ["=1+1", 4.25]]),
    "factors": Factorisation(IMAGES, "a").factors(2, 1),
}


@pytest.mark.parametrize("kind", CHARTS)
def test_every_kind_is_saved_in_every_format(tmp_path, kind):
    for suffix, start in (
        (".png", b"\x89PNG"),
        (".pdf", b"%PDF"),
        (".svg", b"<?xml"),
        (".csv", b"\xef"),
    ):
        save_chart(CHARTS[kind], path := tmp_path / f"chart{suffix}")
        assert path.read_bytes().startswith(start)
    texts = [node.text for node in ElementTree.parse(tmp_path / "chart.svg").findall(".//{*}text")]
    assert CHARTS[kind].title in texts
    if kind != "factors":
        assert "4.25" in (tmp_path / "chart.csv").read_text("utf-8")
        assert "4.25" in texts or kind == "plot"


def test_what_was_picked_does_not_show():
    for kind, mark in (("heatmap", {"marked": (0, 1)}), ("factors", {"column": 3})):
        assert picture_of(replace(CHARTS[kind], **mark)) == picture_of(CHARTS[kind])


def test_copied_numbers_land_in_cells_and_text_stays_text():
    copy_numbers(CHARTS["table"])
    rows = csv.reader(QGuiApplication.clipboard().text().splitlines(), delimiter="\t")
    assert list(rows) == [["class", "value"], ["'=1+1", "4.25"]]


def test_each_charts_button_enlarges_copies_and_saves(window, settle, choose, tmp_path):
    view = window.current_view
    draw(view.canvas, DIGITS[2])
    settle(window)
    for chart in view.charts:
        path = choose(tmp_path / f"{id(chart)}.pdf")
        QGuiApplication.clipboard().clear()
        for place in (1, 3, 0):  # copy the picture, save, enlarge
            chart.more.click()
            (menu,) = (one for one in view.findChildren(QMenu) if one.isVisible())
            QTest.mouseClick(
                menu,
                Qt.MouseButton.LeftButton,
                pos=menu.actionGeometry(menu.actions()[place]).center(),
            )
        assert QGuiApplication.clipboard().image().width() == 1800 and path.stat().st_size > 2000
        assert view.panels[window.session.state.enlarged].isAncestorOf(chart)
        assert "click" not in chart.chart.title.lower()


@pytest.mark.parametrize("look", [theme.LIGHT, theme.DARK])
def test_no_two_digits_share_a_colour(look):
    colours = [np.array(QColor(name).getRgb()[:3]) for name in look.series]
    assert min(np.linalg.norm(a - b) for a, b in combinations(colours, 2)) > 60


def test_no_line_of_an_svg_is_stretched_with_its_axes(tmp_path):
    x, y = np.arange(3), np.array([1.0, 2, 4])
    series = [Series("a", x, y), Series("b", x, y, "bars", interval=(y - 1, y + 1))]
    save_chart(Plot("", "x", "y", series, marker=1), tmp_path / "a.svg")
    groups = ElementTree.parse(tmp_path / "a.svg").findall(".//{*}g[@stroke-width]")
    lines = [g for g in groups if g.get("stroke") != "none" and g.find("{*}path") is not None]
    assert len(lines) >= 3 and all(g.get("transform").startswith("matrix(1,0,0,1,") for g in lines)
