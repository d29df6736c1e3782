"""Examples for a collection, from files of drawings, from pictures and from photos of sheets."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PIL import Image
from PIL.ImageQt import fromqimage
from PySide6.QtCore import QMimeData
from PySide6.QtGui import QImage

from digitpad.base.arrays import Floats
from digitpad.base.errors import DigitpadError
from digitpad.base.labels import are_digits
from digitpad.base.progress import track
from digitpad.data.collection import Collection
from digitpad.data.store import MY_DIGITS, Edit
from digitpad.gui.dialogs.sheet_dialog import SheetDialog
from digitpad.gui.kit.messages import complaints
from digitpad.gui.kit.paths import file_to_open
from digitpad.gui.workspace import Workspace
from digitpad.ink.drawings import DRAWING_SUFFIXES, Drawing, read_drawings
from digitpad.ink.picture_files import PICTURE_SUFFIXES
from digitpad.ink.pictures import count_pages, open_picture
from digitpad.reading.sheet import sheet_rows
from digitpad.state import collecting

SUFFIXES = (*DRAWING_SUFFIXES, *PICTURE_SUFFIXES)
DRAWINGS = f"Drawings (*{' *'.join(DRAWING_SUFFIXES)})"
Source = Path | Image.Image


class Importer:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.session = workspace, workspace.session
        self._imports = 0

    def ask(self) -> None:
        kinds = f"Drawings and pictures (*{' *'.join(SUFFIXES)})"
        if path := file_to_open(self.workspace.window, "Import examples", kinds):
            self.bring_in([path])

    def takes(self, mime: QMimeData) -> bool:
        """Whether what was dropped or pasted is examples, which are then on their way."""
        paths = [Path(url.toLocalFile()) for url in mime.urls() if url.isLocalFile()]
        if paths and all(path.suffix.lower() in SUFFIXES for path in paths):
            self.bring_in(paths)
        elif not paths and mime.hasImage() and not (image := QImage(mime.imageData())).isNull():
            self.bring_in([fromqimage(image)])
        else:
            return False
        return True

    def bring_in(self, sources: Sequence[Source]) -> None:
        """All or nothing. What has no label of its own joins the class in hand."""
        session, first = self.session, sources[0]
        collection, label = collecting.current(session), collecting.class_in_hand(session)
        spare = collecting.unused_collection(session, first.stem if isinstance(first, Path) else "")
        self._imports += 1
        work = partial(_read, sources, label, collection, spare)
        self.workspace.tasks.run(f"import {self._imports}", work, self._take, label="Importing")

    def _take(self, found: tuple[Collection, Edit, list[list[Floats]]]) -> None:
        collection, edit, rows = found

        def keep(drawings: list[Drawing]) -> None:
            self._keep(collection, collection.pooling(drawings))

        if edit or not rows:
            self._keep(collection, edit)
        if rows:
            names = collecting.names_for_rows(self.session, collection, rows)
            SheetDialog(self.workspace.window, rows, collection, names, keep)

    def _keep(self, collection: Collection, edit: Edit) -> None:
        with complaints(self.workspace.window):
            if edit:
                collecting.bring_in(self.session, collection, edit)
            count = f"{len(edit):,} new example{'s' * (len(edit) != 1)}"
            self.workspace.said.emit(f"Imported {count} into {collection.name}.")


def _read(
    sources: Sequence[Source], label: str | None, collection: Collection, spare: Collection
) -> tuple[Collection, Edit, list[list[Floats]]]:
    """Where the examples go, the edit that adds them, and the rows that need a preview first."""
    drawings, rows = [], []
    for source in track(sources, "Importing"):
        if isinstance(source, Path) and source.suffix.lower() in DRAWING_SUFFIXES:
            found = [drawing for drawing in read_drawings(source) if drawing.has_ink()]
        elif sum(map(len, sheet := _rows_of_every_page(source))) > 1:
            rows += sheet
            continue
        else:
            found = [Drawing([], ink=image) for row in sheet for image in row]
        name = source if isinstance(source, Path) else "the pasted picture"
        if not found:
            raise DigitpadError(f"{name}: there is no ink in it")
        if len({bool(drawing.word) for drawing in found}) > 1:
            raise DigitpadError(f'{name}: some drawings have no "word" to say what they are')
        drawings += [replace(drawing, word=drawing.word or label) for drawing in found]
    if collection.name == MY_DIGITS and not are_digits(drawing.word for drawing in drawings):
        collection = spare
    return collection, collection.pooling(drawings), rows


def _rows_of_every_page(source: Source) -> list[list[Floats]]:
    pages = range(1, 1 + (count_pages(source) if isinstance(source, Path) else 1))
    return [row for page in pages for row in sheet_rows(open_picture(source, page))]
