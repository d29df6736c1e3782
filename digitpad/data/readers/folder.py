"""A folder with one subfolder of pictures for each digit."""

import re
from pathlib import Path

import numpy as np

from digitpad.base.arrays import Array, Floats
from digitpad.base.errors import DigitpadError, errors_about
from digitpad.base.listing import visible
from digitpad.base.progress import track
from digitpad.data.dataset import Dataset
from digitpad.data.readers.names import of_part, words
from digitpad.data.readers.orientation import is_transposed
from digitpad.data.readers.source import check_size
from digitpad.data.readers.stored import MIN_SIDE, Options, Part
from digitpad.ink.fit import SIDE
from digitpad.ink.levels import to_bytes
from digitpad.ink.pictures import PICTURE_SUFFIXES, grey_levels, open_picture
from digitpad.page.marks import single_mark

MAX_NATIVE_SIDE = 64
SPELLED = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def read_folder(folder: Path, options: Options) -> Dataset:
    with errors_about(folder):
        labelled = _labelled_pictures(folder, options.part)
        check_size(len(labelled) * SIDE**2)
    paths = [path for path, _ in labelled]
    labels = np.array([digit for _, digit in labelled], np.int64)
    images = _as_they_are(paths)
    if images is None:
        images = np.empty((len(paths), SIDE, SIDE), np.uint8)
        for row, path in enumerate(track(paths, "Reading pictures")):
            images[row] = to_bytes(single_mark(open_picture(path)))
            if not images[row].any():
                raise DigitpadError(f"{path}: no digit was found in this picture")
    # Pictures exported from EMNIST are often as sideways as its files.
    is_auto = options.orientation == "auto"
    if is_transposed(images, labels) if is_auto else options.orientation == "transposed":
        images = np.ascontiguousarray(images.mT)
    return Dataset(folder.resolve().name, images, labels)


def _labelled_pictures(folder: Path, part: Part) -> list[tuple[Path, int]]:
    subfolders = {path.name: path for path in visible(folder, "*") if path.is_dir()}
    parts = of_part(subfolders, part)
    if len(parts) == 1 and _digit(parts[0]) is None and _pictures(subfolders[parts[0]], "*/*"):
        return _labelled_pictures(subfolders[parts[0]], part)
    labelled = []
    for name, subfolder in subfolders.items():
        pictures, digit = _pictures(subfolder, "**/*"), _digit(name)
        if digit is not None:
            labelled += [(picture, digit) for picture in pictures]
        elif pictures:
            raise DigitpadError(f"the subfolder {name!r} is not named after a digit from 0 to 9")
    if not labelled:
        raise DigitpadError(
            "expected subfolders 0 to 9 with pictures in them; for other forms, name the file"
        )
    return labelled


def _pictures(folder: Path, pattern: str) -> list[Path]:
    return [path for path in visible(folder, pattern) if path.suffix.lower() in PICTURE_SUFFIXES]


def _digit(name: str) -> int | None:
    """`7`, `07`, `digit_7` and `seven` all mean 7."""
    said = {int(number) for number in re.findall(r"\d+", name)}
    said |= {SPELLED.index(word) for word in words(name) if word in SPELLED}
    return min(said) if len(said) == 1 and min(said) < len(SPELLED) else None


def _as_they_are(paths: list[Path]) -> Array | None:
    """Small pictures of one size are a prepared set, whose framing is kept. Others give None."""
    greys: list[Array] = []
    for path in track(paths, "Reading pictures"):
        picture = open_picture(path)
        is_small = min(picture.size) >= MIN_SIDE and max(picture.size) <= MAX_NATIVE_SIDE
        if not is_small or (greys and picture.size[::-1] != greys[0].shape):
            return None
        greys.append(to_bytes(grey_levels(picture)))
    images = np.stack(greys)
    # The rim shows the paper. Where ink covers much of it, a picture goes with the majority.
    low, high = images.min(axis=(1, 2)), images.max(axis=(1, 2))
    rim = np.hstack([images[:, 0], images[:, -1], images[:, :, 0], images[:, :, -1]]).mean(axis=1)
    lightness = np.where(high > low, (rim - low) / np.maximum(high - low, 1), rim / 255)
    is_light = np.where(abs(lightness - 0.5) > 0.35, lightness, np.median(lightness)) > 0.5
    images[is_light] = 255 - images[is_light]
    for row in np.flatnonzero(images.min(axis=(1, 2)) > 0):
        images[row] = to_bytes(_without_paper(images[row].astype(np.float32)))
    return images


def _without_paper(image: Floats) -> Floats:
    """Grey paper becomes 0, and the strongest ink 1."""
    ink = image - np.quantile(image, 0.3)
    return ink / max(ink.max(), 1)
