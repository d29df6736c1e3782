"""A folder with one subfolder of pictures for each class."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from digitpad.base.arrays import DIGITS, Array
from digitpad.base.errors import DigitpadError, errors_about
from digitpad.base.listing import visible
from digitpad.base.progress import track
from digitpad.data.dataset import Dataset
from digitpad.data.readers.names import PARTS, of_part, words
from digitpad.data.readers.orientation import is_transposed
from digitpad.data.readers.scale import check_values, standard_scale
from digitpad.data.readers.source import check_size
from digitpad.data.readers.stored import Options, Part, Stored
from digitpad.data.readers.stored_labels import plain_labels
from digitpad.ink.fit import SIDE
from digitpad.ink.levels import to_bytes
from digitpad.ink.pictures import PICTURE_SUFFIXES, grey_levels, open_picture
from digitpad.ink.stacks import MIN_SIDE
from digitpad.page.marks import single_mark

MAX_NATIVE_SIDE = 64
SPELLED = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def read_folder(folder: Path, options: Options) -> Dataset:
    with errors_about(folder):
        pictures = _pictures_by_name(folder, options.part)
        paths = [path for listed in pictures.values() for path in listed]
        check_size(len(paths) * SIDE**2)
        names = list(pictures)
        classes = plain_labels(Stored(np.array(_as_digits(names) or names)))
    labels = classes.repeat([len(listed) for listed in pictures.values()])
    images = _as_they_are(paths)
    if images is None:
        images = np.empty((len(paths), SIDE, SIDE), np.uint8)
        for row, path in enumerate(track(paths, "Reading pictures")):
            images[row] = to_bytes(single_mark(open_picture(path)))
            if not images[row].any():
                raise DigitpadError(f"{path}: no digit or other mark was found in this picture")
    # Pictures exported from EMNIST are often as sideways as its files.
    with errors_about(folder):
        check_values(images)
        is_sideways = options.orientation == "auto" and is_transposed(images, labels, images.mT)
        if is_sideways or options.orientation == "transposed":
            images = images.mT
        return Dataset(folder.resolve().name, standard_scale(images), labels)


def _pictures_by_name(folder: Path, part: Part) -> dict[str, list[Path]]:
    subfolders = {path.name: path for path in visible(folder, "*") if path.is_dir()}
    parts = of_part(subfolders, part)
    if len(parts) == 1 and not _as_digits(parts) and _pictures(subfolders[parts[0]], "*/*"):
        return _pictures_by_name(subfolders[parts[0]], part)
    found = {name: paths for name, path in subfolders.items() if (paths := _pictures(path, "**/*"))}
    if not found or all(any(said & set(words(name)) for said in PARTS.values()) for name in found):
        raise DigitpadError(
            "expected a subfolder of pictures for each class, such as 0 to 9; "
            "for other forms, name the file"
        )
    return found


def _pictures(folder: Path, pattern: str) -> list[Path]:
    return [path for path in visible(folder, pattern) if path.suffix.lower() in PICTURE_SUFFIXES]


def _as_digits(names: Sequence[str]) -> list[int]:
    """`7`, `07`, `digit_7` and `seven` all mean 7, if every name says a digit and no more."""
    digits, remainders = [], set()
    for name in names:
        parts = words(re.sub(r"([0-9]+)", r" \1 ", name))
        numbers = [part for part in parts if part in SPELLED or re.fullmatch(r"[0-9]+", part)]
        said = {SPELLED.index(part) if part in SPELLED else int(part) for part in numbers}
        if len(said) != 1 or min(said) >= DIGITS or re.match(r"-\d", name):
            return []
        digits.append(min(said))
        remainders.add("".join(part for part in parts if part not in numbers))
    return digits if len(remainders - {""}) <= 1 else []


def _as_they_are(paths: list[Path]) -> Array | None:
    """Small pictures of one size are a prepared set, whose framing is kept. Others give None."""
    greys: list[Array] = []
    for path in track(paths, "Reading pictures"):
        picture = open_picture(path)
        is_small = min(picture.size) >= MIN_SIDE and max(picture.size) <= MAX_NATIVE_SIDE
        if not is_small or (greys and picture.size[::-1] != greys[0].shape):
            return None
        greys.append(to_bytes(grey_levels(picture)))
    return np.stack(greys)
