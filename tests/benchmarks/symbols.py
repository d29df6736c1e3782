"""Learning from few examples, and teaching: python -m tests.benchmarks.symbols DIR [PART ...]

DIR holds symbols/, pendigits/ and faults/. The parts are few, teaching and speed.
"""

import io
import json
import os
import statistics
import sys
import tempfile
import time
from itertools import compress
from pathlib import Path

import numpy as np
from sklearn.svm import SVC

import digitpad
from digitpad.data.collection import Collection
from digitpad.data.readers.folder import as_stack
from digitpad.data.store import MY_DIGITS, Store
from digitpad.features.batch import Batch
from digitpad.ink.drawings import read_drawings
from digitpad.ink.strokes import bounds
from digitpad.models.registry import METHODS
from digitpad.reading.personal import Personal
from digitpad.reading.verdict import judge
from tests.support.shapes import small_picture

FIRST_HELD_BACK = {"gestures": 2, "characters": 28}  # the writers before chose the settings
UNAIDED = [
    ("kernel-svm", {"emphasis": False}),
    ("gradient-svd", {"emphasis": False}),
    ("svd", {"copies": False}),
]


def load(path):
    drawings = read_drawings(path)
    writers = [json.loads(line).get("writer") for line in path.read_text().splitlines()]
    images = np.stack([drawing.image() for drawing in drawings])
    return images, np.array([drawing.word for drawing in drawings]), np.array(writers)


def as_pictures(folder, wanted):
    """As a folder of black-on-white files is read, with the sizes and the pen of Omniglot."""
    rng, files = np.random.default_rng(0), []
    for drawing in compress(read_drawings(folder / "symbols/characters.ndjson"), wanted):
        low, high = bounds(drawing.strokes)
        scale = rng.uniform(35, 90) / (high - low).max()
        corner = rng.uniform(0.2, 0.8, 2) * (105 - scale * (high - low))
        picture = small_picture([corner + scale * (one - low) for one in drawing.strokes])
        picture.save(file := io.BytesIO(), "PNG")
        files.append((file.getvalue(), 1))
    images = np.zeros((len(wanted), 28, 28), np.float32)
    images[wanted] = as_stack(files) / 255
    return images


def few_shot_runs(folder):
    """For each kind of work: the images, their labels, and pairs of training and test rows."""
    rng = np.random.default_rng(0)
    images, labels, writers = load(folder / "symbols/gestures.ndjson")
    runs = []
    for writer in np.unique(writers[writers >= FIRST_HELD_BACK["gestures"]]).repeat(20):
        own = np.flatnonzero(writers == writer)
        one_each = [rng.choice(own[labels[own] == label]) for label in np.unique(labels)]
        runs.append((one_each, np.setdiff1d(own, one_each)))
    yield "16 gestures, one each, the same writer", images, labels, runs

    images, labels, writers = load(folder / "symbols/characters.ndjson")
    held = writers >= FIRST_HELD_BACK["characters"]
    runs = []
    for writer in np.unique(writers[held]):
        chosen = held & np.isin(labels, rng.choice(np.unique(labels), 20, replace=False))
        runs.append((chosen & (writers == writer), chosen & (writers != writer)))
    yield "20 characters, one each, other writers", images, labels, runs
    yield "the same, as 105×105 picture files", as_pictures(folder, held), labels, runs
    fives = [np.isin(writers, five) for five in np.unique(writers[held])[:25].reshape(5, 5)]
    yield "62 characters, five each, other writers", images, labels, [(f, held & ~f) for f in fives]
    yield "the same, the first five against all", images, labels, [(writers < 5, writers >= 5)]


def show_few(folder):
    print("| work | method | right | sure | wrong among the sure |\n|---|---|---|---|---|")
    for work, images, labels, runs in few_shot_runs(folder):
        pixels = images.reshape(len(images), -1)
        peer = np.mean(
            [SVC().fit(pixels[a], labels[a]).score(pixels[b], labels[b]) for a, b in runs]
        )
        print(f"| {work} | SVC | {peer:.1%} | | |")
        for method, settings in [*((m, {}) for m in METHODS), *UNAIDED]:
            found = []
            for train, test in runs:
                model = digitpad.make_model(method, **settings).fit(images[train], labels[train])
                verdicts = zip(judge(model, Batch(images[test])), labels[test], strict=True)
                found += [(verdict.label == label, verdict.sure) for verdict, label in verdicts]
            right, sure = np.array(found).T
            cells = f"{right.mean():.1%} | {sure.mean():.0%} | {1 - right[sure].mean():.1%}"
            print(f"| | {method} {settings or ''} | {cells} |", flush=True)


