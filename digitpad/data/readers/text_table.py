"""CSV and other text tables of numbers."""

import io
import os
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import TextIO, TypeAlias

import numpy as np

from digitpad.base.arrays import Array
from digitpad.base.errors import DigitpadError, errors_about
from digitpad.base.progress import report
from digitpad.data.readers.dialect import Dialect, is_data, number, split
from digitpad.data.readers.names import numbered_order
from digitpad.data.readers.source import check_size
from digitpad.data.readers.stored import Stored

Line: TypeAlias = tuple[int, str]

MAX_LINES = 20_000_000
MAX_LINE_LENGTH = 64_000_000  # one image a column makes very long lines
BATCH = 200_000  # characters: few enough to stay in the cache
OPENING = 30  # lines from which the dialect is worked out


def read_table(file: io.BufferedIOBase) -> Stored:
    with io.TextIOWrapper(file, encoding="utf-8-sig", errors="replace") as text:  # type: ignore[type-var]
        lines = _filled_lines(text)
        opening = list(islice(lines, OPENING))
        if not opening:
            raise DigitpadError("the file is empty")
        dialect = Dialect.of([line for _, line in opening])
        blocks, line_numbers, size = [], [], 0
        for batch in _batches(chain(opening[dialect.preamble :], lines)):
            report("Reading", _fraction_read(file))
            block = _quickly([line for _, line in batch], dialect)
            if block is None:
                batch, block = _cell_by_cell(batch, dialect)
            check_size(size := size + block.nbytes)
            blocks.append(block)
            line_numbers += [line_number for line_number, _ in batch]
    header = [dialect.header[column] for column in dialect.wanted] if dialect.header else []
    values, order = np.concatenate(blocks), numbered_order(header)
    if order != sorted(order):
        values, header = values[:, order], [header[column] for column in order]
    return Stored(values, header, line_numbers)


def _filled_lines(text: TextIO) -> Iterator[Line]:
    """Each line that is no comment and has more in it than separators, with its number."""
    size = 0
    for count, line in enumerate(iter(lambda: text.readline(MAX_LINE_LENGTH), ""), start=1):
        check_size(size := size + len(line))
        if count > MAX_LINES:
            raise DigitpadError(f"there are more than {MAX_LINES:,} lines")
        if len(line) == MAX_LINE_LENGTH:
            raise DigitpadError(f"line {count}: longer than {MAX_LINE_LENGTH:,} characters")
        line = line.lstrip("\ufeff ").rstrip(",;|\t \n\x1a")
        if line.strip(',;|\t \xa0"') and not line.startswith("# "):  # "#N/A" is a bad cell
            yield count, line


def _batches(lines: Iterable[Line]) -> Iterator[list[Line]]:
    batch: list[Line] = []
    size = 0
    for line in lines:
        batch.append(line)
        size += len(line[1])
        if size > BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _fraction_read(file: io.BufferedIOBase) -> float:
    """Of the file on the disk: the unpacked size of a gzip is unknown until its end."""
    return os.lseek(file.fileno(), 0, os.SEEK_CUR) / max(os.fstat(file.fileno()).st_size, 1)


def _quickly(lines: list[str], dialect: Dialect) -> Array | None:
    """A block of nothing but numbers, or None if something in it needs a closer look."""
    if len(dialect.wanted) < dialect.width:
        return None
    block = _bytes(lines, dialect)
    if block is not None:
        return block
    if dialect.separator != ",":
        lines = [line.replace(",", ".") for line in lines]
    separator = dialect.separator.strip(" ") or None
    try:
        block = np.loadtxt(lines, np.float32, None, separator, ndmin=2, quotechar='"')
    except ValueError:
        return None
    return (
        block if block.shape == (len(lines), dialect.width) and np.isfinite(block).all() else None
    )


def _bytes(lines: list[str], dialect: Dialect) -> Array | None:
    """The usual table, of whole numbers up to 255, read with array arithmetic on its characters."""
    if "." in lines[0]:
        return None
    text = np.frombuffer("\n".join(["\n\n", *lines, ""]).encode(), np.uint8)
    digits = text - np.uint8(ord("0"))
    is_digit = digits < 10
    digits *= is_digit
    # Each character in turn is taken for the end of a number, with three more before it.
    ones, tens, hundreds = digits[2:-1], digits[1:-2], digits[:-3] * is_digit[1:-2]
    values = ones + tens * np.uint8(10) + hundreds * np.uint16(100)
    ends = np.flatnonzero(is_digit[2:-1] & ~is_digit[3:])
    count = len(lines) * dialect.width
    if len(ends) != count:
        return None
    values = values.take(ends)
    is_plain = (
        values.max() <= 255
        and not (is_digit[3:] & is_digit[2:-1] & is_digit[1:-2] & is_digit[:-3]).any()
        and np.count_nonzero(is_digit[3:]) + count == len(text) - 3
        and np.count_nonzero(text == ord(dialect.separator)) == count - len(lines)
        and (text[3 + ends[dialect.width - 1 :: dialect.width]] == ord("\n")).all()
    )
    return values.astype(np.uint8).reshape(len(lines), -1) if is_plain else None


def _cell_by_cell(batch: list[Line], dialect: Dialect) -> tuple[list[Line], Array]:
    """The lines that hold data and their numbers, or the first thing that is wrong."""
    kept, rows = [], []
    for line in batch:
        with errors_about(f"line {line[0]}"):
            cells = split(line[1], dialect.separator)
            is_remark = 4 * len(cells) < dialect.width and not is_data(cells)
            if not is_remark and cells != dialect.header:  # joined files repeat their header
                kept.append(line)
                rows.append(_row(cells, dialect))
    return kept, np.array(rows, np.float32).reshape(len(rows), len(dialect.wanted))


def _row(cells: list[str], dialect: Dialect) -> list[float]:
    if not max(dialect.wanted, default=0) < len(cells) <= dialect.width:
        raise DigitpadError(f"there are {len(cells)} values, but other rows have {dialect.width}")
    row = []
    for column in dialect.wanted:
        value = number(cells[column])
        if value is None or not abs(value) < 1e38:
            found = f"holds {cells[column][:40]!r}" if cells[column] else "is empty"
            raise DigitpadError(f"column {column + 1} {found}, where a finite number is needed")
        row.append(value)
    return row
