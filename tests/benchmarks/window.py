"""The window's speed: python -m tests.benchmarks.window latency|retraining|endurance

Run it on a desktop or under xvfb-run.
"""

import itertools
import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from threadpoolctl import threadpool_limits

from digitpad.base.folders import data_folder
from digitpad.data.choice import DataChoice
from digitpad.gui.startup import start_qt
from digitpad.gui.window import MainWindow
from digitpad.ink.strokes import densify
from digitpad.lab.training import TEXTBOOK, Recipe
from digitpad.models.registry import METHODS, shipped_path
from digitpad.state import cards
from digitpad.state.opened import training_set
from digitpad.state.shown import VIEWS
from tests.benchmarks.timing import duration, p95, race, row
from tests.support.pen import DIGITS, on_canvas

LEFT = Qt.MouseButton.LeftButton
# Each launch leaves as soon as its first paint is over, and imports in the order that it would.
LEAVE_WHEN_PAINTED = """
import os
def leave_after_paint(kind):
    from PySide6.QtCore import QTimer
    paint, leave = kind.paintEvent, lambda: os._exit(0)
    kind.paintEvent = lambda self, event: (paint(self, event), QTimer.singleShot(0, leave))
"""
OUR_LAUNCH = """
from digitpad.cli.main import main
from digitpad.gui import application, startup
def start_qt(display):
    app = startup.start_qt(display)
    from digitpad.gui.widgets.canvas import Canvas
    leave_after_paint(Canvas)
    return app
application.start_qt = start_qt
main([])
"""
BARE_LAUNCH = """
import pyqtgraph as pg
leave_after_paint(pg.PlotWidget)
app, plot = pg.mkQApp(), pg.PlotWidget()
plot.plot([1, 3, 2])
plot.show()
app.exec()
"""


def repainted(change):
    """Seconds from a change until everything that it touched is painted."""
    start = time.perf_counter()
    change()
    for _ in range(3):  # the change, the refresh, the paint
        APP.processEvents()
    return time.perf_counter() - start


def settle(window):
    APP.processEvents()
    while window.workspace.tasks.jobs:
        APP.processEvents()
        time.sleep(0.002)
    QTest.qWait(50)


def opened():
    (data_folder() / "window.json").unlink(missing_ok=True)
    window = MainWindow()
    window.resize(1276, 684)
    window.show()
    settle(window)
    return window


def bare_repaints():
    import pyqtgraph as pg

    rng, bare = np.random.default_rng(0), pg.GraphicsLayoutWidget(size=(1276, 684))
    plot, bars = (
        bare.addPlot(colspan=10),
        pg.BarGraphItem(x=range(10), height=np.ones(10), width=0.7),
    )
    plot.addItem(bars)
    plot.setRange(xRange=(-1, 10), yRange=(0, 1))
    images = [pg.ImageItem(np.zeros((28, 28)), levels=(0, 1)) for _ in range(10)]
    for place, image in enumerate(images):
        bare.addViewBox(1, place).addItem(image)
    bare.show()
    QTest.qWait(300)

    def change():
        bars.setOpts(height=rng.random(10))
        for image in images:
            image.setImage(rng.random((28, 28), np.float32), autoLevels=False)

    seconds = [repainted(change) for _ in range(500)]
    bare.close()
    return seconds


def pen_moves(window, strokes):
    canvas, seconds = window.current_view.canvas, []
    for stroke in strokes:
        points = [point.toPoint() for point in on_canvas(canvas, densify(stroke, 0.025))]
        QTest.mousePress(canvas, LEFT, pos=points[0])
        seconds += [repainted(partial(QTest.mouseMove, canvas, point)) for point in points[1:]]
        QTest.mouseRelease(canvas, LEFT, pos=points[-1])
        QTest.qWait(100)  # a hand takes this long to come down again
    return seconds


def ten_digits(window, switching=False):
    seconds = []
    for strokes in DIGITS.values():
        if switching:
            window.session.choose_next()
            settle(window)
        seconds += pen_moves(window, strokes)
        window.session.sketch.clear()
    return seconds


def controls(window, bare, note=""):
    """The rows for the pen, k and switching, over every open model in turn."""
    pen = p95(ten_digits(window, switching=True))
    pen_moves(window, DIGITS[3])
    moves, switches = [], []
    for card in itertools.islice(itertools.cycle(window.card_row.cards.values()), 100):
        switches.append(repainted(card.click))
        slider, step = window.control_bar.slider, window.session.step
        for other in (max(step - 1, 1), max(step - 2, 0), step):
            moves.append(repainted(partial(slider.setValue, other)))
    window.session.sketch.clear()
    for work, ours in (("pen move", pen), ("moving k", p95(moves)), ("switching", p95(switches))):
        row(f"{work} to repaint{note}, 95th percentile", ours, bare, as_multiple=True)


