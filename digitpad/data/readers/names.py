"""What the name of a file, an array or a column says about its content."""

import re
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from pathlib import Path

from digitpad.base.arrays import DIGITS
from digitpad.data.readers.stored import Part

LABELS = {"y", "label", "labels", "lbl", "lbls", "target", "targets", "class", "classes", "gnd"}
IMAGES = {"x", "image", "images", "img", "imgs", "digits", "data", "features", "fea", "pixels"}
FORMATS = {
    *("gz", "idx1", "idx2", "idx3", "ubyte", "int", "npy", "npz", "mat", "h5", "hdf5", "parquet"),
    *("csv", "tsv", "txt", "dat", "arff", "xlsx", "xlsm", "xlsb", "xls", "ods"),
}
PARTS = {"train": {"train", "training"}, "test": {"test", "testing", "t10k"}}
LABEL_HEADINGS = {"digit", "class label", "digit label", "word", "character", "letter", "symbol"}
HELD_OUT = {"val", "valid", "validation"}
SPELLED = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
TEXTBOOK = {"azip": "dzip", "testzip": "dtest"}  # Eldén's images, and their labels


def words(name: str) -> list[str]:
    """`TrainDigits.npy`, `train_digits.npy` and `traindigits.npy` have the same words."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()
    spaced = re.sub(r"(train(ing)?|test(ing)?|images?|labels?)", r" \1 ", spaced)
    return re.findall(r"[^\W_]+", spaced)


def names_labels(name: str) -> bool:
    return not LABELS.isdisjoint(words(name))


def names_images(name: str) -> bool:
    return not IMAGES.isdisjoint(words(name)) and not names_labels(name)


def names_data_file(name: str) -> bool:
    return not FORMATS.isdisjoint(words(name)[-1:])


def is_label_column(heading: str) -> bool:
    return " ".join(words(heading)) in LABELS | LABEL_HEADINGS


def label_columns(header: Sequence[str]) -> list[int]:
    return [column for column, heading in enumerate(header) if is_label_column(heading)]


def is_id_column(heading: str) -> bool:
    return " ".join(words(heading)) in {"", "id", "index", "image id", "row", "unnamed 0"}


def is_emnist(name: str) -> bool:
    """EMNIST's own files, which hold letters too, and all of them column by column."""
    return bool(re.match(r"emnist-[a-z]+(-(train|test)(-images.idx3|\.csv)|\.mat)", name.lower()))


def header_among(rows: list[list[str]], width: int) -> list[str]:
    """Of the rows above a table, the last wide one. R gives its row names no heading."""
    wide = [row[:width] for row in rows if len(row) >= max(width - 1, 1)]
    wide = [row for row in wide if label_columns(row)] or wide
    return [""] * (width - len(wide[-1])) + wide[-1] if wide else []


def of_part(names: Iterable[str], part: Part) -> list[str]:
    """The names that mention `part`; failing that, those that mention no part; or else all."""
    said = {name: set(words(name)) for name in names}
    any_part = HELD_OUT.union(*PARTS.values())
    return (
        [name for name in said if said[name] & PARTS[part]]
        or [name for name in said if not said[name] & any_part]
        or list(said)
    )


def digits_named(names: Sequence[str]) -> list[int]:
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


def is_merely_numbered(name: str) -> bool:
    """`arr_1` and `Sheet2` count things, where `digit1` and `train2` name a class."""
    said = set(words(re.sub(r"\d", " ", name)))
    return not said <= {"digit", "digits", "class", *SPELLED}.union(*PARTS.values())


def labels_beside(path: Path) -> Path | None:
    """The file whose name differs only in saying labels, in its format, or in giving no size."""

    def subject(name: str) -> set[str]:
        return set(words(name)) - LABELS - IMAGES - FORMATS

    own = subject(path.name)
    sizeless = {word for word in own if not re.fullmatch(r"(\d\d)\1|\d+x\d+|784|256", word)}
    found = [
        other
        for other in sorted(path.parent.glob("[!.]*"))
        if (names_labels(other.name) and subject(other.name) in (own, sizeless))
        or other.stem.lower() == TEXTBOOK.get(path.stem.lower())
    ]
    return max(
        filter(Path.is_file, [] if names_labels(path.name) else found),
        key=lambda other: SequenceMatcher(None, other.name, path.name).ratio(),
        default=None,
    )
