"""From a file of arrays, in any format, to a data set: find the labels, then the way up."""

from pathlib import Path

from digitpad.base.arrays import Array, Integers
from digitpad.base.errors import DigitpadError, errors_about
from digitpad.data.dataset import Dataset
from digitpad.data.readers.columns import split_columns
from digitpad.data.readers.formats import read_arrays
from digitpad.data.readers.image_layout import layouts, layouts_for, no_images, without_channels
from digitpad.data.readers.names import is_label_column, labels_beside
from digitpad.data.readers.orientation import upright
from digitpad.data.readers.picking import pick_images, pick_labels
from digitpad.data.readers.scale import check_values, standard_scale
from digitpad.data.readers.stored import Options, Stored
from digitpad.data.readers.stored_labels import as_labels, could_be_labels


def read_array_file(path: Path, labels_path: Path | None, options: Options) -> Dataset:
    with errors_about(path):
        arrays = read_arrays(path)
        name = pick_images(arrays, options.part)
        stored = arrays[name]
        _check_numbers(stored.values)
        if labels_path:
            labels = _read_labels(labels_path, stored, options)
        elif inside := pick_labels(arrays, options.part, name):
            with errors_about(inside):
                labels = as_labels(arrays[inside])
        else:
            labels = None
        pixels, labels = _pixels_and_labels(path, stored, labels, options)
        possible = layouts_for(len(labels), pixels, options.shape)
        check_values(possible[0].images)
        images, digits = upright(possible, labels, options.orientation)
        return Dataset(path.name, standard_scale(images), digits)


def _check_numbers(values: Array) -> None:
    if not values.size:
        raise DigitpadError("there are no images")
    if values.dtype.kind not in "buif":
        raise DigitpadError("it holds text, not numbers")
    if values.ndim < 2 or (could_be_labels(values) and values.shape[1] <= 10):
        raise DigitpadError("this looks like a file of labels; name the file of images instead")


def _pixels_and_labels(
    path: Path, stored: Stored, labels: Integers | None, options: Options
) -> tuple[Array, Integers]:
    """Labels already found come first, then those in the rows, then a file beside this one."""
    pixels = without_channels(stored.values)
    has_label_column = options.label_column != "auto" or any(map(is_label_column, stored.header))
    counts = [len(layout.images) for layout in layouts(pixels, options.shape)]
    if labels is None and counts and not has_label_column:
        labels = _labels_beside(path, stored, options)
    if pixels.ndim == 2 and (labels is None or len(labels) not in counts or has_label_column):
        pixels, column = split_columns(stored, options)
        if labels is None:
            labels = as_labels(column) if column else _labels_beside(path, stored, options)
    if labels is not None:
        return pixels, labels
    if not layouts(pixels, options.shape):
        raise no_images(pixels, options.shape)
    raise DigitpadError(
        "there are no labels in this file or beside it; "
        f"name their file with --{options.part}-labels"
    )


def _labels_beside(path: Path, images: Stored, options: Options) -> Integers | None:
    beside = labels_beside(path)
    return _read_labels(beside, images, options) if beside else None


def _read_labels(path: Path, images: Stored, options: Options) -> Integers:
    with errors_about(f"labels {path}"):
        arrays = read_arrays(path)
        name = pick_labels(arrays, options.part)
        if name is None:
            raise DigitpadError("there are no labels")
        stored = arrays[name]
        labels = as_labels(stored)
    # pandas heads a single column with a 0, which shows only in being one label too many.
    from_pandas = "0" in images.header and len(stored.lines) == len(images.values) + 1
    return labels[1:] if from_pandas and labels[0] == 0 else labels
