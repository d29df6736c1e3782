from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

import digitpad
from digitpad import DigitpadError
from digitpad.data.my_digits import MyDigits
from digitpad.data.store import Store
from digitpad.gui.dialogs.sheet_dialog import SheetDialog
from digitpad.gui.views.evaluate_compare import ComparePage
from digitpad.gui.widgets.example_list import AT_ONCE
from digitpad.ink.drawings import Drawing, write_drawings
from digitpad.models.registry import METHODS
from digitpad.state import collecting, presenting
from digitpad.state.lesson_file import read_lesson
from tests.support import shapes
from tests.support.pen import DIGITS, draw
from tests.support.photos import SCENES, photograph


@pytest.fixture
def view(window, settle):
    view = window.go_to("My digits")
    settle(window)
    return view


@pytest.fixture
def tested(window, view, qtbot, settle):
    """Wait for the collection's model and its self-test."""

    def wait():
        settle(window)
        qtbot.waitUntil(lambda: bool(window.session.opened.self_test), timeout=60_000)
        settle(window)

    return wait


@pytest.fixture
def signs(window, view, tmp_path, tested):
    """A dropped file of three classes, in which the last triangle is labelled as a square."""
    drawings = [Drawing(*one) for one in shapes.three(4)]
    drawings[9] = replace(drawings[9], word=drawings[1].word)
    write_drawings(path := tmp_path / "signs.ndjson", drawings)
    drop(window, path)
    tested()


def drop(window, *paths):
    (mime := QMimeData()).setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    button, keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, mime, button, keys))


def counts(window):
    return {label: len(own) for label, own in collecting.classes_of(window.session).items()}


def on_the_canvas(strokes):
    return [stroke / 130 + 0.12 for stroke in strokes]


def pick(box, value):
    box.setCurrentIndex(place := box.findData(value))
    box.activated.emit(place)


def test_three_invented_symbols_with_no_file_and_no_dialog(window, view, act, tested, messages):
    act("add_collection")
    for strokes, _ in shapes.three(2):
        draw(view.practice.canvas, on_the_canvas(strokes))
        act("keep", "skip")
    tested()
    assert counts(window) == {"A": 2, "B": 2, "C": 2} and not messages(window)
    assert window.session.card.name == "My symbols" and window.session.model.record.count == 6
    assert view.test.score.text() == "100% right, leave-one-out (6 of 6)"
    assert view.test.confusion.chart.values.tolist() == [[2, 0, 0], [0, 2, 0], [0, 0, 2]]
    assert view.images.chart.title == "Singular images of A"
    assert "residual" in view.scores.chart.title
    draw(view.practice.canvas, DIGITS[8])
    act()
    assert view.answer.text() == "Your drawing is like none of the classes"


def test_keeping_at_the_pens_lift_and_undoing_it(window, view, act):
    act("add_collection", "at_lift")
    draw(view.practice.canvas, DIGITS[2])
    act()
    assert counts(window)["A"] == 1 and window.session.state.practice.blank
    act("undo")
    assert counts(window)["A"] == 0 and not window.session.state.practice.blank


def test_practise_relabel_delete_undo_export_import(window, view, act, choose, tmp_path):
    def stored_after(*actions):
        act(*actions)
        return [entry.digit for entry in window.session.store.entries()]

    def select_the_example_of(digit):
        view.classes.tree.setCurrentItem(view.classes.tree.topLevelItem(digit))
        act()
        view.examples.list.selectAll()
        act()

    for digit in range(3):
        assert view.practice.prompt.text().endswith(str(digit))
        draw(view.practice.canvas, DIGITS[digit])
        assert stored_after("keep") == list(range(digit + 1))
    assert stored_after("undo") == [0, 1] and view.practice.prompt.text() == "Write a 2"
    assert stored_after("keep") == [0, 1, 2] and window.session.card.is_shipped
    select_the_example_of(1)
    pick(view.examples.labels, "7")
    choose(tmp_path / "mine.ndjson")
    assert stored_after("export") == [0, 7, 2]
    select_the_example_of(7)
    assert stored_after("delete") == [0, 2]
    assert stored_after("undo") == [0, 7, 2]
    assert stored_after("undo") == [0, 1, 2]
    assert stored_after("import") == [0, 1, 2, 7]


