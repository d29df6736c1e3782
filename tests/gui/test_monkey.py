"""Random use of the real window. MONKEY_ACTIONS=20000 makes a long run; MONKEY_SEED another."""

import os
import random
import shutil

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QDesktopServices
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QLineEdit,
    QMenu,
    QSlider,
    QSpinBox,
    QTabBar,
    QToolButton,
)

import digitpad
from digitpad.base.assets import asset
from digitpad.features.batch import Batch
from digitpad.gui.charts.chart_view import ChartView
from digitpad.gui.charts.grid import GridView
from digitpad.gui.kit.messages import complaints
from digitpad.gui.widgets.canvas import Canvas
from digitpad.ink.drawings import Drawing, write_drawings
from digitpad.models.registry import METHODS
from digitpad.reading.verdict import judge
from tests.support import shapes
from tests.support.pen import DIGITS, drag, draw

ACTIONS = int(os.environ.get("MONKEY_ACTIONS", 400))
LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def files(tmp_path, mnist_test):
    (folder := tmp_path / "files").mkdir()
    Image.fromarray(np.hstack(255 - mnist_test.images[:4])).save(folder / "number.png")
    Image.new("RGBA", (30, 9)).save(folder / "blank.png")
    write_drawings(folder / "ten.ndjson", [Drawing(s, str(d)) for d, s in DIGITS.items()])
    mfeat = digitpad.load_dataset("mfeat-train").first(8)
    few = mfeat.subset(np.isin(mfeat.labels, [4, 9]))
    for method in METHODS:
        digitpad.make_model(method).fit(few.images, few.labels).save(folder / f"{method}.npz")
    np.savez(folder / "data.npz", images=mfeat.images, labels=mfeat.labels)
    digitpad.make_model("svd").fit(*shapes.many(30, each=2)).save(folder / "signs.npz")
    shutil.copy(asset("tour.digitpad"), folder)
    (folder / "broken.png").write_bytes(b"\x89PNG")
    return sorted(folder.iterdir())


class Monkey:
    def __init__(self, window, files, rng):
        self.window, self.files, self.rng = window, files, rng

    def some(self, kind):
        top = QApplication.activeModalWidget() or self.window
        found = [one for one in top.findChildren(kind) if one.isVisible() and one.isEnabled()]
        return [self.rng.choice(found)] if found else []

    def somewhere(self, widget):
        return QPoint(self.rng.randint(-9, widget.width()), self.rng.randint(-9, widget.height()))

    def scribble(self):
        for canvas in self.some(Canvas):
            points = [QPointF(self.somewhere(canvas)) for _ in range(self.rng.randint(1, 6))]
            drag(canvas, points, self.rng.choice([LEFT, LEFT, Qt.MouseButton.RightButton]))

    def write(self):
        for canvas in self.some(Canvas):
            draw(canvas, DIGITS[self.rng.randrange(10)])

    def click(self):
        for button in self.some(QAbstractButton):
            if isinstance(button, QToolButton) and (menu := button.menu()):  # it would wait
                self.pick_from(menu)
            elif not (
                isinstance(button, QToolButton)
                and button.defaultAction()
                and button.defaultAction().menu()
            ):
                button.click()
        while isinstance(menu := QApplication.activePopupWidget(), QMenu):
            place = menu.actionGeometry(self.rng.choice(menu.actions())).center()
            QTest.mouseClick(menu, LEFT, pos=place)

    def pick_from(self, menu):
        menu.aboutToShow.emit()
        if actions := menu.actions():
            self.rng.choice(actions).trigger()

    def point(self):
        for chart in self.some(ChartView):
            target = chart.body.viewport() if hasattr(chart.body, "viewport") else chart.body
            QTest.mouseMove(target, self.somewhere(target))
            if chart.legend.isVisible():
                chart.legend.linkActivated.emit(str(self.rng.randrange(2)))

    def type(self):
        for field in self.some(QLineEdit):
            field.clear()
            QTest.keyClicks(field, self.rng.choice(["3, 8", "<b>&", "1-4", "7", " "]))
            field.editingFinished.emit()
            field.returnPressed.emit()
            QTest.keyClick(field, Qt.Key.Key_Tab)
        for one in self.some(QAbstractItemView):
            model = one.model()
            one.setCurrentIndex(model.index(self.rng.randrange(-1, model.rowCount()), 0))

    def collect(self):
        """Enough in a row that collections get models."""
        if not QApplication.activeModalWidget():
            actions = self.window.workspace.actions
            self.window.go_to("My digits")
            if self.rng.random() < 0.2:
                actions["add_collection"].trigger()
            for _ in range(3):
                self.write()
                QApplication.processEvents()
                actions["keep"].trigger()
                actions[self.rng.choice(["skip", "skip", "keep"])].trigger()

    def poke(self):
        for grid in self.some(GridView):
            QTest.mouseClick(grid, LEFT, pos=self.somewhere(grid))

    def slide(self):
        for one in self.some(self.rng.choice([QSlider, QSlider, QSpinBox])):
            one.setValue(self.rng.randint(one.minimum(), min(one.maximum(), 500)))

    def switch(self):
        for one in self.some(QTabBar) + self.some(QComboBox):
            if one.count():
                one.setCurrentIndex(place := self.rng.randrange(one.count()))
                if isinstance(one, QComboBox):
                    one.activated.emit(place)
                    one.textActivated.emit(one.currentText())

    def menu(self):
        if dialog := QApplication.activeModalWidget():
            self.rng.choice([dialog.close, dialog.accept])()
        else:
            self.rng.choice(
                [a for n, a in self.window.workspace.actions.items() if n != "quit"]
            ).trigger()

    def open(self):
        with complaints(self.window):
            self.window.files.open(self.rng.choice(self.files))

    def resize(self):
        self.window.resize(self.rng.randint(600, 1700), self.rng.randint(400, 1000))

    def act(self):
        moves = {self.scribble: 4, self.write: 3, self.click: 5, self.poke: 2, self.slide: 3}
        moves |= {self.switch: 3, self.menu: 6, self.open: 1, self.resize: 0.3}
        moves |= {self.point: 2, self.type: 1, self.collect: 0.6}
        self.rng.choices(list(moves), list(moves.values()))[0]()