def show_teaching(folder):
    images, labels, writers = load(folder / "pendigits/test.ndjson")
    labels, models = labels.astype(int), {name: digitpad.load_model(name) for name in METHODS}
    print("| lessons | method | own errors | others' errors, mean | most added |")
    for sizes in ([2, 2, *[1] * 8], [5] * 10):
        errors = {name: [] for name in METHODS}
        for writer in np.unique(writers):
            own = np.flatnonzero(writers == writer)
            taught = np.concatenate([own[labels[own] == d][:n] for d, n in enumerate(sizes)])
            personal, batch = Personal(images[taught], labels[taught]), Batch(images)
            for name, model in models.items():
                verdicts = judge(model, batch, personal)
                wrong = np.array([(v.own.digit, v.digit) for v in verdicts]) != labels[:, None]
                rest, others = np.setdiff1d(own, taught), writers != writer
                errors[name].append([*wrong[rest].sum(axis=0), *wrong[others].sum(axis=0)])
        for name, table in errors.items():
            a, b, c, d = np.array(table).T
            cells = f"{a.sum()} → {b.sum()} | {c.mean():.1f} → {d.mean():.1f} | {(d - c).max():+}"
            print(f"| {sum(sizes)} | {name} | {cells} |", flush=True)

    def after(lessons, marks, model):
        taught, digits, _ = load(folder / f"faults/{lessons}.ndjson")
        batch = Batch(load(folder / f"faults/{marks}.ndjson")[0])
        return judge(model, batch, Personal(taught, digits.astype(int)))

    for name, model in models.items():
        changed = sum(v.taught for v in after("one-taught-as-7", "hundred-ones", model))
        (three,) = after("twelve-taught", "curly-three", model)
        print(f"{name}: a slip changes {changed} of 100; the 3: {three.own.brief} → {three.brief}")

    ones = load(folder / "faults/hundred-ones.ndjson")[0]
    batch, slips = Batch(ones), [Personal(one[None], np.array([7])) for one in ones]
    for name, model in models.items():
        changed = np.array([[v.taught for v in judge(model, batch, slip)] for slip in slips])
        np.fill_diagonal(changed, False)
        print(f"{name}: with each 1 as the slip, at most {changed.sum(axis=1).max()} others change")


def show_speed(folder):
    from PySide6.QtCore import QEventLoop, Qt
    from PySide6.QtTest import QTest
    from threadpoolctl import threadpool_limits

    from digitpad.gui.startup import start_qt
    from tests.benchmarks import window as timed
    from tests.support.pen import DIGITS, draw, on_canvas

    # Processor time, of all threads: it is the wait on one core, however busy the machine is.
    time.perf_counter = time.process_time
    timed.APP = app = start_qt(True)
    threadpool_limits(1)
    drawings = read_drawings(folder / "pendigits/train.ndjson")

    def opened_with(name, some):
        os.environ["DIGITPAD_HOME"] = tempfile.mkdtemp()
        Store().apply(Collection(Store(), name).adding(some))
        return timed.opened()

    def show(work, seconds):
        print(f"{work}: {1000 * statistics.median(seconds):.1f} ms", flush=True)

    twenty = [[one for one in drawings if one.word == str(d)][:20] for d in range(10)]
    window = opened_with("signs", [one for some in twenty for one in some])
    session, seconds = window.session, []
    show("a pen move in Draw", timed.ten_digits(window))
    session.update(collection="signs", keeps_at_lift=True)
    canvas = window.go_to("My digits").practice.canvas
    for digit in range(10):
        timed.settle(window)
        session.update(practised=str(digit))
        points = [point.toPoint() for point in on_canvas(canvas, DIGITS[digit][0])]
        QTest.mousePress(canvas, Qt.MouseButton.LeftButton, pos=points[0])
        for point in points[1:]:
            QTest.mouseMove(canvas, point)
        timed.settle(window)
        count, start = session.model.record.count, time.perf_counter()
        QTest.mouseRelease(canvas, Qt.MouseButton.LeftButton, pos=points[-1])
        while session.model.record.count == count:
            app.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        seconds.append(time.perf_counter() - start)
    show("from the pen's lift to the new model, 10 classes of 20", seconds)
    window.quit_anyway()

    for count in (50, 10_000):
        window, seconds = opened_with(MY_DIGITS, (drawings * 2)[:count]), []
        for digit in range(10):
            window.session.sketch.clear()
            draw(window.current_view.canvas, DIGITS[digit])
            timed.settle(window)
            seconds.append(timed.repainted(window.workspace.actions[f"teach {digit}"].trigger))
        show(f"a lesson, with {count:,} stored", seconds)
        show("opening the view", [timed.repainted(window.workspace.actions["My digits"].trigger)])
        window.quit_anyway()


if __name__ == "__main__":
    parts = {"few": show_few, "teaching": show_teaching, "speed": show_speed}
    for part in sys.argv[2:] or parts:
        parts[part](Path(sys.argv[1]))
