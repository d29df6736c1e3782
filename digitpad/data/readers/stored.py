"""What a reader finds in a file, and what the user may say about it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias, get_args

from digitpad.base.arrays import Array
from digitpad.base.errors import DigitpadError
from digitpad.ink.stacks import MIN_SIDE

Part: TypeAlias = Literal["train", "test"]
Orientation: TypeAlias = Literal["auto", "upright", "transposed"]
LabelColumn: TypeAlias = Literal["auto", "first", "last"]
Shape: TypeAlias = tuple[int, int]

MAX_SIDE = 1024


@dataclass(frozen=True, eq=False)
class Stored:
    """An array as it lies in a file. A text table also has column names and line numbers."""

    values: Array
    header: Sequence[str] = ()
    lines: Sequence[int] = ()
    words: Mapping[int, Array] = field(default_factory=dict)  # columns that are not all numbers

    def place(self, row: int) -> str:
        """Where the user will find a row."""
        return f"line {self.lines[row]}" if len(self.lines) > 1 else f"row {row + 1}"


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
            raise DigitpadError(
                f"--shape must be a height and a width from {MIN_SIDE} to {MAX_SIDE}, "
                f"not {self.shape}"
            )


def is_image_size(shape: Sequence[int]) -> bool:
    return len(shape) == 2 and all(side in range(MIN_SIDE, MAX_SIDE + 1) for side in shape)
