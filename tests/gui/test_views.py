import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication, QImage
from PySide6.QtTest import QTest
from scipy.linalg import subspace_angles

from digitpad.data.choice import DataChoice
from digitpad.ink.strokes import rasterise
from tests.support.pen import DIGITS, draw

LEFT = Qt.MouseButton.LeftButton


def click_cell(chart, index):
    chart.body.repaint()
    QTest.mouseClick(chart.body, LEFT, pos=chart.body.cells[index].center().toPoint())


@pytest.fixture
def picture(tmp_path):
    strokes = [
        (s + np.array([0.6 * i, 0])) * 120 for i, d in enumerate((2, 0, 7)) for s in DIGITS[d]
    ]
    Image.fromarray((255 - 230 * rasterise(strokes, (120, 280), 5)).astype("u1")).save(
        tmp_path / "é.png"
    )
    return tmp_path / "é.png"


def test_a_written_number_is_read_copied_and_sent_to_draw(window, settle):
    view = window.go_to("Numbers")
    settle(window)
    for place, digit in enumerate((7, 5, 4)):
        draw(view.canvas, DIGITS[digit], left=0.7 * place)
        settle(window)
    window.workspace.actions["copy"].trigger()
    assert QGuiApplication.clipboard().text() == view.output.toPlainText() == "754"
    QTest.mouseClick(
        view.canvas, LEFT, pos=view.canvas.box_of(view.canvas.marks[1]).center().toPoint()
    )
    settle(window)
    assert (window.current_title, window.current_view.answer.answer) == ("Draw", "5")
    assert len(view.sketch.ink.strokes) == 4  # the click left no dot


def test_a_cancelled_reading_leaves_no_old_answer(window, settle):
    view = window.go_to("Numbers")
    draw(view.canvas, DIGITS[7])
    settle(window)
    assert view.text() == "7"
    draw(view.canvas, DIGITS[2], left=0.7)
    window.refresh()
    window.workspace.actions["cancel"].trigger()
    settle(window)
    assert view.text() == ""


@pytest.mark.parametrize("how", ["open", "drop", "paste"])
def test_a_picture_arrives(window, settle, choose, picture, how):
    choose(picture)
    QGuiApplication.clipboard().setImage(QImage(str(picture)))
    if how == "drop":
        (mime := QMimeData()).setUrls([QUrl.fromLocalFile(picture)])
        window.dropEvent(
            QDropEvent(QPointF(), Qt.DropAction.CopyAction, mime, LEFT, Qt.KeyboardModifier(0))
        )
    else:
        window.workspace.actions[how].trigger()
    settle(window)
    assert window.current_view.text() == "207"


def test_the_atlas(window, settle):
    window.session.update(method="svd")
    model, atlas = window.session.model, window.go_to("Atlas")
    QTest.mouseClick(atlas.pages.page.classes.buttons[5], LEFT)
    settle(window)
    assert [series.name for series in atlas.pages.page.spectra.chart.series] == ["3", "5", "8"]
    assert len(atlas.pages.page.grid.chart.row_labels) == 10

    atlas.turn_page()
    atlas.pages.page.sliders[1].setValue(20)
    settle(window)
    change = atlas.pages.page.moved.chart.tiles[1].signed.ravel()
    assert change / np.linalg.norm(change) == pytest.approx(model.learned_.bases[3, 1], abs=1e-4)

    atlas.turn_page()
    settle(window)
    draw(atlas.pages.page.canvas, DIGITS[1])
    settle(window)
    *clouds, star = atlas.pages.page.map.chart.series
    assert np.argmin([np.hypot(c.x.mean() - star.x, c.y.mean() - star.y) for c in clouds]) == 1

    atlas.turn_page()
    settle(window)
    click_cell(atlas.pages.page.table, 38)
    settle(window)
    expected = np.degrees(subspace_angles(*model.learned_.bases[[3, 8], : model.k].swapaxes(1, 2)))
    assert atlas.pages.page.plot.chart.series[0].y == pytest.approx(expected[::-1], abs=0.05)


def test_from_the_confusion_matrix_to_a_digit_in_draw(window, settle, qtbot, mnist_test):
    window.session.update(method="svd")
    page = window.go_to("Evaluate").page
    qtbot.waitUntil(lambda: page.confusion.chart is not None, timeout=60_000)
    window.method_bar.slider.setValue(4)
    settle(window)
    answers = window.session.model.predict(mnist_test.images)
    expected = ((mnist_test.labels == 4) & (answers == 9)).sum()
    assert page.confusion.chart.values[4, 9] == expected > 0
    assert not page.warning.isVisible()
    click_cell(page.confusion, 49)
    settle(window)
    click_cell(page.digits, 0)
    assert (window.current_title, window.session.case.winner) == ("Draw", 9)


@pytest.mark.parametrize("index", range(4))
def test_each_experiment_says_when_it_tests_on_training_data(
    window, qtbot, tmp_path, mnist_train, index
):
    some = mnist_train.first(100)
    np.savez(tmp_path / "some.npz", images=some.images, labels=some.labels)
    window.session.update(test_data=DataChoice(str(tmp_path / "some.npz"), "test"))
    view = window.go_to("Evaluate")
    view.pages.setCurrentIndex(index)
    view.page.train_data = window.session.test_data
    qtbot.waitUntil(view.page.warning.isVisible, timeout=120_000)
    assert "learned from images in this test set" in view.page.warning.text()


def test_practise_relabel_delete_undo_export_import(window, settle, choose, tmp_path):
    def stored_after(action):
        window.workspace.actions[action].trigger()
        settle(window)
        return [entry.digit for entry in window.workspace.store.entries()]

    view = window.go_to("My digits")
    for digit in range(3):
        settle(window)
        assert view.practice.prompt.text().endswith(str(digit))
        draw(view.practice.canvas, DIGITS[digit])
        settle(window)
        assert stored_after("keep") == list(range(digit + 1))
    view.list.item(1).setSelected(True)
    settle(window)
    QTest.mouseClick(view.labels.buttons[7], LEFT)
    settle(window)
    choose(tmp_path / "mine.ndjson")
    assert stored_after("export") == [0, 7, 2]
    assert stored_after("delete") == [0, 2]
    assert stored_after("undo") == [0, 7, 2]
    assert stored_after("undo") == [0, 1, 2]
    assert stored_after("import") == [0, 1, 2, 7]
    assert view.list.count() == 4


def test_a_damaged_store_is_reported_and_kept(home, open_window, settle, messages):
    home.mkdir()
    (store := home / "my-digits.sqlite").write_bytes(b"not a database" * 100)
    window = open_window()
    draw(window.current_view.canvas, DIGITS[7])
    settle(window)
    window.workspace.actions["teach 7"].trigger()
    view = window.go_to("My digits")
    settle(window)
    assert "damaged" in view.hint.text() and "damaged" in messages(window)[0]
    assert store.read_bytes() == b"not a database" * 100
