"""What every reader makes of a file, and what the user may say about it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias, get_args

import numpy as np

from digitpad.base.arrays import Array
from digitpad.base.errors import DigitpadError
from digitpad.data.readers.text_cells import as_floats
from digitpad.ink.stacks import MIN_SIDE

Part: TypeAlias = Literal["train", "test"]
Orientation: TypeAlias = Literal["auto", "upright", "transposed"]
LabelColumn: TypeAlias = Literal["auto", "first", "last"]
Shape: TypeAlias = tuple[int, int]

MAX_SIDE = 1024
EXACT = 1e7  # float32 would round a longer whole number, so its text is kept too


@dataclass(frozen=True, eq=False)
class Stored:
    """An array as it lies in a file. A table may also have headings, line numbers and words."""

    values: Array  # with NaN in place of a word
    header: Sequence[str] = ()
    lines: Sequence[int] = ()
    words: Mapping[int, Array] = field(default_factory=dict)  # columns that are not all numbers

    @classmethod
    def of(cls, columns: Iterable[Array], header: Sequence[str] = ()) -> "Stored":
        """A table of these columns, each of numbers or of text."""
        numbers, words = [], {}
        for place, column in enumerate(columns):
            numbers.append(column if column.dtype.kind in "buif" else as_floats(column))
            if numbers[-1].dtype.kind == "f" and not (abs(numbers[-1]) < EXACT).all():
                words[place] = column
        return cls(np.stack(numbers, axis=1), header, words=words)

    def cells(self, column: int) -> Array:
        return self.words.get(column, self.values[:, column])

    def fault(self, row: int, what: str) -> DigitpadError:
        """An error that says where the user will find a row."""
        place = f"line {self.lines[row]}" if len(self.lines) else f"row {row + 1}"
        return DigitpadError(f"{place}: {what}")

    def check_numbers(self, columns: Iterable[int]) -> None:
        for column in sorted(self.words.keys() & columns):
            for row in np.flatnonzero(~np.isfinite(self.values[:, column])).tolist():
                cell = self.words[column][row]
                found = f"holds {str(cell)[:40]!r}" if cell else "is empty"
                raise self.fault(row, f"column {column + 1} {found}, where a number is needed")


@dataclass(frozen=True)
class Options:
    part: Part = "train"
    orientation: Orientation = "auto"
    label_column: LabelColumn = "auto"
    shape: Shape | None = None

    def __post_init__(self) -> None:
        for name, value, choices in (
            ("part", self.part, get_args(Part)),
            ("--orientation", self.orientation, get_args(Orientation)),
            ("--label-column", self.label_column, get_args(LabelColumn)),
        ):
            if value not in choices:
                raise DigitpadError(f"{name} must be one of {', '.join(choices)}, not {value!r}")
        if self.shape is not None and not is_image_size(self.shape):
            sides = f"a height and a width from {MIN_SIDE} to {MAX_SIDE}"
            raise DigitpadError(f"--shape must be {sides}, not {self.shape}")


def is_image_size(shape: Sequence[int]) -> bool:
    return len(shape) == 2 and all(side in range(MIN_SIDE, MAX_SIDE + 1) for side in shape)