def test_a_slip_is_pointed_out_and_can_be_put_right(window, view, signs, act, tested, click_cell):
    triangle, square, _ = shapes.OUTLINES
    assert collecting.current(window.session).name == "signs"
    click_cell(view.test.suspects, 0)
    act()
    assert [(entry.id, entry.label) for entry in view.examples.selection()] == [(10, square)]
    pick(view.examples.labels, triangle)
    tested()
    assert view.test.score.text().startswith("100%") and not view.test.read_as
    window.session.update(practised=square)
    draw(view.practice.canvas, on_the_canvas(shapes.three(1, seed=4)[0][0]))
    act("keep")
    assert f"surely reads as {triangle}" in view.practice.objection.text()


@pytest.mark.parametrize("copies", [1, 60])
def test_slips_among_imported_and_moved_digits_are_counted(window, view, act, tmp_path, copies):
    drawings = [
        Drawing([100 * stroke + shift for stroke in map(np.array, DIGITS[digit])], word)
        for shift in range(copies)
        for digit, word in [(7, "7"), (7, "1"), (0, "4"), (2, "2")]
    ]
    write_drawings(path := tmp_path / "digits.ndjson", drawings)
    drop(window, path)
    act()
    warning = view.practice.objection
    imported = f"{2 * copies} of these {4 * copies} examples surely read as another digit."
    assert warning.isVisible() and warning.text().startswith(imported)
    for old, new, is_slip in [("2", "5", True), ("4", "0", False)]:
        window.session.update(practised=old)
        act()
        view.examples.select(collecting.classes_of(window.session)[old][-1].entry)
        pick(view.examples.labels, new)
        act()
        assert warning.isVisible() == is_slip
        assert warning.text().startswith("This example surely reads as another") == is_slip
        act("undo")
        assert warning.text().startswith(imported)
    act("undo")
    assert not warning.isVisible()


def test_a_collection_with_the_same_names_is_compared_only_on_a_chosen_test_set(
    window, view, signs, act, tested, tmp_path, page_of, qtbot
):
    first = window.session.opened
    act("add_collection")
    write_drawings(path := tmp_path / "more.ndjson", [Drawing(*one) for one in shapes.three(2)])
    drop(window, path)
    tested()
    second, page = window.session.opened, ComparePage(window.workspace)
    assert first.card.id != second.card.id and page.subjects() == [second]
    shown = page_of("Evaluate", "Compare")
    note = f"Other collections join once you choose a test set: {first.model.name}."
    qtbot.waitUntil(lambda: note in shown.note.text(), timeout=60_000)
    assert shown.note.text().count(first.model.name + ".") == 1
    window.session.update(test_data=second.test_data)
    assert [one.card.id for one in page.subjects()] == [first.card.id, second.card.id]


def test_classes_are_added_renamed_merged_and_deleted_with_undo(window, view, signs, act):
    triangle, square, zigzag = shapes.OUTLINES
    seen = [counts(window)]
    act("add_class")
    seen.append(counts(window))
    window.session.update(practised=zigzag)
    act("rename_class")
    editor = view.classes.tree.findChild(QLineEdit)
    QTest.keyClicks(editor, "Saw & <b>")  # its letters are shortcuts too
    QTest.keyClick(editor, Qt.Key.Key_Return)
    act()
    assert counts(window) == {triangle: 3, square: 5, "Saw & <b>": 4, "A": 0}
    assert window.session.model.record.names == [triangle, square, "Saw & <b>"]  # colours go by it
    seen.append(counts(window))
    (merges := window.workspace.actions["merge_class"].menu()).aboutToShow.emit()
    merges.actions()[0].trigger()
    assert counts(window) == {triangle: 7, square: 5, "A": 0}
    seen.append(counts(window))
    act("delete_class")
    assert counts(window) == {square: 5, "A": 0} and not view.scores.chart
    for before in reversed(seen):
        act("undo")
        assert counts(window) == before
    assert window.session.model.record.count == 12


def test_a_collection_is_renamed_and_deleted_with_its_card(window, view, signs, act):
    def own_cards():
        return [card.name for card in window.session.state.cards if not card.is_shipped]

    act("rename_collection")
    view.classes.title.setText("Runes/2")
    QTest.keyClick(view.classes.title, Qt.Key.Key_Return)
    act()
    assert own_cards() == ["Runes/2"] and len(digitpad.load_dataset("Runes/2")) == 12
    act("delete_collection")
    assert own_cards() == []
    act("undo", "undo")
    assert own_cards() == ["signs"] and window.session.model.record.count == 12


