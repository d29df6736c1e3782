import numpy as np
import pytest

import digitpad
from digitpad.data.choice import DataChoice
from digitpad.gui.views.evaluate_view import PAGES
from digitpad.state.shown import Card
from tests.support import shapes


@pytest.fixture
def two_models(window):
    window.session.update(cards=(Card("svd"), Card("ridge")), chosen="svd")
    return [opened.model for opened in window.session.models.values()]


def test_from_the_confusion_matrix_to_a_digit_in_draw(
    window, settle, qtbot, page_of, click_cell, mnist_test
):
    window.session.choose("svd")
    page = page_of("Evaluate", "Errors")
    qtbot.waitUntil(lambda: page.confusion.chart is not None, timeout=60_000)
    window.control_bar.slider.setValue(4)
    settle(window)
    answers = window.session.model.predict(mnist_test.images)
    expected = ((mnist_test.labels == 4) & (answers == 9)).sum()
    assert page.confusion.chart.values[4, 9] == expected > 0
    assert not page.warning.isVisible()
    click_cell(page.confusion, 49)
    settle(window)
    click_cell(page.images, 0)
    assert (window.session.state.view, window.session.case.winner) == ("Draw", 9)


@pytest.mark.parametrize("title", PAGES)
def test_each_experiment_says_when_it_tests_on_training_data(
    window, qtbot, page_of, tmp_path, mnist_train, two_models, title
):
    some = mnist_train.first(100)
    np.savez(path := tmp_path / "some.npz", images=some.images, labels=some.labels)
    window.session.update(test_data=DataChoice(str(path), "test"), train_data=DataChoice(str(path)))
    page = page_of("Evaluate", title)
    qtbot.waitUntil(page.warning.isVisible, timeout=120_000)
    assert "learned from images in this test set" in page.warning.text()


def test_two_models_are_compared_down_to_their_disagreements(
    qtbot, page_of, two_models, mnist_test
):
    page = page_of("Evaluate", "Compare")
    qtbot.waitUntil(lambda: page.images.chart is not None, timeout=60_000)
    one, other = (model.predict(mnist_test.images) for model in two_models)
    first, *_ = differ = np.flatnonzero(one != other)
    errors = [100 * np.mean(answers != mnist_test.labels) for answers in (one, other)]
    assert page.chart.chart.series[0].y == pytest.approx(errors)
    assert f"of {len(differ)})" in page.images.chart.title
    assert (
        page.images.chart.tiles[0].caption
        == f"{mnist_test.labels[first]}: {one[first]} | {other[first]}"
    )


def test_a_slow_page_fills_in_and_keeps_its_results(window, qtbot, page_of, two_models):
    counts, session = set(), window.session
    session.turn_to("Robustness", "Evaluate")
    plot = window.current_view.page.plots["noise"]
    window.workspace.changed.connect(lambda: plot.chart and counts.add(len(plot.chart.series)))
    qtbot.waitUntil(lambda: 2 in counts, timeout=120_000)
    assert counts == {1, 2}
    examples = window.current_view.page.examples["noise"].chart.tiles
    assert np.diff([tile.ink[:3].std() for tile in examples]).min() > 0

    page_of("Evaluate", "Errors")
    session.set_step(3)
    session.set_step(24)
    session.turn_to("Robustness")
    window.refresh()
    assert len(plot.chart.series) == 2


def test_a_test_set_that_has_gone_is_named(window, qtbot, page_of):
    window.session.update(test_data=DataChoice("gone.csv", "test"))
    page = page_of("Evaluate", "Errors")
    qtbot.waitUntil(lambda: "gone.csv: no such file" in page.curve.hint.text(), timeout=60_000)


def test_a_model_of_other_classes_does_not_spoil_the_comparison(
    window, qtbot, page_of, two_models, home
):
    signs = digitpad.make_model("svd").fit(*shapes.many(3, each=2))
    signs.save(home / "signs.npz")
    window.session.add(signs, str(home / "signs.npz"))
    window.session.choose("svd")
    page = page_of("Evaluate", "Compare")
    qtbot.waitUntil(lambda: page.images.chart is not None, timeout=60_000)
    assert page.chart.chart.ticks == ["Pixel subspaces (svd)", "Shape regression (ridge)"]
