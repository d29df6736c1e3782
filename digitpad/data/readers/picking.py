"""Pick the images and the labels from a file of several arrays, such as Keras's mnist.npz."""

import numpy as np

from digitpad.base.arrays import DIGITS
from digitpad.base.errors import DigitpadError
from digitpad.data.readers import names
from digitpad.data.readers.image_layout import layouts, without_channels
from digitpad.data.readers.orientation import likeliest
from digitpad.data.readers.stored import Options, Part, Stored
from digitpad.data.readers.stored_labels import could_be_labels


def joined_by_digit(arrays: dict[str, Stored], options: Options) -> dict[str, Stored]:
    """Arrays with names such as train0 to train9 become x and y. Others stay as they are."""
    chosen = [name for name in names.of_part(arrays, options.part) if arrays[name].values.ndim > 1]
    chosen = [name for name in chosen if arrays[name].values.size > 1]
    digits = names.digits_named(chosen)
    is_count = len(chosen) < DIGITS and any(map(names.is_merely_numbered, chosen))
    if is_count or not 1 < len(set(digits)) == len(chosen):
        return arrays
    parts = [without_channels(arrays[name].values) for name in chosen]
    possible = layouts(parts[0], options.shape)
    axis = -1 if possible and len(likeliest(possible, True)) != len(parts[0]) else 0
    try:
        joined = np.concatenate(parts, axis)
    except ValueError as error:
        raise DigitpadError(f"the images in {', '.join(chosen)} differ in size") from error
    return {"x": Stored(joined), "y": Stored(np.repeat(digits, [p.shape[axis] for p in parts]))}


def pick_images(arrays: dict[str, Stored], part: Part) -> str:
    tables = [name for name in arrays if arrays[name].values.ndim > 1]
    found = [n for n in tables if not (names.names_labels(n) or could_be_labels(arrays[n].values))]
    found = names.of_part(arrays if len(arrays) == 1 else found, part)
    found = list(filter(names.names_images, found)) or found
    # scikit-learn's digits come twice: flat as `data`, and square as `images`.
    if len({arrays[name].values.size for name in found}) == 1:
        found = [name for name in found if arrays[name].values.ndim > 2] or found
    return _only(found, "images", arrays)


def pick_labels(arrays: dict[str, Stored], part: Part, images: str | None = None) -> str | None:
    """The labels of the array called `images`, or those in a file of labels."""
    others = [name for name in names.of_part(arrays, part) if name != images]
    found = [name for name in others if names.names_labels(name) or names.is_label_column(name)]
    found = found or [n for n in others if len(arrays) == 1 or could_be_labels(arrays[n].values)]
    if images is not None:
        lengths = set(arrays[images].values.shape) - {1}
        matching = [name for name in found if lengths & set(arrays[name].values.shape)]
        found = matching or list(filter(names.names_labels, found))
    return _only(found, "labels", arrays) if found or images is None else None


def _only(found: list[str], what: str, arrays: dict[str, Stored]) -> str:
    if len(found) != 1:
        listing = ", ".join(f"{name} {stored.values.shape}" for name, stored in arrays.items())
        raise DigitpadError(
            f"cannot tell which array holds the {what} among {listing[:300]}; "
            "call them x and y, or x_train, y_train, x_test and y_test"
        )
    return found[0]
