import multiprocessing
import os
import shutil
import subprocess
import sys
import time

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication, QMenu, QMessageBox

import digitpad
from digitpad.gui import startup, theme
from digitpad.gui.dialogs.study_dialog import StudyDialog
from digitpad.gui.faults import report_faults
from digitpad.gui.sketch import Ink
from tests.support.pen import DIGITS, draw

linux = pytest.mark.skipif(sys.platform != "linux", reason="about X11")

PASTE = "from PySide6.QtGui import QGuiApplication as A; A([]); print(A.clipboard().text())"


def start_training(window, settle, data, method):
    window.workspace.actions["train"].trigger()
    dialog = QApplication.activeModalWidget()
    dialog.picker.use(data)
    dialog.method.setCurrentText(method)
    settle(window)
    labels = dialog.picker.preview.chart.row_labels
    dialog.go.click()
    return labels


def test_train_save_and_open_a_model(window, settle, choose, tmp_path):
    assert start_training(window, settle, "mfeat-train", "svd")[3] == "100 labelled 3"
    draw(window.current_view.canvas, DIGITS[2])
    settle(window)
    assert (window.session.model.record.count, window.current_view.answer.answer) == (1000, "2")
    choose(tmp_path / "mine")
    window.workspace.actions["save_model"].trigger()
    window.workspace.actions["shipped"].trigger()
    settle(window)
    assert window.session.model.record.count > 60_000
    window.workspace.actions["last"].trigger()
    settle(window)
    assert window.session.model.record.count == 1000
    choose(tmp_path / "mine.npz")
    window.workspace.actions["open_model"].trigger()
    settle(window)
    assert window.session.model.record.count == 1000 and "mine.npz" in window.windowTitle()


def test_a_model_saved_from_python_gets_its_accuracy_measured(window, settle, tmp_path, mnist_test):
    train = digitpad.load_dataset("mnist-train").first(20)
    model = digitpad.make_model("svd", k=5).fit(train.images, train.labels)
    model.save(tmp_path / "small.npz")
    window.files.open(tmp_path / "small.npz")
    settle(window)
    assert (
        f"{model.score(mnist_test.images, mnist_test.labels):.2%}"
        in window.method_bar.accuracy.text()
    )


@pytest.mark.parametrize("action", ["cancel", "quit"])
def test_training_stops_and_changes_nothing(window, settle, qtbot, action):
    before = window.session.model
    start_training(window, settle, "mnist-train", before.name)
    qtbot.waitUntil(lambda: bool(multiprocessing.active_children()))
    window.workspace.actions[action].trigger()
    qtbot.waitUntil(lambda: not multiprocessing.active_children())
    assert window.session.model is before


def test_a_study_from_the_menu_asks_before_overwriting(window, settle, choose, messages, tmp_path):
    (choose(tmp_path) / "ridge.html").write_text("mine")
    dialog = StudyDialog(window.workspace, "ridge")
    settle(window)
    dialog.go.click()
    assert "Replace" in messages(window)[0] and (tmp_path / "ridge.html").read_text() == "mine"
    dialog.findChild(QMessageBox).button(QMessageBox.StandardButton.Yes).click()
    settle(window)
    assert "Cross-validation" in (tmp_path / "ridge.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "start"), [("a.png", b"\x89PNG"), ("a.svg", b"<?xml"), ("a.csv", b"\xef")]
)
def test_charts_are_saved(window, settle, choose, tmp_path, name, start):
    draw(window.current_view.canvas, DIGITS[2])
    settle(window)
    view = window.current_view
    for chart in (view.scores, view.browser.spectrum, view.browser.images):
        path = choose(tmp_path / f"{id(chart)}{name}")
        chart.save.click()
        assert path.read_bytes().startswith(start) and path.stat().st_size > 150


def test_a_saved_drawing_opens_again(window, settle, choose, tmp_path):
    draw(window.current_view.canvas, DIGITS[6])
    choose(tmp_path / "six.ndjson")
    for action in ("save_drawing", "clear", "open"):
        settle(window)
        window.workspace.actions[action].trigger()
    settle(window)
    assert window.current_view.answer.answer == "6"


@pytest.mark.parametrize("name", ["bad.png", "bad.npz", "bad.ndjson"])
def test_a_bad_file_gets_a_message_and_loses_nothing(window, settle, messages, tmp_path, name):
    window.session.sketch.load(ink := Ink.of_strokes(DIGITS[5], (280, 280)))
    (tmp_path / name).write_text("<html>Not found</html>")
    window.files.open(tmp_path / name)
    settle(window)
    assert name in messages(window)[0] and window.session.sketch.ink is ink


