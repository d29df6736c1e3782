import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from digitpad.data.store import MY_DIGITS
from digitpad.explain.charts import Scores
from digitpad.explain.reasons import explainer_of
from digitpad.models.registry import METHODS, shipped_path
from tests.support.pen import DIGITS, drag, draw, on_canvas, path

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def view(window):
    return window.current_view


def test_each_digit_drawn_with_the_mouse_is_read(window, view, settle):
    assert view.answer.answer == ""
    for digit, strokes in DIGITS.items():
        draw(view.canvas, strokes)
        settle(window)
        assert (view.answer.answer, view.answer.sure) == (str(digit), True)
        assert window.card_row.cards["gradient-svd"].answer == str(digit)
        assert view.browser.picker.classes.buttons[str(digit)].isChecked()
        window.workspace.actions["clear"].trigger()
    settle(window)
    assert view.answer.answer == "" and not any(c.answer for c in window.card_row.cards.values())


def test_an_exactly_upright_stroke_is_a_sure_one(window, view, settle):
    draw(view.canvas, [path((0.5, 0.15), (0.5, 0.85))])
    settle(window)
    assert (view.answer.answer, view.answer.sure) == ("1", True)


def test_the_answer_comes_before_the_pen_lifts(window, view, settle):
    points = [point.toPoint() for point in on_canvas(view.canvas, DIGITS[7][0])]
    QTest.mousePress(view.canvas, LEFT, pos=points[0])
    for point in points[1:]:
        QTest.mouseMove(view.canvas, point)
    settle(window)
    assert view.answer.answer == "7"
    QTest.mouseRelease(view.canvas, LEFT, pos=points[-1])


def test_many_cards_catch_up_with_a_pen_that_rests(window, view, settle, qtbot):
    for method in METHODS:
        window.workspace.loader.open_file(shipped_path(method))
    settle(window)
    cards, points = window.card_row.cards.values(), on_canvas(view.canvas, DIGITS[7][0])
    QTest.mousePress(view.canvas, LEFT, pos=points[0].toPoint())
    for point in points[1:]:
        QTest.mouseMove(view.canvas, point.toPoint())
    QApplication.processEvents()
    assert view.answer.answer == "7" and sum(bool(card.answer) for card in cards) <= 3
    qtbot.waitUntil(lambda: [card.answer[:1] for card in cards] == ["7"] * 10)
    QTest.mouseRelease(view.canvas, LEFT, pos=points[-1].toPoint())


def test_a_finger_makes_exactly_one_stroke(window, view, settle):
    device, points = QTest.createTouchDevice(), on_canvas(view.canvas, DIGITS[3][0])
    for step, point in [
        ("press", points[0]),
        *(("move", p) for p in points),
        ("release", points[-1]),
    ]:
        touch = QTest.touchEvent(window.windowHandle(), device, False)
        getattr(touch, step)(0, view.canvas.mapTo(window, point.toPoint()), window.windowHandle())
        touch.commit()
    settle(window)
    assert (len(window.session.sketch.ink.strokes), view.answer.answer) == (1, "3")


@pytest.mark.parametrize("method", METHODS)
def test_every_method_follows_k_and_explains_itself(window, view, settle, method):
    draw(view.canvas, DIGITS[3])
    bar = window.control_bar
    QTest.mouseClick(window.card_row.cards[method], LEFT)
    settle(window)
    model, before = window.session.model, view.scores.chart.table()
    step = len(model.values) - 2 if window.session.step < 2 else 1
    bar.slider.setValue(step)
    settle(window)
    assert (model.name, model.value) == (method, model.values[step])
    assert view.scores.chart.table() != before
    assert bar.accuracy.text().startswith(f"{model.record.test_accuracy[step]:.2%}")
    window.session.update(shared=True)
    settle(window)
    rank = min(model.rank_at(model.learned_, model.value), model.components(3).rank)
    assert view.browser.spectrum.body.marker.value() == max(rank, 1)
    for index, explain in enumerate(explainer_of(model).charts.values()):
        view.why.tabs.setCurrentIndex(index)
        settle(window)
        assert view.why.chart.chart.table() == explain(window.session.case).table()
    view.turn_page()
    settle(window)
    assert model.control.describe(model.value) in view.why.text.toPlainText()


