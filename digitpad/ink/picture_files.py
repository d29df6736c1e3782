"""The files that pictures come in, and their pages."""

import re
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from PIL import ExifTags, Image, ImageSequence

from digitpad.base.errors import DigitpadError
from digitpad.base.extras import optional

FORMATS = ("PNG", "JPEG", "BMP", "GIF", "TIFF", "WEBP", "PPM", "AVIF")
UNKNOWN_FORMAT = "this is not a PNG, JPEG, HEIC, AVIF, BMP, GIF, TIFF, WebP, PGM or PDF picture"
# What Pillow cannot open, although it begins well. A TIFF often has its directory at the end.
UNOPENED = {
    rb"....ftyp": "this is a video, or a truncated or damaged HEIC or AVIF",
    rb"II\*\0|MM\0\*": "this is a camera's raw file, or a truncated or damaged TIFF",
    rb"\x89PNG|\xff\xd8\xff": "the picture is truncated or damaged",
}
PAGED_SUFFIXES = (".pdf", ".tif", ".tiff")
PICTURE_SUFFIXES = (
    *(".png", ".jpg", ".jpeg", ".jpe", ".jfif", ".heic", ".heif", ".hif", ".avif"),
    *(".bmp", ".gif", ".webp", ".pbm", ".pgm", ".ppm", *PAGED_SUFFIXES),
)
# These are not read, but whoever put one among the others must hear of it.
FOREIGN_SUFFIXES = (
    *(".jxl", ".jp2", ".svg", ".eps", ".psd", ".xcf", ".tga", ".pcx", ".emf", ".wmf", ".djvu"),
    *(".dng", ".raw", ".cr2", ".cr3", ".nef", ".arw", ".orf", ".raf", ".rw2", ".qoi", ".exr"),
)
HEIF_LIBRARY = "pi_heif" if sys.version_info < (3, 15) else "pillow_heif"  # see pyproject.toml
MAX_PAGES = 2000
PDF_SIDE = 3000  # pixels along a page's longer side: 256 dots an inch for A4

_pdfium = threading.Lock()  # PDFium must never run in two threads at once


def is_picture(path: Path) -> bool:
    return path.suffix.lower() in PICTURE_SUFFIXES + FOREIGN_SUFFIXES and not path.is_dir()


def pages_of(file: BinaryIO) -> int:
    """Only PDF and TIFF have pages. Other formats' further frames are previews or animation."""
    if _is_pdf(file):
        with _document(file) as document:
            return _few_enough(len(document))
    picture = _identified(file)
    return len(_tiff_pages(picture)) if picture.format == "TIFF" else 1


def page_in(file: BinaryIO, page: int) -> Image.Image:
    """The page with this number, from 1, perhaps not yet decoded."""
    if page != 1 and page not in range(1, (count := pages_of(file)) + 1):
        raise DigitpadError(f"there is no page {page}; the last is {count}")
    if _is_pdf(file):
        with _document(file) as document:
            sheet = document[page - 1]
            bitmap = sheet.render(PDF_SIDE / max(sheet.get_size()))
            picture = bitmap.to_pil().copy()
            bitmap.close()
            return picture
    picture = _identified(file)
    if picture.format == "TIFF" and page > 1:
        picture.seek(_tiff_pages(picture)[page - 1])
    return picture


def _head(file: BinaryIO) -> bytes:
    file.seek(0)
    head = file.read(16)
    file.seek(0)
    return head


def _is_pdf(file: BinaryIO) -> bool:
    return b"%PDF-" in _head(file)


def _identified(file: BinaryIO) -> Image.Image:
    if is_heif := (head := _head(file))[4:8] == b"ftyp" and head[8:11] != b"avi":
        optional(HEIF_LIBRARY, "HEIC").register_heif_opener()
    try:
        return Image.open(file, "r", ("AVIF", "HEIF") if is_heif else FORMATS)
    except Image.UnidentifiedImageError as error:
        known = (cause for opening, cause in UNOPENED.items() if re.match(opening, head, re.DOTALL))
        raise DigitpadError(next(known, UNKNOWN_FORMAT)) from error


def _tiff_pages(picture: Image.Image) -> list[int]:
    """The frames, without the thumbnails that scanners put between them."""
    frames = []
    for place, frame in enumerate(ImageSequence.Iterator(picture)):
        _few_enough(place + 1)
        if not place or frame.getexif().get(ExifTags.Base.NewSubfileType) not in (1, 3):
            frames.append(place)
    return frames


def _few_enough(pages: int) -> int:
    if pages > MAX_PAGES:
        raise DigitpadError(f"there are more than {MAX_PAGES:,} pages")
    return pages


@contextmanager
def _document(file: BinaryIO) -> Iterator[Any]:
    from pypdfium2 import PdfDocument, PdfiumError

    try:
        with _pdfium, PdfDocument(file) as document:
            yield document
    except PdfiumError as error:
        is_locked = "password" in str(error).lower()
        cause = "needs a password; save a copy without one" if is_locked else "is damaged"
        raise DigitpadError(f"the PDF {cause}") from error