@pytest.mark.parametrize("method", METHODS)
def test_every_method_works_in_every_view(window, view, signs, act, page_of, qtbot, method):
    pick(view.test.methods, method)
    draw(window.go_to("Draw").canvas, on_the_canvas(shapes.three(1, seed=4)[2][0]))
    act()
    assert (window.session.model.method, window.current_view.text()) == (method, "=зигзаг")
    assert all(chart.chart for chart in page_of("Atlas", "Singular images").charts)
    page = page_of("Evaluate", "Errors")
    qtbot.waitUntil(lambda: page.confusion.chart is not None, timeout=60_000)
    assert "leave-one-out" in page.warning.text()
    assert page.confusion.chart.values.sum() == 12 > page.confusion.chart.values.trace()


def test_the_collection_and_its_card_return_with_the_window(window, signs, open_window):
    window.quit_anyway()
    session = open_window().session
    assert (collecting.current(session).name, session.model.record.count) == ("signs", 12)


def test_a_lesson_carries_the_collections_model(window, signs, tmp_path, monkeypatch, open_window):
    window.go_to("Draw")
    window.add_scene()
    presenting.save(window.session, path := tmp_path / "signs.digitpad")
    assert str(tmp_path).encode() not in path.read_bytes()
    monkeypatch.setenv("DIGITPAD_HOME", str(tmp_path / "student"))
    (scene,) = read_lesson(path)
    card = next(card for card in scene.state.cards if card.id == scene.state.chosen)
    assert not card.recipe and digitpad.load_model(card.file).record.count == 12


def test_a_sheet_is_imported_after_its_preview(window, view, act, tmp_path):
    scene = replace(SCENES["shadow"], size=(1000, 900))
    photograph(shapes.sheet(each=3), scene).save(sheet := tmp_path / "sheet.jpg")
    photograph(shapes.three(1)[0][0]).save(single := tmp_path / "one.png")
    act("add_collection")
    drop(window, sheet)
    act()
    dialog = window.findChild(SheetDialog)
    assert [name.text() for name in dialog.names] == ["A", "B", "C", "Class"]
    assert not any(counts(window).values())
    dialog.names[1].clear()
    dialog.names[3].setText("equals")
    dialog.symbols[0][0].click()
    dialog.accept()
    drop(window, single)
    act()
    assert counts(window) == {"A": 3, "B": 0, "C": 3, "equals": 3}
    act("undo", "undo")
    assert counts(window) == {"A": 0, "B": 0, "C": 0}


def test_a_sheets_rows_are_named_by_their_look(window, view, act, tested, tmp_path):
    triangle, square, zigzag = shapes.OUTLINES
    some = [Drawing(*one) for one in shapes.three(4)[::-1] if one[1] != square]
    write_drawings(path := tmp_path / "two.ndjson", some)
    act("add_collection")
    drop(window, path)
    tested()
    assert counts(window) == {zigzag: 4, triangle: 4}  # and no A, B and C
    act("add_class")
    scene = replace(SCENES["scan"], size=(1000, 900))
    photograph(shapes.sheet(each=3), scene).save(sheet := tmp_path / "sheet.jpg")
    drop(window, sheet)
    act()
    dialog = window.findChild(SheetDialog)
    assert [name.text() for name in dialog.names] == [triangle, "A", zigzag, "Class"]
    dialog.reject()
    act("undo", "undo")
    assert counts(window) == {"A": 0, "B": 0, "C": 0}


def test_an_example_that_cannot_be_stored_stays_on_the_canvas(
    window, view, act, monkeypatch, messages
):
    def refuse(store, edit):
        raise DigitpadError("the disk is full")

    act("at_lift")
    monkeypatch.setattr(Store, "apply", refuse)
    draw(view.practice.canvas, DIGITS[0])
    assert messages(window) == ["the disk is full"] and not window.session.state.practice.blank


def test_a_large_class_is_listed_as_far_as_it_is_scrolled(open_window, settle):
    digits = MyDigits()
    digits.store.apply(digits.adding([Drawing(DIGITS[0], "0")] * (3 * AT_ONCE)))
    examples = (window := open_window()).go_to("My digits").examples
    settle(window)
    assert examples.model.rowCount() == AT_ONCE
    examples.list.scrollToBottom()
    settle(window)
    assert examples.model.rowCount() > AT_ONCE


def test_training_size_holds_back_a_third_of_a_collection(signs, page_of, qtbot):
    page = page_of("Evaluate", "Training size")
    qtbot.waitUntil(lambda: page.chart.chart is not None, timeout=60_000)
    assert page.chart.chart.series[0].x.tolist() == [1, 2, 3] and not page.warning.text()