def test_browsing_classes_and_dragging_the_line(window, view, settle):
    window.workspace.actions["svd"].trigger()
    draw(view.canvas, DIGITS[7])
    QTest.mouseClick(view.browser.picker.classes.buttons["8"], LEFT)
    settle(window)
    model, plot = window.session.model, view.browser.spectrum.body
    assert np.array_equal(view.browser.images.chart.tiles[0].signed, model.components(8).images[0])

    height = np.mean(plot.viewRange()[1])
    places = [QPointF(k, height) for k in np.linspace(model.k, 4, 6)]
    points = [plot.mapFromScene(plot.getViewBox().mapViewToScene(place)) for place in places]
    QTest.mouseMove(plot.viewport(), points[0])
    QTest.mousePress(plot.viewport(), LEFT, pos=points[0])
    for point in points[1:]:
        QTest.qWait(20)  # pyqtgraph takes a hundred moves a second at most
        QTest.mouseMove(plot.viewport(), point)
    QTest.mouseRelease(plot.viewport(), LEFT, pos=points[-1])
    settle(window)
    assert model.k == 4 == window.control_bar.slider.value() + 1
    assert [tile.dimmed for tile in view.browser.images.chart.tiles[3:5]] == [False, True]
    window.workspace.actions["follow"].trigger()
    settle(window)
    assert view.browser.images.chart.title == "Singular images of 7"


def test_axes_show_true_values_whatever_was_plotted_before(window, view, settle):
    draw(view.canvas, DIGITS[8])
    for method, tab in (("gradient-svd", 3), ("svd", 2), ("ridge", 1), ("svd", 3)):
        window.session.choose(method)
        settle(window)
        view.why.tabs.setCurrentIndex(tab)
        settle(window)
        assert view.why.chart.body.getAxis("left").autoSIPrefixScale == 1


def test_a_clicked_bar_becomes_the_rival(window, view, settle):
    draw(view.canvas, DIGITS[4])
    settle(window)
    view.scores.body.repaint()
    QTest.mouseClick(view.scores.body, LEFT, pos=view.scores.body.cells[0].center().toPoint())
    assert window.session.case.pair == [4, 0]


def test_eraser_undo_and_redo_by_keyboard(window, view, settle):
    def answer_after(key, modifiers=Qt.KeyboardModifier.NoModifier):
        QTest.keyClick(window, key, modifiers)
        settle(window)
        return view.answer.answer

    draw(view.canvas, DIGITS[7])
    assert answer_after(Qt.Key.Key_E) == "7"
    draw(view.canvas, [path((0.25, 0.2), (0.62, 0.2))])
    assert answer_after(Qt.Key.Key_P) == "1"
    assert answer_after(Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier) == "7"
    assert answer_after(Qt.Key.Key_Y, Qt.KeyboardModifier.ControlModifier) == "1"
    assert answer_after(Qt.Key.Key_Escape) == "1"
    assert answer_after(Qt.Key.Key_Backspace) == ""


def test_a_test_digit_can_be_edited(window, view, settle):
    window.session.load_example("1")
    before = window.session.fitted.plain
    draw(view.canvas, [path((0.1, 0.1), (0.9, 0.1))])
    assert not np.array_equal(window.session.fitted.plain, before)
    for y in np.arange(0.02, 1, 0.06):
        drag(
            view.canvas, on_canvas(view.canvas, [(0.01, y), (0.99, y)]), Qt.MouseButton.RightButton
        )
    assert window.session.fitted is None


@pytest.mark.parametrize("strokes", [[path((0.5, 0.5))], [path((0.1, 0.5), (0.9, 0.5))]])
def test_a_dot_or_a_flat_line_is_no_digit(window, view, settle, strokes):
    draw(view.canvas, strokes)
    settle(window)
    assert view.answer.headline == "Not a digit"


def test_two_digits_are_not_passed_off_as_one(window, view, settle):
    draw(view.canvas, DIGITS[1], left=-0.3)
    draw(view.canvas, DIGITS[0], left=0.15)
    settle(window)
    assert (view.answer.headline, view.answer.sure) == ("That looks like 10", False)
    assert {card.answer for card in window.card_row.cards.values()} == {"?"}


