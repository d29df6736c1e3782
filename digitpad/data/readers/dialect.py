"""How one text table is written: its separator, its header, and which columns may hold words."""

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import mode

from digitpad.base.errors import DigitpadError
from digitpad.data.readers.names import is_label_column

TYPESET = {ord("−"): "-"} | {0xFF10 + digit: str(digit) for digit in range(10)}  # full-width


@dataclass(frozen=True)
class Dialect:
    separator: str  # a space stands for any run of white space
    preamble: int  # how many lines of titles and header come before the numbers
    header: list[str]
    width: int  # cells in a row
    free: list[int]  # the columns that may hold words: labels, remarks or file names

    @classmethod
    def of(cls, lines: Sequence[str]) -> "Dialect":
        """Work it out from the first lines that are not blank."""
        separator = separator_of(lines[len(lines) // 2])
        rows = [split(line, separator) for line in lines]
        start = next((i for i, row in enumerate(rows) if is_data(row)), None)
        if start is None:
            raise DigitpadError(_why_no_table(lines[len(lines) // 2]))
        if start + 1 < len(rows) and _is_numbered_header(rows[start], rows[start + 1]):
            start += 1
        width = mode(map(len, rows[start:]))
        # R gives its column of row names no heading.
        headings = [row[:width] for row in rows[:start] if len(row) >= max(width - 1, 1)]
        headings = [row for row in headings if any(map(is_label_column, row))] or headings
        header = [""] * (width - len(headings[-1])) + headings[-1] if headings else []
        whole = [row for row in rows[start:] if len(row) == width]
        free = [
            column
            for column in range(width)
            if column in (0, 1, width - 1)
            or all(number(row[column]) is None for row in whole)
            or (header and is_label_column(header[column]))
        ]
        return cls(separator, start, header, width, free)


def _why_no_table(line: str) -> str:
    if re.search(r"\.(png|jpe?g|bmp|tiff?|gif|webp|heic)\b", line, re.IGNORECASE):
        return "this table only names pictures; put them in a subfolder for each class instead"
    if re.search(r"([\d.]+[\s,]+){16}", line[:500]):
        return "all the pixels of a row stand in one cell; give each a column of its own"
    return f"expected rows of pixel values, but found only text, such as {line[:60]!r}"


def split(line: str, separator: str) -> list[str]:
    """The cells of a line, without quotes, padding or empty cells at the end."""
    text = " ".join(line.split()) if separator == " " else line
    try:
        cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True), [])
    except csv.Error as error:
        raise DigitpadError(f"this is not a table ({error})") from error
    cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def number(cell: str) -> float | None:
    """Spreadsheets write decimal commas, a typeset minus, and an apostrophe before a number."""
    plain = cell if cell.isascii() else cell.translate(TYPESET).strip()
    try:
        # Python would read a numeral of any script, but those are labels in their own right.
        return float(plain.replace(",", ".").strip("'")) if plain.isascii() else None
    except ValueError:
        return None


def not_a_number(column: int, cell: str) -> DigitpadError:
    found = f"holds {cell[:40]!r}" if cell else "is empty"
    return DigitpadError(f"column {column + 1} {found}, where a finite number is needed")


def is_data(cells: Sequence[str]) -> bool:
    """Mostly numbers. A row with one bad cell is a bad row, and must not pass for a title."""
    filled = [cell for cell in cells if cell]
    return 2 * sum(number(cell) is not None for cell in filled) > len(filled)


def separator_of(line: str) -> str:
    line = re.sub(r'"[^"]*"', "0", line)  # a quoted cell may hold anything
    # A bare label may hold any of these too, but far fewer of them than there are commas.
    for separator in ";\t|":
        if line.count(separator) > line.count(",") // 3:
            return separator
    if 0 < line.count(",") < 3 and line.count(" ") > 60:  # beside a cell that holds a whole image
        return ","
    # Between numbers that spaces separate, a comma is a decimal comma.
    return "," if "," in line and not re.search(r"\d +-?\d.*\d +-?\d", line) else " "


def _is_numbered_header(cells: list[str], below: list[str]) -> bool:
    """pandas calls its columns 0, 1, 2, ..., and leaves the heading of its index blank."""
    if cells == ["", "0"]:
        return below[:1] != [""]
    numbers = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 9]
    counts_up = all(after == before + 1 for before, after in pairwise(numbers))
    return counts_up and len(numbers) >= max(10, len(cells) - 2)