def test_an_opened_data_set_is_offered_for_training(window, settle, tmp_path, mnist_test):
    np.save(tmp_path / "TrainDigits.npy", mnist_test.images[:200].T.reshape(784, -1))
    np.save(tmp_path / "TrainLabels.npy", mnist_test.labels[None, :200])
    window.files.open(tmp_path / "TrainDigits.npy")
    settle(window)
    assert QApplication.activeModalWidget().picker.preview.chart.title == "200 images of 28×28"


def test_an_unexpected_error_is_shown_once_and_logged(window, home, messages, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    report_faults(window)
    for _ in range(3):
        sys.excepthook(KeyError, KeyError("oops"), None)
    assert len(messages(window)) == 1 and "digitpad.log" in messages(window)[0]
    assert "KeyError: 'oops'" in (home / "digitpad.log").read_text()


def test_settings_are_remembered(open_window):
    first = open_window()
    for action in ("svd", "lower", "wider", "log", "dark"):
        first.workspace.actions[action].trigger()
    first.close()
    second = open_window().session
    assert (second.method, second.model.k, second.pen) == ("svd", first.session.model.k, 21)
    assert second.log_scale and theme.colours() is theme.DARK


@pytest.mark.parametrize(
    "content",
    [
        b"\x00\xff[[[" * 50,
        b"[General]\npen=nan\nmethod=x,y\ngeometry=zz\ntheme=1\n[value]\nkernel-svm=-7",
    ],
)
def test_damaged_settings_do_not_stop_the_launch(home, open_window, content):
    home.mkdir()
    (home / "settings.ini").write_bytes(content)
    session = open_window().session
    assert (session.pen, session.model.value) == (18, digitpad.load_model().value)


def test_every_view_fits_a_projector(window, settle):
    for title in window.titles:
        window.go_to(title)
    assert window.minimumSizeHint().width() <= 1276 and window.minimumSizeHint().height() <= 684


def test_every_action_has_its_own_mnemonic_and_shortcut(window):
    for menu in [window.menuBar(), *window.menuBar().findChildren(QMenu)]:
        letters = [a.text().split("&")[1][0].lower() for a in menu.actions() if a.text()]
        assert len(set(letters)) == len(letters), letters
    keys = [
        key.toString() for action in window.workspace.actions.values() for key in action.shortcuts()
    ]
    assert len(set(keys)) == len(keys)


@linux
def test_a_missing_library_is_named(monkeypatch):
    monkeypatch.setitem(startup.QT_LIBRARIES, "libnot-there.so.1", "libnot-there1")
    with pytest.raises(digitpad.DigitpadError, match=r"apt install libnot-there1$"):
        startup.start_qt(display=False)


def without_display():
    return {
        k: v
        for k, v in os.environ.items()
        if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    }


@linux
def test_a_missing_display_gets_a_message():
    result = subprocess.run(
        [sys.executable, "-m", "digitpad"], env=without_display(), capture_output=True
    )
    assert result.returncode == 1 and result.stderr.startswith(b"digitpad: ")


@pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool"
)
def test_the_real_window_reads_a_digit_drawn_with_xdotool(tmp_path):
    def xdotool(*words):
        return subprocess.check_output(
            ["xdotool", *map(str, words)], env=env, text=True, timeout=60
        )

    server = subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24"], stdout=subprocess.PIPE
    )
    with server:
        env = without_display() | {"DISPLAY": f":{int(server.stdout.readline())}"}
        app = subprocess.Popen([sys.executable, "-m", "digitpad"], env=env)
        try:
            window = xdotool("search", "--sync", "--onlyvisible", "--name", "^digitpad$").split()[0]
            xdotool("windowfocus", "--sync", window)
            moves = [
                ["mousemove", "--window", window, *(p * 300 + [50, 140]).astype(int)]
                for p in DIGITS[3][0]
            ]
            xdotool(
                *moves[0], "mousedown", 1, *(word for move in moves for word in move), "mouseup", 1
            )
            deadline, copied = time.monotonic() + 60, ""
            while not copied and time.monotonic() < deadline:
                xdotool("key", "ctrl+c")
                copied = subprocess.check_output(
                    [sys.executable, "-c", PASTE], env=env, text=True
                ).strip()
            assert copied == "3"
            xdotool("key", "ctrl+q")
            assert app.wait(30) == 0
        finally:
            app.kill()
            server.kill()
