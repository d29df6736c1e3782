from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from digitpad.state.shown import VIEWS
from tests.support.pen import DIGITS, draw


def test_the_tour_is_offered_once(open_window):
    assert open_window().status.offer.isVisible() and not open_window().status.offer.isVisible()


def test_page_down_steps_through_the_tour_and_closing_brings_everything_back(
    window, act, settle, qtbot
):
    draw(window.current_view.canvas, DIGITS[7])
    before, titles = window.session.state, []
    act("tour")
    for _ in range(8):
        page = window.current_view.page
        shown = [
            one for one in page.charts if one.isVisible() and one is not getattr(page, "pointed", 0)
        ]
        qtbot.waitUntil(lambda shown=shown: all(one.chart for one in shown), timeout=60_000)
        titles.append(window.lesson_bar.title.text())
        QTest.keyClick(window, Qt.Key.Key_PageDown)
        settle(window)
    assert (titles[0], titles[-1], len(set(titles))) == ("A digit is a vector", "Overfitting", 8)
    act("close_lesson")
    assert window.session.state == before and not window.lesson_bar.isVisible()


def test_a_lesson_is_recorded_edited_and_opened_elsewhere(
    window, act, choose, open_window, settle, tmp_path, monkeypatch
):
    draw(window.current_view.canvas, DIGITS[5])
    act("new_lesson", "svd", "lower", "add_scene")
    QTest.keyClicks(window.lesson_bar.title_field, "Five, k = 24")
    QTest.keyClicks(window.lesson_bar.text_field, "<b>k</b> & 3")
    act(
        "Atlas",
        "add_scene",
        "add_scene",
        "remove_scene",
        "scene_earlier",
        "remove_scene",
        "undo_scene",
    )
    path = choose(tmp_path / "week 1.digitpad")
    act("save_lesson")
    assert window.session.state.lesson.is_saved and tmp_path.name not in path.read_text("utf-8")

    monkeypatch.setenv("DIGITPAD_HOME", str(tmp_path / "a student"))
    other = open_window()
    other.files.open(path)
    settle(other)
    assert other.session.state.view == "Atlas"
    other.workspace.actions["next_scene"].trigger()
    settle(other)
    bar = other.lesson_bar
    assert (bar.title.text(), bar.text.text()) == ("Five, k = 24", "<b>k</b> & 3")
    assert bar.text.textFormat() == Qt.TextFormat.PlainText
    assert (other.current_view.answer.answer, other.control_bar.setting.text()) == ("5", "k = 24")


def test_a_lesson_that_is_not_saved_is_not_dropped_unasked(window, act, messages):
    act("add_scene", "tour")
    assert "not saved" in messages(window)[0] and window.session.state.lesson.name == "New lesson"
    window.findChild(QMessageBox).button(QMessageBox.StandardButton.Yes).click()
    assert window.session.state.lesson.name == "Tour"


def test_a_drawing_that_a_scene_pushes_aside_is_one_undo_away(window, act):
    act("tour", "clear")
    draw(window.current_view.canvas, DIGITS[7])
    act("next_scene", "undo")
    assert window.session.verdict.label == "7"


@pytest.mark.parametrize("title", VIEWS)
def test_any_panel_takes_the_whole_window_and_escape_returns(window, settle, title):
    view = window.go_to(title)
    for _ in getattr(getattr(view, "tabs", None), "titles", [0]):
        window.refresh()
        for name, panel in view.page.panels.items():
            window.session.update(enlarged=name)
            window.refresh()
            QApplication.processEvents()
            assert (
                panel.width() > 0.95 * window.width() and panel.height() > 0.7 * window.height()
            ), name
        QTest.keyClick(window, Qt.Key.Key_Escape)
        window.refresh()
        assert all(panel.isVisible() for panel in view.page.panels.values())
        view.turn_page()


def test_text_grows_on_request_and_with_the_window(window, act):
    def size():
        window.looks.apply()
        return window.current_view.scores.title.font().pointSizeF()

    usual = size()
    act("larger", "larger")
    assert size() > 1.2 * usual
    act("smaller", "smaller")
    assert size() == usual
    window.resize(1920, 1080)
    assert size() > 1.3 * usual


def test_full_screen_and_back(window, act):
    act("full_screen")
    assert window.isFullScreen()
    act("back")
    assert not window.isFullScreen()


def test_the_canvas_and_the_scenes_each_have_their_own_undo(window, act):
    act("add_scene", "add_scene", "scene_earlier")
    QTest.keyClicks(window.lesson_bar.text_field, "words")
    draw(window.current_view.canvas, DIGITS[7])
    act("undo", "undo", "undo_scene")
    assert [(one.title, one.text) for one in window.session.state.lesson.scenes] == [
        ("Scene 1", ""),
        ("Scene 2", "words"),
    ]


def test_models_made_during_a_scene_are_not_lost(window, act):
    session = window.session
    act("tour", "experiment")
    window.experiment_bar.textbook["ridge"].click()
    act("next_scene", "undo")
    kept = session.opened
    assert kept.model.record.count == 1000
    act("next_scene", "undo")
    assert session.opened is kept  # it was not trained again
    window.experiment_bar.keep.click()
    act("next_scene", "close_lesson")
    assert [one.model.record.count for one in session.models.values()][5:] == [1000]

    Path(session.state.cards[-1].file).unlink()
    cards = session.state.cards
    session.update(cards=(replace(cards[-1], id="again"),))
    act()
    assert session.model.record.count == 1000


def test_in_little_room_a_plot_gives_up_its_labels_first(window, act):
    act("experiment", "add_scene")
    plot = window.current_view.browser.spectrum.body
    assert plot.getViewBox().height() > 2 * plot.fontMetrics().height()
