import gzip
import multiprocessing
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication, QMenu, QMessageBox

import digitpad
from digitpad.base.assets import asset
from digitpad.data.choice import DataChoice
from digitpad.gui import startup
from digitpad.gui.dialogs.study_dialog import StudyDialog
from digitpad.gui.faults import report_faults
from digitpad.gui.kit import theme
from digitpad.models.library import Library
from digitpad.state.canvas_ink import Ink
from digitpad.state.shown import VIEWS
from digitpad.state.storage import encode
from tests.support import shapes
from tests.support.pen import DIGITS, draw

FIXTURES = Path(__file__).parents[1] / "fixtures"
linux = pytest.mark.skipif(sys.platform != "linux", reason="about X11")

PASTE = "from PySide6.QtGui import QGuiApplication as A; A([]); print(A.clipboard().text())"


def start_training(window, settle, data, method, classes=""):
    window.workspace.actions["train"].trigger()
    dialog = QApplication.activeModalWidget()
    dialog.picker.use(data)
    dialog.method.setCurrentIndex(dialog.method.findData(method))
    dialog.selection.classes.setText(classes)
    settle(window)
    labels = dialog.picker.preview.chart.row_labels
    dialog.go.click()
    return labels


def test_training_twice_gives_two_models_and_the_dialog_remembers(
    window, settle, act, choose, tmp_path
):
    assert start_training(window, settle, "mfeat-train", "svd")[3] == "100 labelled 3"
    draw(window.current_view.canvas, DIGITS[2])
    settle(window)
    assert (window.session.model.record.count, window.current_view.answer.answer) == (1000, "2")
    choose(tmp_path / "mine")
    act("save_model")
    start_training(window, settle, "mfeat-train", "svd", "2, 7")
    choose(tmp_path / "mine.npz")
    act("open_model")
    counts = [
        one.model.record.count
        for one in window.session.models.values()
        if one.model.method == "svd"
    ]
    assert counts[0] > 60_000 and counts[1:] == [1000, 200, 1000]
    assert [one.name for one in Library().models()] == [
        "mfeat-train",
        "only 2, 7, mfeat-train",
    ]
    act("train")
    dialog = QApplication.activeModalWidget()
    chosen = (
        dialog.method.currentData(),
        dialog.picker.chosen.source,
        dialog.selection.classes.text(),
    )
    assert chosen == ("svd", "mfeat-train", "2, 7")


def test_the_library_renames_deletes_and_undoes(window, settle, act, home):
    (home / "trained").mkdir()
    shutil.copy(FIXTURES / "svd-v1.npz", home / "trained" / "svd.npz")
    act("library")
    QApplication.activeModalWidget().buttons["Open"].click()
    act("library")
    dialog, card = QApplication.activeModalWidget(), list(window.card_row.cards.values())[-1]
    assert card.title == "my svd"
    dialog.name.setText("from last year")
    dialog.buttons["Rename"].click()
    settle(window)
    assert card.title == "from last year"
    dialog.buttons["Delete"].click()
    settle(window)
    assert (dialog.list.count(), len(window.card_row.cards)) == (0, 5)
    dialog.buttons["Undo delete"].click()
    assert [one.name for one in Library().models()] == ["from last year"]


@pytest.mark.parametrize("count", [3, 1000])
def test_any_classes_work_on_every_page(window, settle, qtbot, tmp_path, count):
    images, labels = shapes.many(count, each=3)
    np.savez(data := tmp_path / "shapes.npz", images=images, labels=labels)
    digitpad.make_model("gradient-svd").fit(images, labels).save(tmp_path / "mine.npz")
    window.files.open(tmp_path / "mine.npz")
    settle(window)
    window.session.update(test_data=DataChoice(str(data), "test"))
    window.session.sketch.load(Ink.of_image(images[-1]))
    settle(window)
    view = window.current_view
    assert view.answer.answer == labels[-1] == view.scores.chart.names[view.scores.chart.winner]
    assert view.browser.images.chart.title.endswith(labels[-1]) and not view.teach.isVisible()
    for title in ("Draw", "Atlas"):
        for _ in range(6):
            window.go_to(title).turn_page()
            settle(window)
            window.grab()
    page = window.go_to("Evaluate").page
    qtbot.waitUntil(lambda: page.confusion.chart is not None, timeout=120_000)
    assert (
        len(page.confusion.chart.names) == min(count, 20)
        and len(page.table.chart.rows) == count + 2
    )


def test_a_model_saved_from_python_gets_its_accuracy_measured(window, settle, tmp_path, mnist_test):
    train = digitpad.load_dataset("mnist-train").first(20)
    model = digitpad.make_model("svd", k=5).fit(train.images, train.labels)
    model.save(tmp_path / "small.npz")
    window.files.open(tmp_path / "small.npz")
    settle(window)
    assert (
        f"{model.score(mnist_test.images, mnist_test.labels):.2%}"
        in window.control_bar.accuracy.text()
    )


