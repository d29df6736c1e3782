"""A folder with one subfolder of pictures for each class."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from digitpad.base.arrays import Array
from digitpad.base.errors import DigitpadError, errors_about
from digitpad.base.listing import visible
from digitpad.base.progress import track
from digitpad.data.dataset import Dataset
from digitpad.data.readers.names import PARTS, digits_named, of_part, words
from digitpad.data.readers.orientation import is_transposed
from digitpad.data.readers.scale import check_values, standard_scale
from digitpad.data.readers.source import check_size
from digitpad.data.readers.stored import Options, Part, Stored
from digitpad.data.readers.stored_labels import plain_labels
from digitpad.ink.fit import SIDE
from digitpad.ink.levels import to_bytes
from digitpad.ink.picture_files import PAGED_SUFFIXES, is_picture
from digitpad.ink.pictures import count_pages, grey_levels, open_picture
from digitpad.ink.stacks import MIN_SIDE
from digitpad.page.marks import single_mark

MAX_NATIVE_SIDE = 64

Picture = tuple[Path | bytes, int]  # a file or its content, and a page


def read_folder(folder: Path, options: Options) -> Dataset:
    with errors_about(folder):
        files = _pictures_by_name(folder, options.part)
        names = list(files)
        classes = plain_labels(Stored(np.array(digits_named(names) or names)))
    pages = [[page for path in paths for page in _pages(path)] for paths in files.values()]
    labels = classes.repeat([len(some) for some in pages])
    images = as_stack([page for some in pages for page in some])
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
    if len(parts) == 1 and not digits_named(parts) and _pictures(subfolders[parts[0]], "*/*"):
        return _pictures_by_name(subfolders[parts[0]], part)
    found = {name: paths for name, path in subfolders.items() if (paths := _pictures(path, "**/*"))}
    if not found or all(any(said & set(words(name)) for said in PARTS.values()) for name in found):
        raise DigitpadError(
            "expected a subfolder of pictures for each class, such as 0 to 9; "
            "for other forms, name the file"
        )
    return found


def _pictures(folder: Path, pattern: str) -> list[Path]:
    return [path for path in visible(folder, pattern) if is_picture(path)]


def _pages(path: Path) -> list[Picture]:
    count = count_pages(path) if path.suffix.lower() in PAGED_SUFFIXES else 1
    return [(path, page + 1) for page in range(count)]


def as_stack(pictures: Sequence[Picture]) -> Array:
    """Small pictures of one size are a prepared set, whose framing is kept. Others are fitted."""
    check_size(len(pictures) * SIDE**2)
    images: list[Array] = []
    for source, page in track(pictures, "Reading pictures"):
        picture = open_picture(source, page)
        is_small = min(picture.size) >= MIN_SIDE and max(picture.size) <= MAX_NATIVE_SIDE
        if not is_small or (images and picture.size[::-1] != images[0].shape):
            images = []
            break
        images.append(to_bytes(grey_levels(picture)))
    for source, page in track(pictures[len(images) :], "Reading pictures"):
        images.append(to_bytes(single_mark(open_picture(source, page))))
        if not images[-1].any():
            name = source if isinstance(source, Path) else f"row {len(images)}"
            raise DigitpadError(f"{name}: no digit or other mark was found in this picture")
    return np.stack(images)
