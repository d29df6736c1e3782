"""The cells in a line of text, and the numbers in them."""

import csv
import re
from collections.abc import Sequence
from statistics import median_high

import numpy as np

from digitpad.base.arrays import Array, Floats
from digitpad.base.errors import DigitpadError
from digitpad.base.labels import name_of

SEPARATORS = "\t;|, "  # a space stands for any run of white space
TYPESET = {ord("−"): "-"} | {ord(sign) + 0xFEE0: sign for sign in "-.0123456789"}  # full-width
PICTURE_NAME = re.compile(r"\.(png|jpe?g|bmp|tiff?|gif|webp|heic)$", re.IGNORECASE)


def separator_of(lines: Sequence[str]) -> str:
    """The one that finds the most numbers and file names in a typical line, or else cells."""

    def merit(separator: str) -> tuple[int, int]:
        rows = [split(line[:2000], separator) for line in lines]
        found = [
            [c for c in row if number(c) is not None or PICTURE_NAME.search(c)] for row in rows
        ]
        width = 0 if separator == " " else median_high(map(len, rows))  # "curly brace" is one label
        return median_high(map(len, found)), width

    return max(SEPARATORS, key=merit)


def split(line: str, separator: str) -> list[str]:
    """The cells of a line, without quotes, padding or empty cells at the end."""
    text = " ".join(line.split()) if separator == " " else line
    try:
        cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True), [])
    except csv.Error as error:
        raise DigitpadError(f"this is not a table ({error})") from error
    while cells and not cells[-1].strip():
        cells.pop()
    return [cell.strip() for cell in cells]


def number(cell: str) -> float | None:
    """Spreadsheets write decimal commas, a typeset minus, and an apostrophe before a number."""
    plain = cell if cell.isascii() else cell.translate(TYPESET).strip()
    try:
        # Python would read a numeral of any script, but those are labels in their own right.
        value = float(plain.encode("ascii").replace(b",", b".").strip(b"'"))
    except ValueError:
        return None
    return value if abs(value) < 1e38 else np.nan


def as_floats(cells: Array) -> Floats:
    """With NaN for a word."""
    return np.array([number(name_of(cell)) for cell in cells.flat], np.float32).reshape(cells.shape)


def is_data(cells: Sequence[str]) -> bool:
    """Mostly numbers. A row with one bad cell is a bad row, and must not pass for a title."""
    return 2 * sum(number(cell) is not None for cell in cells) > sum(map(bool, cells))