@pytest.mark.parametrize("action", ["cancel", "quit"])
def test_training_stops_and_changes_nothing(window, settle, qtbot, messages, action):
    before = window.session.model
    start_training(window, settle, "mnist-train", "kernel-svm")
    qtbot.waitUntil(lambda: bool(multiprocessing.active_children()))
    window.workspace.actions[action].trigger()
    if action == "quit":
        assert window.isVisible() and "Training kernel-svm is not finished" in messages(window)[0]
        window.findChild(QMessageBox).button(QMessageBox.StandardButton.Yes).click()
        assert not window.isVisible()
    qtbot.waitUntil(lambda: not multiprocessing.active_children())
    assert window.session.model is before and not Library().models()


def test_mfeat_as_downloaded_is_studied_from_the_dialog(window, settle, choose, tmp_path):
    (path := tmp_path / "mfeat-pix.txt").write_bytes(
        gzip.decompress(asset("mfeat", "mfeat-pix.txt.gz").read_bytes())
    )
    dialog = StudyDialog(window.workspace, "subspace")
    dialog.train.use(path)
    settle(window)
    assert (
        "“Labels" in dialog.train.preview.hint.text()
        and "--" not in dialog.train.preview.hint.text()
    )
    dialog.train.labels.setCurrentText("0 to 9 in order")
    dialog.train.labels.activated.emit(0)
    dialog.selection.classes.setText("4, 9")
    dialog.ks.setText("1-3")
    choose(tmp_path)
    settle(window)
    dialog.go.click()
    settle(window)
    assert "on 200 images of mfeat-pix.txt and tested on 200" in (
        tmp_path / "subspace.html"
    ).read_text("utf-8")
    rows = (tmp_path / "subspace-accuracy.csv").read_text("utf-8-sig").split()
    assert rows[0] == "k,4,9,total" and len(rows) == 4


def test_a_study_from_the_menu_asks_before_overwriting(window, settle, choose, messages, tmp_path):
    (choose(tmp_path) / "ridge.html").write_text("mine")
    dialog = StudyDialog(window.workspace, "ridge")
    settle(window)
    dialog.go.click()
    assert "Replace" in messages(window)[0] and (tmp_path / "ridge.html").read_text() == "mine"
    dialog.findChild(QMessageBox).button(QMessageBox.StandardButton.Yes).click()
    settle(window)
    assert "Cross-validation" in (tmp_path / "ridge.html").read_text("utf-8")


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


def test_the_window_reopens_as_it_was_closed(open_window, settle):
    first = open_window()
    draw(first.current_view.canvas, DIGITS[6])
    for action in (
        "svd",
        "lower",
        "wider",
        "log",
        "dark",
        "pinned 4",
        "Atlas",
        "next",
        "experiment",
    ):
        first.workspace.actions[action].trigger()
        settle(first)
    first.experiment_bar.textbook["ridge"].click()
    settle(first)
    first.close()
    second = open_window()
    assert encode(second.session.state) == encode(first.session.state)
    assert second.current_view.page.image.chart.title == "u₂ of 4" and theme.colours() is theme.DARK
    assert (second.session.model.record.count, second.session.models["svd"].model.k) == (1000, 24)
    assert second.card_row.cards["svd"].answer == "6"


def test_a_message_takes_the_descriptions_place(window, act):
    assert "k is the number" in window.status.line.text()
    act("copy")
    assert window.status.line.text() == "There is no text to copy here."


@pytest.mark.parametrize(
    "content",
    [
        b"\x00\xff[[[" * 50,
        b"[General]\ntext=900\ntraining=x,y\ngeometry=zz\ntheme=1\n",
    ],
)
def test_damaged_settings_do_not_stop_the_launch(home, open_window, content):
    home.mkdir()
    (home / "settings.ini").write_bytes(content)
    (home / "window.json").write_bytes(content)
    session = open_window().session
    assert (session.state.pen, session.model.value) == (
        18,
        digitpad.load_model("gradient-svd").value,
    )
    assert (home / "window.unread.json").read_bytes() == content


def test_every_view_fits_a_projector(window, settle):
    for title in VIEWS:
        window.go_to(title)
    for action in ("experiment", "add_scene"):
        window.workspace.actions[action].trigger()
    settle(window)
    needed = window.centralWidget().minimumSizeHint()
    assert needed.width() <= 1276 and needed.height() <= window.centralWidget().height()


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
                ["mousemove", "--window", window, *(p * 280 + [50, 120]).astype(int)]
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
