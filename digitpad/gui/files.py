"""Opening, pasting and saving: pictures, drawings, models and lessons."""

import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from PIL import Image
from PIL.ImageQt import fromqimage
from PySide6.QtCore import QMimeData
from PySide6.QtGui import QImage

from digitpad.base.assets import asset
from digitpad.base.errors import DigitpadError
from digitpad.data.choice import DataChoice
from digitpad.data.readers.names import names_data_file
from digitpad.gui.kit.messages import confirm, inform
from digitpad.gui.kit.paths import file_to_open, file_to_save
from digitpad.gui.workspace import Workspace
from digitpad.ink.drawings import DRAWING_SUFFIXES, Drawing, read_drawings, write_drawings
from digitpad.ink.picture_files import PICTURE_SUFFIXES
from digitpad.ink.pictures import count_pages, open_picture
from digitpad.lab.exchange import export_arrays
from digitpad.models import archive
from digitpad.reading.reader import read
from digitpad.state import presenting
from digitpad.state.canvas_ink import PAGE, Ink, Photo
from digitpad.state.lesson_file import SUFFIX, read_lesson

MODELS = "Models (*.npz)"
LESSONS = f"Lessons (*{SUFFIX})"
SUFFIXES = (*PICTURE_SUFFIXES, *DRAWING_SUFFIXES, ".npz", SUFFIX)
OPENABLE = f"Pictures, drawings, models and lessons (*{' *'.join(SUFFIXES)})"


class Sheet(NamedTuple):
    """Which page of which file a picture is."""

    path: Path
    page: int
    pages: int


class Files:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.session, self.window = workspace, workspace.session, workspace.window
        # Kept out of the state, which goes into lessons. Undo brings back a photo, and so its page.
        self._sheets: WeakKeyDictionary[Photo, Sheet] = WeakKeyDictionary()

    def ask_and_open(self, kinds: str = OPENABLE) -> None:
        if path := file_to_open(self.window, "Open", f"{kinds};;All files (*)"):
            self.open(path)

    def open(self, path: Path) -> None:
        suffix, run = path.suffix.lower(), partial(self.workspace.tasks.run, label="Opening")
        if suffix == SUFFIX:
            self._open_lesson(path, path.stem, str(path.absolute()))
        elif archive.is_model(path) or (suffix == ".npz" and not zipfile.is_zipfile(path)):
            self.workspace.loader.open_file(path)
        elif path.is_dir() or names_data_file(path.name):
            self.workspace.data_opened.emit(DataChoice(str(path.absolute())))
        elif suffix in DRAWING_SUFFIXES:
            run("page", partial(_first_drawing, path), partial(self._show_drawing, path.name))
        else:
            run("page", partial(_page, path.absolute(), 1), self._show_page)

    def sheet_beside(self, step: int) -> Sheet | None:
        """The page `step` after the one that Numbers shows, if its file has one."""
        photo = self.session.state.page.photo
        if not photo or not (sheet := self._sheets.get(photo)):
            return None
        return (
            sheet._replace(page=sheet.page + step) if 0 < sheet.page + step <= sheet.pages else None
        )

    def turn_sheet(self, step: int) -> None:
        if sheet := self.sheet_beside(step):
            work = partial(_page, sheet.path, sheet.page)
            self.workspace.tasks.run("page", work, self._show_page, label="Opening")

    def _show_page(self, found: tuple[Ink, Sheet]) -> None:
        ink, sheet = found
        if ink.photo:
            self._sheets[ink.photo] = sheet
        self.workspace.open_in_numbers(ink)

    def accept(self, mime: QMimeData | None) -> None:
        """Whatever was dropped or pasted."""
        files = [url.toLocalFile() for url in mime.urls() if url.isLocalFile()] if mime else []
        if files:
            self.open(Path(files[0]))
        elif mime and mime.hasImage() and not (image := QImage(mime.imageData())).isNull():
            work = partial(_picture, fromqimage(image), "Pasted picture")
            self.workspace.tasks.run("page", work, self.workspace.open_in_numbers)
        else:
            self.workspace.said.emit("There is no picture to paste.")

    def save_model(self) -> None:
        model = self.session.model
        if model and (path := file_to_save(self.window, "Save the model", model.name, MODELS)):
            model.save(path)
            self.workspace.said.emit(f"Saved {path}")

    def export_model(self) -> None:
        model, kinds = self.session.model, "NumPy (*.npz);;MATLAB (*.mat)"
        title = "Export bases and weights"
        if model and (path := file_to_save(self.window, title, f"{model.name}-arrays", kinds)):
            export_arrays(model, path)
            self.workspace.said.emit(f"Exported {path}")

    def save_drawing(self) -> None:
        kinds, ink = "Drawings (*.ndjson)", self.session.current_sketch.ink
        if path := file_to_save(self.window, "Save the drawing", "drawing.ndjson", kinds):
            write_drawings(path, [ink.drawing(self.session.state.pen)])
            self.workspace.said.emit(f"Saved {path}")

    def open_tour(self) -> None:
        self._open_lesson(asset(f"tour{SUFFIX}"), "Tour", "")

    def new_lesson(self) -> None:
        self._leaving_the_lesson(partial(presenting.begin, self.session, "New lesson"))

    def close_lesson(self) -> None:
        self._leaving_the_lesson(partial(presenting.end, self.session))

    def save_lesson(self) -> None:
        lesson = self.session.state.lesson
        suggestion = lesson and (Path(lesson.file) if lesson.file else lesson.name + SUFFIX)
        if suggestion and (
            path := file_to_save(self.window, "Save the lesson", suggestion, LESSONS)
        ):
            notes = presenting.save(self.session, path)
            self.workspace.said.emit(f"Saved {path}")
            if notes:
                inform(self.window, "\n\n".join([f"{path.name} is saved.", *notes]))

    def _open_lesson(self, path: Path, name: str, file: str) -> None:
        self._leaving_the_lesson(
            partial(presenting.begin, self.session, name, read_lesson(path), file)
        )

    def _leaving_the_lesson(self, then: Callable[[], None]) -> None:
        if (lesson := self.session.state.lesson) and not lesson.is_saved:
            confirm(
                self.window, f"“{lesson.name}” has changes that are not saved. Discard them?", then
            )
        else:
            then()

    def _show_drawing(self, name: str, found: tuple[Drawing, int, int]) -> None:
        drawing, marks, total = found
        caption = name if total == 1 else f"{name}, the first of {total:,}"
        if marks > 1 and drawing.strokes:
            self.workspace.open_in_numbers(Ink.of_strokes(drawing.strokes, PAGE, caption))
        else:
            self.workspace.open_in_draw(Ink.of_drawing(drawing, caption))


def _picture(source: Image.Image, caption: str) -> Ink:
    return Ink(photo=Photo.of(open_picture(source)), caption=caption)


def _page(path: Path, page: int) -> tuple[Ink, Sheet]:
    pages = count_pages(path)
    caption = path.name if pages == 1 else f"{path.name}, page {page} of {pages}"
    return _picture(open_picture(path, page), caption), Sheet(path, page, pages)


def _first_drawing(path: Path) -> tuple[Drawing, int, int]:
    """The drawing, how many marks it has, and how many drawings the file has."""
    drawings = read_drawings(path)
    if not drawings or not drawings[0].has_ink():
        raise DigitpadError(f"{path}: there is no ink in its first drawing")
    return drawings[0], len(read(drawings[0]).digits), len(drawings)
