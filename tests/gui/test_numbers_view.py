import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QMimeData, QPoint, QPointF, QRectF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication, QImage, QWheelEvent
from PySide6.QtTest import QTest

from digitpad.ink.strokes import rasterise
from digitpad.lab.exchange import as_text
from tests.support.pen import DIGITS, drag, draw, path

LEFT, NO_KEY = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
LETTER_W = [path((0.25, 0.2), (0.37, 0.82), (0.5, 0.3), (0.63, 0.82), (0.75, 0.2))]
PAGE = ["207   45", "      68", "3W1   W9"]


def photo(lines):
    strokes = [
        (stroke + np.array([0.6 * x + 0.3, 1.3 * y + 0.3])) * 90
        for y, line in enumerate(lines)
        for x, sign in enumerate(line)
        for stroke in (LETTER_W if sign == "W" else DIGITS[int(sign)] if sign != " " else [])
    ]
    shape = 117 * len(lines) + 50, 54 * max(map(len, lines)) + 90
    return Image.fromarray((255 - 230 * rasterise(strokes, shape, 4)).astype("u1"))


@pytest.fixture
def view(window, settle, tmp_path):
    photo(PAGE).save(tmp_path / "page.png")
    window.files.open(tmp_path / "page.png")
    settle(window)
    return window.current_view


def on_screen(view, cell):
    return view.canvas.placement().mapRect(QRectF(*cell.box))


def test_a_written_number_is_read_copied_and_sent_to_draw(window, act, click_cell):
    view = window.go_to("Numbers")
    for place, digit in enumerate((7, 5, 4)):
        act()
        draw(view.canvas, DIGITS[digit], left=0.55 * place)
    act("copy")
    assert QGuiApplication.clipboard().text() == "754"
    (tag,) = view.canvas.boxes.tags.values()
    QTest.mouseClick(view.canvas, LEFT, pos=tag.center().toPoint())
    act()
    click_cell(view.marks, 1)
    act()
    assert (window.session.state.view, window.current_view.answer.answer) == ("Draw", "5")
    assert len(window.session.state.page.strokes) == 4  # the click left no dot


def test_a_tap_between_two_digits_is_a_decimal_point(window, act):
    view = window.go_to("Numbers")
    for strokes, left in ((DIGITS[7], 0), (DIGITS[5], 0.7), ([path((0.5, 0.82))], 0.33)):
        act()
        draw(view.canvas, strokes, left)
    act()
    assert view.text() == "7.5"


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
def test_a_picture_arrives(window, act, choose, tmp_path, how):
    photo(["207"]).save(picture := choose(tmp_path / "é.png"))
    QGuiApplication.clipboard().setImage(QImage(str(picture)))
    if how == "drop":
        (mime := QMimeData()).setUrls([QUrl.fromLocalFile(picture)])
        window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, mime, LEFT, NO_KEY))
    act(*[how] * (how != "drop"))
    assert window.current_view.text() == "207"


def test_doubts_are_typed_right_and_the_cells_go_to_a_spreadsheet(
    window, view, act, choose, tmp_path
):
    assert view.status.text() == "5 numbers, 2 in doubt"
    act("next_doubtful")
    for typed in ("-3.1", "=1+1"):
        assert view.field.hasFocus()
        QTest.keyClicks(view.field, typed)
        QTest.keyClick(view.field, Qt.Key.Key_Return)
        act()
    saved = choose(tmp_path / "numbers.csv")
    act("copy", "save_cells")
    assert view.status.text() == "5 numbers, none in doubt"
    assert QGuiApplication.clipboard().text() == "207\t45\n\t68\n-3.1\t'=1+1"
    assert saved.read_text("utf-8-sig") == "207,45\n,68\n-3.1,'=1+1\n"
    act("svd", "clear", "undo", "undo")
    assert [cell.typed for cell in view.transcript.cells if cell.typed] == ["-3.1"]


@pytest.mark.parametrize("text", ["=1", "+1+1", "-1-A1", "@a", "-1,5+2", "-"])
def test_only_a_plain_number_may_begin_with_a_sign(text):
    assert as_text([[text, "-1,5", "+2"]], "\t") == f"'{text}\t-1,5\t+2\n"


def test_zoom_keeps_the_place_under_the_mouse_and_a_drag_moves_the_page(view, act):
    cell = view.transcript.cells[0]
    before = on_screen(view, cell)
    wheel = QWheelEvent(
        before.center(),
        QPointF(),
        QPoint(),
        QPoint(0, 360),
        Qt.MouseButton.NoButton,
        NO_KEY,
        Qt.ScrollPhase.NoScrollPhase,
        False,
    )
    QGuiApplication.sendEvent(view.canvas, wheel)
    drag(view.canvas, [QPointF(300, 300), QPointF(280, 290), QPointF(260, 270)])
    after = on_screen(view, cell)
    assert after.height() / before.height() == pytest.approx(1.25**3)
    assert (after.center() - before.center()).toTuple() == pytest.approx((-40, -30), abs=1)
    act("zoom_out", "zoom_out")
    assert on_screen(view, cell) == before


def test_only_a_dragged_region_is_read(view, act):
    area = on_screen(view, view.transcript.cells[1]).united(
        on_screen(view, view.transcript.cells[2])
    )
    act("region")
    drag(view.canvas, [area.topLeft() - QPointF(20, 20), area.bottomRight() + QPointF(20, 20)])
    act()
    assert view.text() == "45\n68"
    act("by_digit")
    assert view.text() == "4\t5\n6\t8"
    act("region")
    drag(view.canvas, [area.center()])
    act()
    assert view.text().startswith("2\t0\t7")


def test_a_page_on_its_side_is_shown_upright_and_can_be_turned(window, act, tmp_path):
    photo(["20745", "36745"]).transpose(Image.Transpose.ROTATE_90).save(tmp_path / "side.png")
    window.files.open(tmp_path / "side.png")
    act()
    view = window.current_view
    first, second = (on_screen(view, cell) for cell in view.transcript.cells)
    assert view.text() == "20745\n36745" and first.bottom() < second.top()
    act("rotate", "rotate")
    assert view.transcript.reading.turn == 3 and "20745" not in view.text()
    act("undo", "undo")
    assert view.text() == "20745\n36745"
