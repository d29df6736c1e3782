"""From arrays, in a file or in memory, to a data set: find the labels, then the way up."""

import os
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from digitpad.base.arrays import DIGITS, Array
from digitpad.base.errors import DigitpadError, errors_about
from digitpad.data.dataset import Dataset
from digitpad.data.readers.columns import in_pixel_order, take_apart
from digitpad.data.readers.formats import read_arrays
from digitpad.data.readers.image_layout import layouts, layouts_for, without_channels
from digitpad.data.readers.label_text import read_label_text
from digitpad.data.readers.names import is_emnist, label_columns, labels_beside
from digitpad.data.readers.orientation import likeliest, upright
from digitpad.data.readers.picking import joined_by_digit, pick_images, pick_labels
from digitpad.data.readers.scale import check_values, standard_scale
from digitpad.data.readers.stored import Options, Stored
from digitpad.data.readers.stored_labels import could_be_labels, labels_in
from digitpad.ink.stacks import MIN_SIDE, as_numbers, runs_on_downwards

Source: TypeAlias = str | os.PathLike[str] | ArrayLike

IN_ORDER = "in-order"


def read_array_file(path: Path, labels: Source | None, options: Options) -> Dataset:
    with errors_about(path):
        arrays = joined_by_digit(read_arrays(path), options)
        images = _checked(arrays[name := pick_images(arrays, options.part)])
        if labels is None and (inside := pick_labels(arrays, options.part, name)):
            with errors_about(inside):
                labels = labels_in(arrays[inside])
        return _dataset(path.name, images, labels, labels_beside(path), options)


def read_array(images: Any, labels: Source | None, options: Options) -> Dataset:
    header = [str(heading) for heading in getattr(images, "columns", ())]
    if len(header) >= MIN_SIDE**2:  # a data frame with a column for each pixel
        stored = Stored.of((np.asarray(images[heading]) for heading in images.columns), header)
    else:
        stored = Stored(as_numbers(images))
    return _dataset("array", _checked(stored), labels, None, options)


def read_unlabelled(path: Path, are_digits: bool) -> Array:
    """The images of a file that needs no labels, and whose ids or labels are left aside."""
    with errors_about(path):
        arrays = joined_by_digit(read_arrays(path), options := Options("test"))
        stored = _checked(arrays[pick_images(arrays, options.part)])
        possible = [] if stored.words else layouts(stored.values, None)
        if (values := stored.values).ndim == 2:
            try:
                possible += layouts(take_apart(stored, options)[0], None)
            except DigitpadError:
                if not possible:  # or else its columns may be images, with no labels among them
                    raise
            if max(values.shape) <= 128 and not stored.words and runs_on_downwards(values):
                possible += layouts(values[None], None)[:1]  # the table is one picture
        if not possible:
            advice = "save them as an array of (n, height, width)"
            raise DigitpadError(f"cannot tell the size of the images in {values.shape}; {advice}")
        check_values(possible[0].images)
        return standard_scale(likeliest(possible, are_digits))


def _checked(stored: Stored) -> Stored:
    if not (values := stored.values).size:
        raise DigitpadError("there are no images")
    if values.dtype.kind not in "buif":
        raise DigitpadError("it holds text, not numbers")
    if values.ndim < 2 or (could_be_labels(values) and (len(values) > 1 or values.size < 16)):
        raise DigitpadError("this looks like a file of labels; name the file of images instead")
    return in_pixel_order(stored) if values.ndim == 2 else Stored(without_channels(values))


def _dataset(
    name: str, stored: Stored, given: Source | None, beside: Path | None, options: Options
) -> Dataset:
    """Labels that are given come first, then those in the rows, then a file beside this one."""
    pixels = stored.values
    counts = [len(layout.images) for layout in layouts(pixels, options.shape)]
    has_label_column = options.label_column != "auto" or label_columns(stored.header)
    is_all_pixels = pixels.ndim > 2 or bool(counts and not has_label_column and not stored.words)
    source = beside if given is None and is_all_pixels else given
    labels = None if source is None else _labels(source, stored, counts, options)
    if pixels.ndim == 2 and not (is_all_pixels and labels is not None and len(labels) in counts):
        pixels, columns = take_apart(stored, options)
        if labels is None:
            labels = labels_in(stored, columns) if columns else None
            # A column that never repeats, or never changes, holds ids or a remark.
            is_guess = labels is None or len(np.unique(labels)) in (1, len(labels))
            if beside and is_guess and not has_label_column:
                labels = _labels(beside, stored, [], options)
    possible = layouts_for(None if labels is None else len(labels), pixels, options.shape)
    if labels is None:
        raise DigitpadError(
            f"there are no labels in this file or beside it; name their file with --{options.part}"
            f"-labels, or give {IN_ORDER} there if it holds 0 to 9 in ten equal runs"
        )
    check_values(possible[0].images)
    is_letters = is_emnist(name) and len(np.unique(labels)) > DIGITS
    said = "transposed" if is_letters and options.orientation == "auto" else options.orientation
    images, labels = upright(possible, labels, said)
    return Dataset(name, standard_scale(images), labels)


def _labels(source: Source, images: Stored, counts: list[int], options: Options) -> Array:
    counts = [*counts, len(images.values)]
    if not isinstance(source, str | os.PathLike):
        return labels_in(Stored(np.asarray(source)))
    if source == IN_ORDER:
        if not (tenths := [count // DIGITS for count in counts if count % DIGITS == 0]):
            raise DigitpadError(f"{counts[0]:,} images cannot be ten equal runs, one of each digit")
        return np.arange(DIGITS, dtype=np.int64).repeat(tenths[0])
    with errors_about(f"labels {source}"):
        read_text = partial(read_label_text, counts=counts, by_pandas="0" in images.header)
        arrays = read_arrays(Path(source), read_text)
        return labels_in(arrays[pick_labels(arrays, options.part) or ""])
