"""Pick the images and the labels from a file of several arrays, such as Keras's mnist.npz."""

from digitpad.base.errors import DigitpadError
from digitpad.data.readers.names import is_label_column, names_images, names_labels, of_part
from digitpad.data.readers.stored import Part, Stored
from digitpad.data.readers.stored_labels import could_be_labels


def pick_images(arrays: dict[str, Stored], part: Part) -> str:
    if len(arrays) == 1:
        return next(iter(arrays))
    found = [
        name
        for name, stored in arrays.items()
        if stored.values.ndim >= 2 and not names_labels(name) and not could_be_labels(stored.values)
    ]
    found = of_part(found, part)
    found = list(filter(names_images, found)) or found
    # scikit-learn's digits come twice: flat as `data`, and square as `images`.
    if len({arrays[name].values.size for name in found}) == 1:
        found = [name for name in found if arrays[name].values.ndim > 2] or found
    return _only(found, "images", arrays)


def pick_labels(arrays: dict[str, Stored], part: Part, images: str | None = None) -> str | None:
    """The labels of the array called `images`, or those in a file of labels."""
    others = [name for name in of_part(arrays, part) if name != images]
    found = [name for name in others if names_labels(name) or is_label_column(name)] or [
        name for name in others if len(arrays) == 1 or could_be_labels(arrays[name].values)
    ]
    if images is not None:
        lengths = set(arrays[images].values.shape) - {1}
        matching = [name for name in found if lengths & set(arrays[name].values.shape)]
        found = matching or list(filter(names_labels, found))
    return _only(found, "labels", arrays) if found else None


def _only(found: list[str], what: str, arrays: dict[str, Stored]) -> str:
    if len(found) != 1:
        listing = ", ".join(f"{name} {stored.values.shape}" for name, stored in arrays.items())
        raise DigitpadError(
            f"cannot tell which array holds the {what} among {listing[:300]}; "
            "call them x and y, or x_train, y_train, x_test and y_test"
        )
    return found[0]
