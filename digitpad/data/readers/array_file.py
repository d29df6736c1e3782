"""From arrays, in a file or in memory, to a data set: find the labels, then the way up."""

import os
from functools import partial
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from digitpad.base.arrays import DIGITS, Array
from digitpad.base.errors import DigitpadError, errors_about
from digitpad.data.dataset import Dataset
from digitpad.data.readers.columns import find_columns, labels_of, pixels_in
from digitpad.data.readers.formats import read_arrays
from digitpad.data.readers.image_layout import layouts, layouts_for, no_images, without_channels
from digitpad.data.readers.label_text import read_label_text
from digitpad.data.readers.names import (
    digits_named,
    is_emnist,
    is_label_column,
    is_merely_numbered,
    labels_beside,
    of_part,
)
from digitpad.data.readers.orientation import likeliest, upright
from digitpad.data.readers.picking import pick_images, pick_labels
from digitpad.data.readers.scale import check_values, standard_scale
from digitpad.data.readers.stored import Options, Stored
from digitpad.data.readers.stored_labels import could_be_labels, labels_in
from digitpad.ink.stacks import as_numbers, runs_on_downwards

Source: TypeAlias = str | os.PathLike[str] | ArrayLike

IN_ORDER = "in-order"


def read_array_file(path: Path, labels: Source | None, options: Options) -> Dataset:
    with errors_about(path):
        arrays = read_arrays(path)
        if labels is None and (by_digit := _one_for_each_digit(arrays, options)):
            return _dataset(path.name, by_digit[0], by_digit[1], None, options)
        name = pick_images(arrays, options.part)
        _check_numbers(arrays[name].values)
        if labels is None and (inside := pick_labels(arrays, options.part, name)):
            with errors_about(inside):
                labels = labels_in(arrays[inside])
        return _dataset(path.name, arrays[name], labels, labels_beside(path), options)


def read_array(images: ArrayLike, labels: Source | None, options: Options) -> Dataset:
    values = as_numbers(images)
    _check_numbers(values)
    header = [str(heading) for heading in getattr(images, "columns", ())]
    return _dataset("array", Stored(values, header), labels, None, options)


def read_unlabelled(path: Path, are_digits: bool) -> Array:
    """The images of a file that needs no labels, and whose ids or labels are left aside."""
    with errors_about(path):
        arrays, options = read_arrays(path), Options("test")
        stored = (_one_for_each_digit(arrays, options) or [arrays[pick_images(arrays, "test")]])[0]
        _check_numbers(stored.values)
        pixels = without_channels(stored.values)
        possible = [] if stored.words else layouts(pixels, None)
        if pixels.ndim == 2:
            try:
                possible += layouts(pixels_in(stored, find_columns(stored, options).pixels), None)
            except DigitpadError:
                if not possible:  # or else its columns may be images, with no labels among them
                    raise
            if max(pixels.shape) <= 128 and not stored.words and runs_on_downwards(pixels):
                possible += layouts(pixels[None], None)[:1]  # the table is one picture
        if not possible:
            raise DigitpadError(
                f"cannot tell the size of the images in {pixels.shape} values; "
                "save them as an array of (n, height, width)"
            )
        check_values(possible[0].images)
        return standard_scale(likeliest(possible, are_digits))


def _one_for_each_digit(arrays: dict[str, Stored], options: Options) -> tuple[Stored, Array] | None:
    """Arrays with names such as train0 to train9, joined, and their labels."""
    names = [name for name in of_part(arrays, options.part) if arrays[name].values.size > 1]
    digits = digits_named(names)
    is_count = len(names) < DIGITS and any(map(is_merely_numbered, names))
    if is_count or not 1 < len(set(digits)) == len(names):
        return None
    for name in names:
        _check_numbers(arrays[name].values)
    parts = [without_channels(arrays[name].values) for name in names]
    if not (possible := layouts(parts[0], options.shape)):
        raise no_images(parts[0], options.shape)
    axis = 0 if len(likeliest(possible, True)) == len(parts[0]) else -1
    try:
        joined = np.concatenate(parts, axis)
    except ValueError as error:
        raise DigitpadError(f"the images in {', '.join(names)} differ in size") from error
    return Stored(joined), np.repeat(digits, [part.shape[axis] for part in parts])


def _check_numbers(values: Array) -> None:
    if not values.size:
        raise DigitpadError("there are no images")
    if values.dtype.kind not in "buif":
        raise DigitpadError("it holds text, not numbers")
    if values.ndim < 2 or (could_be_labels(values) and (len(values) > 1 or values.size < 16)):
        raise DigitpadError("this looks like a file of labels; name the file of images instead")


def _dataset(
    name: str, stored: Stored, given: Source | None, beside: Path | None, options: Options
) -> Dataset:
    pixels, labels = _pixels_and_labels(stored, given, beside, options)
    possible = layouts_for(len(labels), pixels, options.shape)
    check_values(possible[0].images)
    orientation = options.orientation
    if orientation == "auto" and is_emnist(name) and np.unique(labels).size > DIGITS:
        orientation = "transposed"
    images, labels = upright(possible, labels, orientation)
    return Dataset(name, standard_scale(images), labels)


def _pixels_and_labels(
    stored: Stored, given: Source | None, beside: Path | None, options: Options
) -> tuple[Array, Array]:
    """Labels that are given come first, then those in the rows, then a file beside this one."""
    pixels = without_channels(stored.values)
    has_label_column = options.label_column != "auto" or any(map(is_label_column, stored.header))
    counts = [len(layout.images) for layout in layouts(pixels, options.shape)]
    is_all_pixels = bool(counts) and not has_label_column and not stored.words
    if given is None and is_all_pixels:
        given = beside
    labels = None if given is None else _labels(given, stored, counts or [len(pixels)], options)
    if pixels.ndim == 2 and not (is_all_pixels and labels is not None and len(labels) in counts):
        columns = find_columns(stored, options)
        pixels = pixels_in(stored, columns.pixels)
        if labels is None and columns.labels:
            labels = labels_of(stored, columns.labels)
        elif labels is None and beside:
            labels = _labels(beside, stored, [len(pixels)], options)
    if labels is not None:
        return pixels, labels
    if not layouts(pixels, options.shape):
        raise no_images(pixels, options.shape)
    raise DigitpadError(
        "there are no labels in this file or beside it; name their file with "
        f"--{options.part}-labels, or give {IN_ORDER} there if it holds 0 to 9 in ten equal runs"
    )


def _labels(source: Source, images: Stored, counts: list[int], options: Options) -> Array:
    if not isinstance(source, str | os.PathLike):
        return labels_in(Stored(np.asarray(source)))
    if source == IN_ORDER:
        count = next((count for count in counts if count % DIGITS == 0), None)
        if count is None:
            raise DigitpadError(f"{counts[0]:,} images cannot be ten equal runs, one of each digit")
        return np.arange(DIGITS, dtype=np.int64).repeat(count // DIGITS)
    with errors_about(f"labels {source}"):
        counts = [*counts, len(images.values)]
        arrays = read_arrays(Path(source), partial(read_label_text, counts=counts))
        name = pick_labels(arrays, options.part)
        if name is None:
            raise DigitpadError("there are no labels")
        stored = arrays[name]
        # pandas heads a single column with a 0, which shows only in being one label too many.
        from_pandas = "0" in images.header and len(stored.lines) == len(images.values) + 1
        if from_pandas and stored.values[0, -1] == "0":
            stored = Stored(stored.values[1:], stored.header, stored.lines[1:])
        return labels_in(stored)
