"""Opening, pasting and saving: pictures, drawings and models."""

import zipfile
from copy import copy
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image
from PIL.ImageQt import fromqimage
from PySide6.QtCore import QMimeData
from PySide6.QtGui import QImage

from digitpad.base.errors import DigitpadError
from digitpad.data.choice import DataChoice
from digitpad.data.readers.names import FORMATS, words
from digitpad.features.batch import Batch
from digitpad.gui.dialogs.paths import file_to_open, file_to_save
from digitpad.gui.preferences import recall
from digitpad.gui.session import SHIPPED
from digitpad.gui.sketch import PAGE, Ink
from digitpad.gui.workspace import Workspace
from digitpad.ink.drawings import DRAWING_SUFFIXES, Drawing, read_drawings, write_drawings
from digitpad.ink.fit import SIDE
from digitpad.ink.pictures import PICTURE_SUFFIXES, opaque, open_picture
from digitpad.lab.evaluation import with_test_accuracy
from digitpad.lab.exchange import export_arrays
from digitpad.models import archive
from digitpad.models.model import Model
from digitpad.models.registry import METHODS, load_model, shipped_model
from digitpad.reading.reader import read
from digitpad.reading.verdict import judge

MODELS = "Models (*.npz)"
SUFFIXES = (*PICTURE_SUFFIXES, *DRAWING_SUFFIXES, ".npz")
OPENABLE = f"Pictures, drawings and models (*{' *'.join(SUFFIXES)});;All files (*)"


class Files:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.session, self.window = workspace, workspace.session, workspace.window

    def ask_and_open(self) -> None:
        if path := file_to_open(self.window, "Open", OPENABLE):
            self.open(path)

    def ask_for_model(self) -> None:
        if path := file_to_open(self.window, "Open a model", f"{MODELS};;All files (*)"):
            self.open_model(path)

    def open(self, path: Path) -> None:
        suffix, run = path.suffix.lower(), partial(self.workspace.tasks.run, label="Opening")
        if archive.is_model(path) or (suffix == ".npz" and not zipfile.is_zipfile(path)):
            self.open_model(path)
        elif path.is_dir() or not FORMATS.isdisjoint(words(path.name)[-1:]):
            self.workspace.data_opened.emit(DataChoice(str(path)))
        elif suffix in DRAWING_SUFFIXES:
            run("page", partial(_first_drawing, path), partial(self._show_drawing, path.name))
        else:
            run("page", partial(_picture, path, path.name), self.workspace.numbers_requested.emit)

    def open_model(self, path: Path) -> None:
        use = partial(self._use_model, path.name)
        self.workspace.tasks.run("model", partial(load_model, path), use, label="Opening")

    def accept(self, mime: QMimeData | None) -> None:
        """Whatever was dropped or pasted."""
        files = [url.toLocalFile() for url in mime.urls() if url.isLocalFile()] if mime else []
        if files:
            self.open(Path(files[0]))
        elif mime and mime.hasImage() and not (image := QImage(mime.imageData())).isNull():
            work = partial(_picture, fromqimage(image), "Pasted picture")
            self.workspace.tasks.run("page", work, self.workspace.numbers_requested.emit)
        else:
            self.workspace.said.emit("There is no picture to paste.")

    def load_shipped_models(self) -> None:
        def load(method: str) -> Model:
            model = copy(shipped_model(method))
            value = recall(f"value/{method}", float(model.value))
            model.value = next((step for step in model.values if step == value), model.value)
            # One reading now makes the slow first imports, before the pen needs them.
            judge(model, Batch(np.zeros((1, SIDE, SIDE), np.float32)))
            return model

        def note(method: str, error: Exception) -> None:
            self.session.absent[method] = "No model: use Model ▸ Train"
            self.workspace.said.emit(str(error))
            self.session.changed()

        for method in sorted(METHODS, key=lambda name: name != self.session.method):
            done = partial(self.session.use, origin=SHIPPED)
            self.workspace.tasks.run(
                f"load {method}", partial(load, method), done, partial(note, method)
            )

    def save_model(self) -> None:
        model = self.session.model
        if model and (
            path := file_to_save(self.window, "Save the model", f"{model.name}.npz", MODELS)
        ):
            model.save(path)
            self.workspace.said.emit(f"Saved {path}")

    def export_model(self) -> None:
        model, kinds = self.session.model, "NumPy (*.npz);;MATLAB (*.mat)"
        if model and (
            path := file_to_save(
                self.window, "Export bases and weights", f"{model.name}-arrays", kinds
            )
        ):
            export_arrays(model, path)
            self.workspace.said.emit(f"Exported {path}")

    def save_drawing(self, ink: Ink) -> None:
        if path := file_to_save(
            self.window, "Save the drawing", "drawing.ndjson", "Drawings (*.ndjson)"
        ):
            write_drawings(path, [ink.drawing(self.session.pen)])
            self.workspace.said.emit(f"Saved {path}")

    def _use_model(self, origin: str, model: Model) -> None:
        self.workspace.tasks.cancel(f"load {model.name}")
        self.session.use(model, origin)
        self.session.update(method=model.name)
        self.workspace.said.emit(
            f"Opened {origin}: {model.name}, trained on {model.record.count:,} images."
        )
        if len(model.record.test_accuracy) != len(model.values):

            def done(measured: Model) -> None:
                model.record_ = measured.record
                self.session.changed()

            work = partial(with_test_accuracy, copy(model))
            self.workspace.tasks.run(
                f"measure {model.name}", work, done, label="Measuring", isolated=True
            )

    def _show_drawing(self, name: str, found: tuple[Drawing, int, int]) -> None:
        drawing, digits, total = found
        caption = name if total == 1 else f"{name}, the first of {total:,}"
        if digits > 1 and drawing.strokes:
            self.workspace.numbers_requested.emit(Ink.of_strokes(drawing.strokes, PAGE, caption))
        else:
            self.workspace.open_in_draw(Ink.of_drawing(drawing, caption))


def _picture(source: Path | Image.Image, caption: str) -> Ink:
    return Ink(picture=opaque(open_picture(source)), caption=caption)


def _first_drawing(path: Path) -> tuple[Drawing, int, int]:
    """The drawing, how many digits it has, and how many drawings the file has."""
    drawings = read_drawings(path)
    if not drawings or not drawings[0].has_ink():
        raise DigitpadError(f"{path}: there is no ink in its first drawing")
    return drawings[0], len(read(drawings[0]).digits), len(drawings)
