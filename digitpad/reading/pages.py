"""Whatever the user hands over, as pages: pieces of writing with the name of their source."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from digitpad.base.errors import DigitpadError, errors_about
from digitpad.base.listing import visible
from digitpad.base.progress import report
from digitpad.ink.drawings import DRAWING_SUFFIXES, Drawing, as_strokes, parse_drawings
from digitpad.ink.picture_files import is_picture
from digitpad.ink.pictures import PictureSource, count_pages, open_picture
from digitpad.page.clean import is_small
from digitpad.page.lines import MAX_PIECES
from digitpad.page.marks import picture_writing
from digitpad.page.pieces import Box, StrokePiece, Writing


@dataclass(frozen=True, eq=False)
class Page:
    source: str
    writing: Writing
    number: int = 1
    count: int = 1  # of the pages in its source
    small_picture: Image.Image | None = None  # at which a model of symbols looks again


def page_of(source: Any, region: Box | None = None, page: int = 1) -> Page:
    """A path to one picture or drawing, a PIL image, an array, a `Drawing` or strokes."""
    if isinstance(source, str | os.PathLike):
        name = os.fspath(source)
        if not _holds_drawings(name):
            return _in_file(name, page, count_pages(name), region)
    if page != 1:
        raise DigitpadError(f"there is no page {page}: only PDF and TIFF files have several")
    if isinstance(source, str | os.PathLike):
        return _only_drawing(name, region)
    if isinstance(source, Drawing):
        return _drawn("drawing", source, region)
    if _is_strokes(source):
        is_one_stroke = isinstance(source, np.ndarray) and source.ndim == 2
        return _drawn("drawing", Drawing(as_strokes([source] if is_one_stroke else source)), region)
    return _pictured("picture", source, region)


def pages_in(path: str | os.PathLike[str]) -> Iterator[Page | DigitpadError]:
    """Each picture and drawing in a file or folder, with the complaint in place of a bad one."""
    name = os.fspath(path)
    try:
        with errors_about(name):
            is_folder = bool(name) and Path(name).is_dir()
            files = _files_in(name) if is_folder else [name]
    except DigitpadError as error:
        yield error
        return
    for index, file in enumerate(files):
        # The drawings or pages of a file share its part of the progress bar.
        found = _contents(file)
        for done, item in enumerate(found):
            report("Reading", (index + done / len(found)) / len(files))
            yield _page_or_complaint(file, item, len(found))


def _contents(file: str) -> Sequence[Drawing | int | DigitpadError]:
    """Its drawings, or the numbers of its pages."""
    try:
        return _drawings_in(file) if _holds_drawings(file) else range(1, count_pages(file) + 1)
    except DigitpadError as error:
        return [error]


def _page_or_complaint(
    file: str, item: Drawing | int | DigitpadError, count: int
) -> Page | DigitpadError:
    if isinstance(item, DigitpadError):
        return item
    try:
        return _in_file(file, item, count) if isinstance(item, int) else _drawn(file, item)
    except DigitpadError as error:
        return error


def _in_file(path: str, page: int, count: int, region: Box | None = None) -> Page:
    name = path if count == 1 else f"{path}, page {page}"
    found = _pictured(name, open_picture(path, page), region)
    return replace(found, source=path, number=page, count=count)


def _only_drawing(path: str, region: Box | None) -> Page:
    first, *others = _drawings_in(path)
    if isinstance(first, DigitpadError):
        raise first
    if others:
        raise DigitpadError(f"{path}: there are several drawings in this file; use read_all")
    return _drawn(path, first, region)


def _holds_drawings(path: str) -> bool:
    return Path(path).suffix.lower() in DRAWING_SUFFIXES


def _drawings_in(path: str) -> list[Drawing | DigitpadError]:
    return list(parse_drawings(path)) or [DigitpadError(f"{path}: there are no drawings in it")]


def _pictured(name: str, source: PictureSource, region: Box | None = None) -> Page:
    picture = open_picture(source)
    with errors_about(name):
        small = picture if is_small(picture) and not region else None
        return Page(name, picture_writing(picture, region), small_picture=small)


def _drawn(name: str, drawing: Drawing, region: Box | None = None) -> Page:
    if drawing.ink is not None and not drawing.strokes:
        return _pictured(name, drawing.ink, region)
    if len(drawing.strokes) > MAX_PIECES:
        raise DigitpadError(f"{name}: there are more than {MAX_PIECES:,} strokes")
    pieces = [StrokePiece([stroke]) for stroke in drawing.strokes if len(stroke)]
    if region:
        inside = [(piece, region.holds(piece.points)) for piece in pieces]
        pieces = [piece if kept.all() else piece.part(kept) for piece, kept in inside if kept.any()]
    return Page(name, Writing(pieces))


def _is_strokes(source: Any) -> bool:
    """Strokes have two or three numbers along one axis, where a picture has rows of pixels."""
    if isinstance(source, np.ndarray):
        is_table = source.dtype != np.uint8 and 2 in source.shape[1:]
        return is_table or (source.dtype == object and source.ndim == 1)
    if isinstance(source, list | tuple) and source:
        row = source[0]
        is_row = isinstance(row, list | tuple | np.ndarray)
        return not (is_row and len(row) > 3 and isinstance(row[0], Real))
    return isinstance(source, list | tuple | Mapping)


def _files_in(folder: str) -> list[str]:
    files = [
        str(path)
        for path in visible(Path(folder), "**/*")
        if is_picture(path) or (path.suffix.lower() in (".ndjson", ".jsonl") and path.is_file())
    ]
    if not files:
        raise DigitpadError("there are no pictures or drawings in this folder")
    return files
