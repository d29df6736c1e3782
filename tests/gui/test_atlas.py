import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from scipy.linalg import subspace_angles

from digitpad.models.registry import METHODS
from tests.support.pen import DIGITS, draw

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def model(window):
    window.session.choose("svd")
    return window.session.model


def test_the_spectra_of_several_classes(window, settle, page_of, model):
    page = page_of("Atlas", "Singular images")
    QTest.mouseClick(page.classes.buttons["5"], LEFT)
    settle(window)
    assert [series.name for series in page.spectra.chart.series] == ["3", "5", "8"]
    assert len(page.grid.chart.row_labels) == 10


def test_a_singular_image_opens_large(window, settle, page_of, click_cell, model):
    click_cell(page_of("Atlas", "Singular images").grid, 12 * 8 + 2)
    settle(window)
    page, components = window.current_view.page, model.components(8)
    (tile,), value = page.image.chart.tiles, components.singular_values[2]
    assert (
        np.array_equal(tile.signed, components.images[2]) and page.image.body.cells[0].width() > 300
    )
    assert f"{value:,.4g}" in tile.caption
    assert f"{100 * value**2 / components.energy:.3g}%" in tile.caption
    along = [np.vdot(one.ink, tile.signed) for one in page.extremes.chart.tiles]
    assert min(along[:6]) > 0 > max(along[6:])
    assert np.diff([np.vdot(one.ink, tile.signed) for one in page.moving.chart.tiles]).min() > 0


def test_a_singular_image_of_the_first_screen_opens_large_too(window, settle, click_cell):
    click_cell(window.current_view.browser.images, 4)
    settle(window)
    assert window.current_view.page.image.chart.title == "u₅ of 3"


def test_pointing_at_a_column_shows_its_rebuilding_at_k(window, settle, page_of, model):
    page = page_of("Atlas", "A = UΣVᵀ")
    body = page.factors.body
    QTest.mouseMove(body, body.cells[3].center().toPoint())
    QTest.mouseMove(body, body.cells[20].center().toPoint())
    window.control_bar.slider.setValue(6)
    settle(window)
    factors, (image, rebuilt, _) = page.factors.chart, page.rebuilding.chart.tiles
    u = np.linalg.svd(factors.images.reshape(64, -1).T)[0][:, :7]
    assert (factors.k, factors.column) == (7, 20) and np.array_equal(image.ink, factors.images[20])
    assert rebuilt.ink.ravel() == pytest.approx(u @ u.T @ image.ink.ravel(), abs=1e-3)


def test_a_slider_moves_the_image_along_its_singular_image(window, settle, page_of, model):
    page = page_of("Atlas", "Rebuild")
    page.sliders[1].setValue(20)
    settle(window)
    change = page.moved.chart.tiles[1].signed.ravel()
    assert change / np.linalg.norm(change) == pytest.approx(model.learned_.bases[3, 1], abs=1e-4)


def test_the_map(window, settle, page_of, model):
    page = page_of("Atlas", "Map")
    draw(page.canvas, DIGITS[1])
    settle(window)
    *clouds, star = page.map.chart.series
    assert np.argmin([np.hypot(c.x.mean() - star.x, c.y.mean() - star.y) for c in clouds]) == 1

    page.map.legend.linkActivated.emit("4")
    settle(window)
    assert [one.name for one in page.map.chart.series if not one.faded] == ["4", "your drawing"]
    plot = page.map.body
    place = plot.getViewBox().mapViewToScene(QPointF(clouds[4].x[5], clouds[4].y[5]))
    plot.scene().sigMouseMoved.emit(place)
    (tile,) = page.pointed.chart.tiles
    assert np.array_equal(tile.ink, window.session.opened.spectrum(4).members.plain[5])
    QTest.mouseClick(plot.viewport(), LEFT, pos=plot.mapFromScene(place))
    assert window.session.verdict.label == "4"


def test_angles_and_the_directions_that_two_classes_share(
    window, settle, page_of, click_cell, model
):
    page = page_of("Atlas", "Angles")
    click_cell(page.table, 38)
    settle(window)
    expected = np.degrees(subspace_angles(*model.learned_.bases[[3, 8], : model.k].mT))[::-1]
    assert page.plot.chart.series[0].y == pytest.approx(expected, abs=0.05)
    threes, eights = np.reshape([tile.signed for tile in page.directions.chart.tiles], (2, 5, -1))
    assert np.degrees(np.arccos(np.vecdot(threes, eights))) == pytest.approx(expected[:5], abs=0.1)


@pytest.mark.parametrize("method", METHODS)
def test_every_page_has_something_for_every_method(window, settle, method):
    window.session.choose(method)
    atlas = window.go_to("Atlas")
    for title in atlas.tabs.titles:
        settle(window)
        assert sum(chart.chart is None for chart in atlas.page.charts) == (title == "Map")
        atlas.turn_page()
