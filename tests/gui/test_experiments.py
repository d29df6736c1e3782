import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import digitpad
from digitpad.models.library import Library
from tests.support.pen import DIGITS, draw

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def bar(window, act):
    act("svd", "experiment")
    return window.experiment_bar


@pytest.fixture
def pick(window, settle):
    def choose(box, text):
        box.setCurrentText(text)
        box.activated.emit(box.currentIndex())
        settle(window)

    return choose


def test_each_change_trains_again_while_the_drawing_stays(window, bar, pick, settle, mnist_train):
    session = window.session
    draw(window.current_view.canvas, DIGITS[8])
    shipped, ink = session.model, session.state.drawing
    pick(bar.per_class, "20")
    bar.straighten.click()
    for digit in "38":
        settle(window)
        bar.digits.buttons[digit].click()
    settle(window)
    few = mnist_train.only([3, 8]).first(20)
    expected = digitpad.make_model("svd", straighten=False).fit(few.images, few.labels)
    assert session.model.classes_.tolist() == [3, 8] and session.model.record.count == 40
    assert session.verdict.scores == pytest.approx(
        expected.scores(session.fitted, [20])[0, :, 0], abs=1e-3
    )
    assert session.state.drawing is ink and session.models["svd"].model is shipped
    assert window.control_bar.accuracy.text().endswith("on mnist-test (only 3, 8)")

    bar.digits.buttons["3"].click()
    settle(window)
    assert "a second digit" in window.status.line.text() and len(session.model.classes_) == 2
    session.sketch.clear()
    draw(window.current_view.canvas, DIGITS[0])
    settle(window)
    assert window.card_row.cards["experiment"].answer == "?"


def test_keep_makes_a_named_card_and_undo_brings_a_closed_one_back(window, bar, pick, act):
    for count, name in (("5", "five"), ("10", "ten & <b>")):
        pick(bar.per_class, count)
        bar.name.setText(name)
        bar.keep.click()
        bar.keep.click()  # a double click keeps it once
        act()
    kept = list(window.card_row.cards.values())[5:]
    assert [card.title for card in kept] == ["five", "ten & <b>"] and kept[1].isChecked()
    assert [digitpad.load_model(one.path).record.count for one in Library().models()] == [50, 100]
    QTest.mouseClick(kept[1], LEFT, pos=kept[1].regions()[2].center().toPoint())
    act()
    assert len(window.card_row.cards) == 6
    act("undo")
    assert window.session.model.record.count == 100


def test_a_library_that_cannot_be_written_is_reported_and_the_model_stays(
    window, bar, pick, act, home, messages
):
    (home / "trained").write_text("a file is in the way")
    pick(bar.per_class, "5")
    bar.keep.click()
    act()
    assert "could not be saved" in messages(window)[0] and window.session.model.record.count == 50


@pytest.mark.parametrize(
    ("name", "accuracy"), [("subspace", "94.25%"), ("pca-svm", "90.19%"), ("ridge", "97.")]
)
def test_one_click_gives_a_textbook_set_up(window, bar, act, name, accuracy):
    bar.textbook[name].click()
    act()
    assert window.control_bar.accuracy.text().startswith(accuracy)


def test_k_runs_to_the_full_rank_and_overfitting_shows(window, bar, act, page_of, qtbot):
    bar.textbook["subspace"].click()
    act()
    assert window.control_bar.slider.maximum() + 1 == 400
    page = page_of("Evaluate", "Errors")
    qtbot.waitUntil(lambda: page.curve.chart is not None, timeout=60_000)
    *_, test, training = page.curve.chart.series
    assert training.y[-1] > 99 and test.y[-1] < test.y.max() - 10


def test_at_rank_one_nothing_claims_more(window, bar, pick):
    pick(bar.per_class, "1")
    browser = window.current_view.browser
    assert window.control_bar.setting.text() == "k = 1"
    assert browser.energy.text() == "The first keeps 100.0% of the energy"
    window.workspace.actions["log"].trigger()
    window.refresh()
    assert np.min(browser.spectrum.body.viewRange()) >= 0 and len(browser.images.chart.tiles) == 1


def test_a_small_rank_does_not_hold_k_down_afterwards(window, bar, pick, act):
    pick(bar.per_class, "1")
    bar.keep.click()
    act()
    pick(bar.per_class, "50")
    assert window.control_bar.setting.text() == "k = 25"


def test_a_control_that_is_used_as_its_model_goes_changes_nothing(window, act):
    act("experiment")
    bar, session = window.experiment_bar, window.session
    del session.models[session.card.id]
    before = session.state
    bar.data.activated.emit(1)
    bar.per_class.activated.emit(1)
    bar.straighten.click()
    for digit in "38":
        bar.digits.picked.emit(digit)
    assert session.state is before
