"""Make the manual's animation and screenshots from the real window: python -m docs.make_images"""

import os
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image
from PIL.ImageQt import fromqpixmap
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from scipy.interpolate import make_interp_spline

from digitpad.gui.startup import start_qt
from digitpad.gui.window import MainWindow
from digitpad.state.canvas_ink import Ink, Photo
from digitpad.state.cards import try_textbook
from tests.support.photos import page_photo

FOLDER = Path(__file__).parent / "images"
THREE = [(80, 75), (140, 45), (185, 80), (130, 130), (130, 130), (200, 175), (150, 235), (70, 210)]


def picture(window: MainWindow) -> Image.Image:
    QTest.qWait(300 if window.session.state.view == "Evaluate" else 20)
    while window.workspace.tasks.jobs:
        QTest.qWait(1)
        time.sleep(0.02)
    QTest.qWait(20)
    return fromqpixmap(window.grab()).convert("RGB")


def film(window: MainWindow) -> list[Image.Image]:
    """A 3 is drawn, then k goes down to 1 and back."""
    window.card_row.cards["svd"].click()
    canvas, slider, frames = (
        window.current_view.canvas,
        window.control_bar.slider,
        [picture(window)],
    )
    curve = make_interp_spline(np.linspace(0, 1, len(THREE)), THREE)(np.linspace(0, 1, 72))
    points = [canvas.placement().map(QPointF(*point)).toPoint() for point in curve]
    QTest.mousePress(canvas, Qt.MouseButton.LeftButton, pos=points[0])
    for number, point in enumerate(points):
        QTest.mouseMove(canvas, point)
        frames += [picture(window)] if number % 4 == 0 else []
    QTest.mouseRelease(canvas, Qt.MouseButton.LeftButton, pos=points[-1])
    frames += [picture(window)] * 8
    for k in (20, 15, 10, 7, 5, 3, 2, 1, 1, 1, 2, 3, 5, 7, 10, 15, 20, 25):
        slider.setValue(k - 1)
        frames.append(picture(window))
    return frames + frames[-1:] * 10


def main() -> None:
    window = MainWindow()
    window.looks.set_theme("light")
    window.resize(1180, 660)
    window.status.offer.hide()
    window.show()
    frames = film(window)
    palette = frames[-1].quantize(96)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(FOLDER / "demo.gif", save_all=True, append_images=rest, duration=140, loop=0)
    window.session.turn_to("A = UΣVᵀ", "Atlas")
    picture(window).save(FOLDER / "atlas.png")
    window.workspace.open_in_numbers(Ink(photo=Photo.of(page_photo(seed=11)[0])))
    picture(window)
    window.current_view.table.picked.emit(window.current_view.transcript.cells[1])
    picture(window).quantize(128).save(FOLDER / "numbers.png")
    window.go_to("Draw")
    window.looks.set_theme("dark")
    window.session.update(experimenting=True)
    try_textbook(window.session, "subspace")
    picture(window)
    window.go_to("Evaluate")
    picture(window).save(FOLDER / "evaluate.png")
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["DIGITPAD_HOME"]:
        app = start_qt(display=True)
        main()