def check_nothing_is_stale(window):
    session, view, model = window.session, window.current_view, window.session.model
    state, personal = session.state, session.personal
    assert [name for name, card in window.card_row.cards.items() if card.isChecked()] == [
        session.card.id
    ]
    if not model:
        return
    assert window.control_bar.setting.text() == model.control.describe(model.value)
    if state.view == "Draw" and not state.drawing.blank:
        if session.opened.stage == "scores":  # teaching needs the confidence, which comes next
            personal = None
        (fresh,) = judge(model, Batch(state.drawing.fitted(state.pen)[None]), personal)
        bars = view.scores.chart
        assert len(bars.names) == min(len(fresh.names), 12)
        expected = [fresh.scores[fresh.names.index(name)] for name in bars.names]
        assert bars.values == pytest.approx(expected, abs=1e-3)
        assert view.answer.answer in ("?", fresh.label)
    if state.view == "Numbers" and view.transcript and "numbers" not in window.workspace.tasks.jobs:
        source = state.page.photo.picture if state.page.photo else state.page.strokes
        options = {"turn": state.page_setup.turn, "region": state.page_setup.region}
        fresh = digitpad.read(source, model, my_digits=personal or False, **options)
        assert view.transcript.reading.text == fresh.text


def test_random_use_raises_nothing_and_shows_nothing_stale(
    open_window, files, choose, tmp_path, monkeypatch
):
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: True)
    rng, window = random.Random(int(os.environ.get("MONKEY_SEED", 0))), open_window()
    for _ in range(ACTIONS):
        choose(rng.choice([*files, "", tmp_path / "new", tmp_path / "no" / "folder"]))
        Monkey(window, files, rng).act()
        QTest.qWait(rng.choice([1, 1, 1, 10, 40]))
        while any(t.isActive() and not t.interval() for t in window.workspace.findChildren(QTimer)):
            QApplication.processEvents()
        check_nothing_is_stale(window)
        if rng.random() < 0.004:
            while dialog := QApplication.activeModalWidget():
                dialog.close()
            window.quit_anyway()
            window = open_window()