def test_teaching_corrects_every_method_at_once(window, view, settle):
    draw(view.canvas, DIGITS[7])
    settle(window)
    assert view.teach.isVisible() and not window.session.store.entries()
    view.teach.defaultAction().menu().actions()[1].trigger()
    settle(window)
    assert {card.answer for card in window.card_row.cards.values()} == {"7 → 1"}
    assert (view.text(), view.answer.detail) == ("1", "as you taught it; on its own: 7")
    assert view.objection.isVisible() and "surely reads as 7" in view.objection.text()
    for answer in ("7", "7 → 1"):
        assert view.lessons.isVisible()
        view.lessons.click()
        settle(window)
        assert {card.answer for card in window.card_row.cards.values()} == {answer}
        assert view.text() == answer[-1]
    window.workspace.actions["undo"].trigger()
    settle(window)
    assert not view.objection.isVisible() and not view.lessons.isVisible()
    window.workspace.actions["teach 7"].trigger()
    settle(window)
    assert not view.objection.isVisible()


def test_a_second_thought_replaces_a_lesson_and_undo_forgets_it(window, view, settle):
    def stored_after(action):
        settle(window)
        window.workspace.actions[action].trigger()
        settle(window)
        return [one.entry.digit for one in window.session.taught.shelf.examples(MY_DIGITS)]

    draw(view.canvas, DIGITS[7])
    steps = ("teach 1", "teach 2", "undo", "undo", "redo")
    assert [stored_after(step) for step in steps] == [[1], [2], [1], [], [1]]


def test_teaching_overrules_a_reading_as_two_digits(window, view, settle):
    draw(view.canvas, DIGITS[1], left=-0.25)
    draw(view.canvas, DIGITS[7], left=0.1)
    settle(window)
    assert view.text() == "17"
    window.workspace.actions["teach 1"].trigger()
    settle(window)
    assert (view.text(), view.answer.sure) == ("1", True)


def test_the_first_screen(window, view, settle):
    draw(view.canvas, DIGITS[3])
    settle(window)
    assert window.session.model.method == "gradient-svd"
    assert [tile.caption for tile in view.why.chart.chart.tiles if tile.marked] == ["as 3"]
    view.browser.images.body.repaint()
    assert min(cell.width() for cell in view.browser.images.body.cells) > 70
    assert view.browser.spectrum.chart.log_y
    window.go_to("Numbers")
    assert window.session.model.method == "kernel-svm"


@pytest.mark.parametrize("method", METHODS)
def test_with_every_method_a_class_has_its_own_singular_images(window, view, act, method):
    def shown_after(*actions):
        act(*actions)
        return view.browser.images.chart.title, view.browser.images.chart.tiles[0].signed

    (one, thin), (zero, round_) = shown_after(method, "pinned 1"), shown_after("pinned 0")
    assert (one, zero) == ("Singular images of 1", "Singular images of 0")
    assert thin[12:16, 12:16].mean() > 3 * abs(round_[12:16, 12:16].mean())
    has_shared = method not in ("svd", "gradient-svd")
    assert view.browser.picker.shared.isVisible() == has_shared
    assert ("all classes" in shown_after("shared")[0]) == has_shared


@pytest.mark.parametrize("values", [[-3, -0.2, -1], [0.1, 2, -1], [0.1, 2, 1]])
def test_the_highest_score_has_the_tallest_bar(view, values):
    view.scores.display(Scores("", "", "abc", np.array(values), range(3), False, 1, 2))
    heights = view.scores.body.heights()
    assert min(heights) > 0 and heights[1] == 1 > 1.3 * max(heights[0], heights[2])


@pytest.mark.parametrize("answer", ["7", "7?", "a long class name?"])
def test_an_answer_never_covers_its_cards_name(window, answer):
    card = window.card_row.cards["gradient-svd"]
    card.display("A very long name for a model indeed", "gradient-svd", answer)
    name, where, _ = card.regions()
    assert name.width() > 40 and where.width() > 5 and not name.intersects(where)
