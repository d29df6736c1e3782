import threading

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QMessageBox
from threadpoolctl import threadpool_limits

from digitpad.gui.window import MainWindow


@pytest.fixture
def settle(qtbot):
    """Wait until a window has no work left and shows its latest state."""

    def wait(window):
        for _ in range(3):
            qtbot.wait(1)
            qtbot.waitUntil(lambda: not window.workspace.tasks.jobs, timeout=120_000)
        qtbot.wait(1)

    return wait


@pytest.fixture
def open_window(qtbot, settle):
    threads, windows = set(threading.enumerate()), []

    def opened():
        windows.append(window := MainWindow())
        window.session.rng = np.random.default_rng(0)
        window.resize(1276, 684)
        window.show()
        window.activateWindow()
        settle(window)
        return window

    with threadpool_limits(1):  # as at launch
        yield opened
    for window in windows:
        window.quit_anyway()
        window.deleteLater()
    qtbot.wait(1)
    assert set(threading.enumerate()) <= threads, "a thread outlived its window"


@pytest.fixture
def window(open_window):
    return open_window()


@pytest.fixture
def choose(monkeypatch):
    """Make every file dialog answer with a path."""

    def answer(path):
        for name in ("getOpenFileName", "getSaveFileName"):
            monkeypatch.setattr(QFileDialog, name, lambda *_: (str(path), ""))
        monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(path))
        return path

    return answer


@pytest.fixture
def messages():
    return lambda window: [b.text() for b in window.findChildren(QMessageBox) if b.isVisible()]


@pytest.fixture
def act(window, settle):
    """Trigger some of the menus' actions, one after the other."""

    def trigger(*names):
        for name in names:
            settle(window)
            window.workspace.actions[name].trigger()
        settle(window)

    return trigger


@pytest.fixture
def click_cell():
    def click(chart, index):
        chart.body.repaint()
        place = chart.body.cells[index].center().toPoint()
        QTest.mouseClick(chart.body, Qt.MouseButton.LeftButton, pos=place)

    return click


@pytest.fixture
def page_of(window, settle):
    """Turn to a page of a view, and return it."""

    def turn(view, title):
        window.session.turn_to(title, view)
        settle(window)
        return window.current_view.page

    return turn
