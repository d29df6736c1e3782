"""What the name of a file, an array or a column says about its content."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from pathlib import Path

from digitpad.data.readers.stored import Part

LABELS = {"y", "label", "labels", "lbl", "lbls", "target", "targets", "class", "classes", "gnd"}
IMAGES = {"x", "image", "images", "img", "imgs", "digits", "data", "features", "fea", "pixels"}
FORMATS = {"gz", "idx1", "idx2", "idx3", "ubyte", "npy", "npz", "mat", "csv", "tsv", "txt", "dat"}
PARTS = {"train": {"train", "training"}, "test": {"test", "testing", "t10k"}}
HELD_OUT = {"val", "valid", "validation"}


def words(name: str) -> list[str]:
    """`TrainDigits.npy`, `train_digits.npy` and `traindigits.npy` have the same words."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()
    spaced = re.sub(r"(train(ing)?|test(ing)?|images?|labels?)", r" \1 ", spaced)
    return re.findall(r"[^\W_]+", spaced)


def names_labels(name: str) -> bool:
    return not LABELS.isdisjoint(words(name))


def names_images(name: str) -> bool:
    return not IMAGES.isdisjoint(words(name)) and not names_labels(name)


def is_label_column(heading: str) -> bool:
    return " ".join(words(heading)) in LABELS | {"digit", "class label", "digit label"}


def is_id_column(heading: str) -> bool:
    return " ".join(words(heading)) in {"", "id", "index", "image id", "row", "unnamed 0"}


def of_part(names: Iterable[str], part: Part) -> list[str]:
    """The names that mention `part`; failing that, those that mention no part; or else all."""
    said = {name: set(words(name)) for name in names}
    any_part = HELD_OUT.union(*PARTS.values())
    return (
        [name for name in said if said[name] & PARTS[part]]
        or [name for name in said if not said[name] & any_part]
        or list(said)
    )


def labels_beside(path: Path) -> Path | None:
    """The file whose name differs from this one's only in saying labels, and in its format."""

    def subject(name: str) -> list[str]:
        return sorted(set(words(name)) - LABELS - IMAGES - FORMATS)

    if names_labels(path.name):
        return None
    found = [
        other
        for other in sorted(path.parent.glob("[!.]*"))
        if names_labels(other.name) and subject(other.name) == subject(path.name)
    ]
    return max(
        filter(Path.is_file, found),
        key=lambda other: SequenceMatcher(None, other.name, path.name).ratio(),
        default=None,
    )