def with_ten_models():
    """Each shipped model, and a second of each as if from the user's own file."""
    window = opened()
    for method in METHODS:
        window.workspace.loader.open_file(shipped_path(method))
    settle(window)
    assert len(window.session.models) == 10
    return window


def latency():
    bare, window = p95(bare_repaints()), with_ten_models()
    controls(window, bare, " with ten models open")
    window.quit_anyway()

    window = opened()
    controls(window, bare)
    session, usual = window.session, p95(ten_digits(window))

    scribble = np.random.default_rng(0).random((40, 6, 2))
    long = pen_moves(window, scribble)
    row(
        f"pen move after {len(long) - 500:,} moves, against usual",
        p95(long[-500:]),
        usual,
        as_multiple=True,
    )
    session.sketch.clear()

    work = Recipe("kernel-svm", DataChoice("handwriting")).train
    window.workspace.tasks.run("train", work, print, label="Training", isolated=True)
    busy = []
    while "train" in window.workspace.tasks.jobs and len(busy) < 1500:
        busy += ten_digits(window)
    row("pen move while a model trains, against usual", p95(busy), usual, as_multiple=True)
    window.quit_anyway()
    (data_folder() / "window.json").unlink()

    launches = (
        partial(subprocess.run, [sys.executable, "-c", LEAVE_WHEN_PAINTED + script], check=True)
        for script in (OUR_LAUNCH, BARE_LAUNCH)
    )
    (ours, _), (peer, _) = race(*launches, rounds=9)
    row("launch to a canvas that takes ink", ours, peer, as_multiple=True)


def retraining():
    """From a click in the experiment to the repainted window, with a 3 on the canvas."""
    window, recipe = opened(), TEXTBOOK["subspace"]
    session, data = window.session, training_set(recipe.data).first(400)
    matrices = [data.images[rows].reshape(400, -1).T / 255 for rows in data.class_rows]
    pen_moves(window, DIGITS[3])
    session.update(experimenting=True)
    seconds = {"scores": [], "confidence": [], "complete": [], True: [], False: []}
    for turn in range(10):
        settle(window)
        time.sleep(0.3)
        varied, start = (
            recipe.with_settings(straighten=turn % 2 == 1, seed=turn),
            time.perf_counter(),
        )
        cards.try_recipe(session, varied, 15)
        for stage in ("scores", "confidence", "complete"):
            while not ((one := session.opened) and (one.card.recipe, one.stage) == (varied, stage)):
                APP.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
            repainted(lambda: None)
            seconds[stage].append(time.perf_counter() - start)
        settle(window)
        with threadpool_limits(os.cpu_count()):
            for full in (True, False):
                start = time.perf_counter()
                [np.linalg.svd(a, full_matrices=full) for a in matrices]
                seconds[full].append(time.perf_counter() - start)
    scores, confidence, complete, full, thin = map(np.median, seconds.values())
    row("retrain `svd` on 400 per digit and repaint", scores, full)
    row("the same, against the thin SVD", scores, thin)
    row("until its confidence is there too", confidence, full)
    row("until it answers every k to 400, with the accuracy", complete, full)
    window.close()


def megabytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def endurance():
    """Opening each view, an idle window, and an hour of drawing. Linux only, for its /proc."""
    window = opened()
    for title in VIEWS[:0:-1]:
        print(f"opening {title}: {duration(repainted(partial(window.go_to, title)))}")
        QTest.qWait(300)
        settle(window)
    window.go_to("Draw")
    pen_moves(window, DIGITS[7])
    settle(window)

    cpu = time.process_time()
    QTimer.singleShot(5000, APP.exit)
    APP.exec()
    print(f"idle for 5 s: {duration(time.process_time() - cpu)} of CPU")

    # An hour with the pen down half the time, at 60 moves a second.
    methods, moves = itertools.cycle(window.card_row.cards), 0
    for quarter in range(1, 5):
        while moves < quarter * 27_000:
            window.session.choose(next(methods))
            moves += len(ten_digits(window))
        print(f"after {15 * quarter} minutes of drawing: {megabytes():.0f} MB", flush=True)
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["DIGITPAD_HOME"]:
        APP = start_qt(display=True)
        threadpool_limits(1)
        {"latency": latency, "retraining": retraining, "endurance": endurance}[sys.argv[1]]()
