import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication, QImage
from PySide6.QtTest import QTest

from digitpad.ink.strokes import rasterise
from tests.support.pen import DIGITS, draw

LEFT = Qt.MouseButton.LeftButton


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
    assert (window.session.state.view, window.current_view.answer.answer) == ("Draw", "5")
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


def test_a_damaged_store_is_reported_and_kept(home, open_window, settle, messages):
    home.mkdir()
    (store := home / "my-digits.sqlite").write_bytes(b"not a database" * 100)
    window = open_window()
    draw(window.current_view.canvas, DIGITS[7])
    settle(window)
    window.workspace.actions["teach 7"].trigger()
    view = window.go_to("My digits")
    settle(window)
    assert "damaged" in view.examples.hint.text() and "damaged" in messages(window)[0]
    assert store.read_bytes() == b"not a database" * 100
