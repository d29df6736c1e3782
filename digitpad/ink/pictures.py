"""Pictures, from files or from memory, as upright 8-bit images."""

import io
import os
import struct
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike
from PIL import ExifTags, Image, ImageStat

from digitpad.base.arrays import Array, Floats
from digitpad.base.errors import DigitpadError, errors_about
from digitpad.ink.levels import picture_range, to_bytes
from digitpad.ink.picture_files import page_in, pages_of
from digitpad.ink.stacks import image_shape

PictureSource: TypeAlias = str | os.PathLike[str] | bytes | Image.Image | ArrayLike

MAX_PICTURE_PIXELS = 150_000_000
SHEET = 0.6  # a picture that is more opaque than this may bring its own paper,
ONE_COLOUR = 4  # unless its colours deviate by less than this, of 255
TOO_LARGE = f"the picture has more than {MAX_PICTURE_PIXELS:,} pixels"
# Pillow has no single exception for a damaged file.
DAMAGE = (
    *(OSError, ValueError, SyntaxError, EOFError, TypeError, ArithmeticError, LookupError),
    *(RuntimeError, struct.error),
)
UPRIGHTING = {  # by EXIF's orientation
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def open_picture(source: PictureSource, page: int = 1) -> Image.Image:
    """A path, a file's bytes, a PIL image or an array → an upright image in mode L, RGB or RGBA."""
    if isinstance(source, str | os.PathLike):
        name = source if page == 1 else f"{source}, page {page}"
        with errors_about(name), Path(source).open("rb") as file, _decoding():
            return _decoded(page_in(file, page))
    if not isinstance(source, bytes | Image.Image):
        return _from_array(source)
    with _decoding():
        return _decoded(page_in(io.BytesIO(source), page) if isinstance(source, bytes) else source)


def count_pages(path: str | os.PathLike[str]) -> int:
    with errors_about(path), Path(path).open("rb") as file, _decoding():
        return pages_of(file)


def opaque(picture: Image.Image) -> Image.Image:
    """An opened picture in mode L or RGB, on a backdrop against which its ink shows."""
    if picture.mode != "RGBA":
        return picture
    alpha = picture.getchannel("A")
    seen = ImageStat.Stat(picture, alpha)
    if not seen.count[0]:
        return Image.new("L", picture.size, "white")
    brings_its_paper = seen.sum[3] > SHEET * 255 * alpha.width * alpha.height
    if brings_its_paper and max(seen.stddev[:3]) > ONE_COLOUR:
        colour = tuple(seen.median[:3])
    else:
        colour = (0, 0, 0) if sum(seen.mean[:3]) > 3 * 255 / 2 else (255, 255, 255)
    backdrop = Image.new("RGB", picture.size, colour)
    backdrop.paste(picture, mask=alpha)
    return backdrop


def grey_levels(picture: Image.Image) -> Floats:
    """(h, w) at full size, from 0 for black to 1 for white."""
    return np.asarray(opaque(open_picture(picture)).convert("L"), np.float32) / 255


def _decoded(picture: Image.Image) -> Image.Image:
    _check_size(*picture.size)
    picture.load()
    usual = _in_usual_mode(picture)
    # Cameras write mistyped tags, on which Pillow's exif_transpose fails as it rewrites them all.
    with suppress(*DAMAGE):
        usual = usual.transpose(UPRIGHTING[picture.getexif()[ExifTags.Base.Orientation]])
        usual.info = {}  # or opening it again would turn it again
    return usual


@contextmanager
def _decoding() -> Iterator[None]:
    try:
        yield
    except DigitpadError:
        raise
    except Image.DecompressionBombError as error:
        raise DigitpadError(TOO_LARGE) from error
    except DAMAGE as error:
        detail = str(error).strip()
        raise DigitpadError(f"the picture is truncated or damaged ({detail})") from error


def _check_size(width: int, height: int) -> None:
    if width * height > MAX_PICTURE_PIXELS:
        raise DigitpadError(TOO_LARGE)
    if not width * height:
        raise DigitpadError("the picture has no pixels")


def _in_usual_mode(picture: Image.Image) -> Image.Image:
    if picture.mode[0] in "IF":  # Pillow's own conversion would clip these at 255
        return _from_array(np.asarray(picture))
    is_grey = picture.mode in ("1", "L")
    mode = "RGBA" if picture.has_transparency_data else "L" if is_grey else "RGB"
    return picture if picture.mode == mode else picture.convert(mode)


def _from_array(source: ArrayLike) -> Image.Image:
    values = _as_pixels(source)
    _check_size(*values.shape[:2])
    if values.dtype != np.uint8 or values.max() <= 16:  # as optdigits counts them
        values = to_bytes(picture_range(values))
    return _in_usual_mode(Image.fromarray(values))


def _as_pixels(source: ArrayLike) -> Array:
    """(h, w) or (h, w, channels)."""
    try:
        values = np.asarray(source)
    except ValueError as error:
        raise DigitpadError("the rows of a picture must be equally long") from error
    if values.dtype.kind not in "buif":
        raise DigitpadError(f"expected a path, a picture or strokes, not {type(source).__name__}")
    shape = values.shape
    if values.ndim > 2:
        values = values.squeeze()
    if values.size == max(shape, default=0) and (square := image_shape(values.size)):
        values = values.reshape(square)
    if values.ndim == 3 and values.shape[0] <= 4 < values.shape[2]:
        values = np.moveaxis(values, 0, 2)
    if values.ndim != 2 and not (values.ndim == 3 and values.shape[2] in (2, 3, 4)):
        raise DigitpadError(f"expected one picture as (h, w) or (h, w, channels), not {shape}")
    return values
