"""A text file of labels. Any line could be one, so only their count shows a title or a header."""

from collections import Counter
from collections.abc import Collection, Iterator
from statistics import median, mode

import numpy as np

from digitpad.base.errors import DigitpadError
from digitpad.data.readers.dialect import is_data, number, separator_of, split
from digitpad.data.readers.names import is_id_column, is_label_column
from digitpad.data.readers.stored import Stored
from digitpad.data.readers.text_lines import Lines, tidied


def read_label_text(batches: Iterator[Lines], counts: Collection[int]) -> Stored:
    """The cells, as text. `counts` are the numbers of images that there may be."""
    lines = [line for batch in batches for line in zip(*tidied(batch), strict=True)]
    if not lines:
        raise DigitpadError("the file is empty")
    cells = split(lines[-1][1], separator_of(lines[-1][1]))
    if len(lines) <= 5 < len(cells) and len(cells) in counts:  # all the labels stand in one line
        return Stored(np.array([cells], object))
    separator = _separator([line for _, line in lines[:: 1 + len(lines) // 30]])
    rows = [split(line, separator) for _, line in lines]
    width, seen = mode(map(len, rows)), Counter(row[-1] for row in rows if row)
    is_numeric = is_data(list(seen)) or is_data([row[-1] for row in rows[:100] if row])
    labels_repeat = median(seen.values() or [0]) > 1

    def is_aside(row: list[str]) -> bool:
        if len(row) != width or row == ["", "0"]:  # pandas heads its index and one column so
            return True
        is_lone_word = seen[row[-1]] == 1 and number(row[-1]) is None
        is_heading = any(is_label_column(cell) for cell in row) or is_id_column(row[0])
        return is_lone_word and (is_heading or is_numeric or labels_repeat)

    start, end = 0, len(rows)
    while end - start not in counts and start < end and is_aside(rows[start]):
        start += 1
    while end - start not in counts and start < end and is_aside(rows[end - 1]):
        end -= 1
    above = [split(line, separator_of(line)) for _, line in lines[:start]]
    if width == 1 and any(row and row[0] and is_id_column(row[0]) for row in above):
        raise DigitpadError("there are ids, but no labels")
    headers = [row for row in rows[:start] if len(row) == width]
    header = next((row for row in headers if any(map(is_label_column, row))), None)
    header = header or (headers[-1] if headers else [])
    kept = [(n, row) for (n, _), row in zip(lines[start:end], rows[start:end], strict=True)]
    kept = [(n, row) for n, row in kept if row != header]  # joined files repeat their header
    for line_number, row in kept:
        if len(row) != width:
            raise DigitpadError(
                f"line {line_number}: there are {len(row)} values, but other rows have {width}"
            )
    return Stored(np.array([row for _, row in kept], object), header, [n for n, _ in kept])


def _separator(lines: list[str]) -> str:
    """A space parts cells only beside numbers: "curly brace" is one label."""
    separator = mode(map(separator_of, lines))
    spaced = (line.split() for line in lines)
    has_numbers = mode(any(number(cell) is not None for cell in row) for row in spaced)
    return "\t" if separator == " " and not has_numbers else separator
