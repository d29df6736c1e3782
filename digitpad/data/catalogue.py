"""Find a data set by its name or its path."""

import os
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from digitpad.base.errors import DigitpadError, errors_about
from digitpad.data.dataset import Dataset
from digitpad.data.readers.array_file import Source, read_array, read_array_file
from digitpad.data.readers.bundled import mfeat, mnist
from digitpad.data.readers.ndjson import read_ndjson
from digitpad.data.readers.stored import LabelColumn, Options, Orientation, Part, Shape
from digitpad.data.shelf import shelf_of
from digitpad.data.store import COLLECTION, MY_DIGITS, Store
from digitpad.ink.drawings import DRAWING_SUFFIXES


def _handwriting() -> Dataset:
    from digitpad.data.handwriting import handwriting  # only this set needs the style generator

    return handwriting()


def _collection(name: str) -> Dataset:
    shelf = shelf_of(Store())
    if not (found := shelf.find(name)):
        raise DigitpadError(f"{name}: there is no collection of this name")
    if not len(drawn := shelf.dataset(found)):
        what = "digits" if found == MY_DIGITS else "examples"
        raise DigitpadError(f"{found}: you have not taught any {what} yet")
    return drawn


_NAMED: dict[str, tuple[Callable[[], Dataset], str]] = {
    "mnist-train": (partial(mnist, "train"), "MNIST's 60,000 training images, 28×28"),
    "mnist-test": (partial(mnist, "test"), "MNIST's 10,000 test images, 28×28"),
    "mfeat-train": (partial(mfeat, "train"), "UCI Multiple Features: 1,000 to train on, 16×15"),
    "mfeat-test": (partial(mfeat, "test"), "UCI Multiple Features: 1,000 to test on, 16×15"),
    "handwriting": (_handwriting, "What the shipped models learn from"),
    MY_DIGITS: (partial(_collection, MY_DIGITS), "The digits that you taught"),
}
NAMED_SETS = {name: description for name, (_, description) in _NAMED.items()}


def collection_names() -> list[str]:
    """None, if the store cannot be read: that must not get in the way of other data."""
    try:
        return list(shelf_of(Store()).collections)
    except DigitpadError:
        return []


def is_own_collection(source: str) -> bool:
    """Whether it names a collection other than My digits."""
    is_digits = source.removeprefix(COLLECTION).casefold() == MY_DIGITS
    return source not in _NAMED and not is_digits and _named(source) is not None


def _named(source: str) -> Callable[[], Dataset] | None:
    """A file goes before a collection of the same name."""
    if source in _NAMED:
        return _NAMED[source][0]
    name, is_explicit = source.removeprefix(COLLECTION), source.startswith(COLLECTION)
    if is_explicit or (
        not os.path.exists(source)  # noqa: PTH110
        and name.casefold() in map(str.casefold, collection_names())
    ):
        return partial(_collection, name)
    return None


def load_dataset(
    source: Source,
    labels: Source | None = None,
    *,
    part: Part = "train",
    orientation: Orientation = "auto",
    label_column: LabelColumn = "auto",
    shape: Shape | None = None,
) -> Dataset:
    """One of `NAMED_SETS`, the file or folder at a path, a collection, or an array of images.

    `labels` is a file or an array of labels, where they are neither with the images nor beside
    them, or "in-order" if the images are the digits 0 to 9 in ten equal runs.
    `part` chooses from a file or folder that holds both a training and a test set. The other
    options settle what the content of a file leaves open, and named sets ignore them.
    """
    options = Options(part, orientation, label_column, shape and (*shape,))
    if isinstance(labels, str | os.PathLike) and not os.fspath(labels):
        labels = None
    if not isinstance(source, str | os.PathLike):
        return read_array(source, labels, options)
    path = Path(source)
    named = _named(source) if isinstance(source, str) else None
    with errors_about(source):
        if not named and not (os.fspath(source) and path.exists()):
            names = ", ".join(dict.fromkeys([*_NAMED, *collection_names()]))
            raise DigitpadError(f"no such file or folder, and none of {names}")
        is_drawings = path.suffix.lower() in DRAWING_SUFFIXES
        if labels is not None and (named or is_drawings or path.is_dir()):
            raise DigitpadError("this set has its own labels, so no others can be used")
    if named:
        return named()
    try:
        if path.is_dir():
            from digitpad.data.readers.folder import read_folder  # pictures are slow to import

            return read_folder(path, options)
        if is_drawings:
            return read_ndjson(path)
        return read_array_file(path, labels, options)
    except MemoryError as error:
        raise DigitpadError(f"{source}: there is not enough memory for this data set") from error


def parse_shape(text: str) -> Shape | None:
    """'16x15' → (16, 15); nothing → None."""
    if not text.strip():
        return None
    if sides := re.fullmatch(r"\s*(\d{1,5})\s*[xX×,]\s*(\d{1,5})\s*", text):
        return int(sides[1]), int(sides[2])
    raise DigitpadError(f"expected a shape such as 16x15 (height, then width), not {text!r}")
