"""A text file as numbered lines, each of which is one row of a table."""

import io
import json
import os
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, TypeAlias

from digitpad.base.errors import DigitpadError
from digitpad.base.progress import report
from digitpad.data.readers.source import check_size
from digitpad.data.readers.stored import Stored

Lines: TypeAlias = Iterator[tuple[int, str]]
TextReader: TypeAlias = Callable[[Lines], Stored]

MAX_LINES = 20_000_000
MAX_LINE_LENGTH = 64_000_000  # one image a column makes very long lines
MAX_CELL_LINES = 100
CONTENT = re.compile(r'[^\s,;|"]')
OPEN_QUOTE = re.compile(r'(^|[,;\t|]) ?"([^"]|"")*+$')
ARFF_COLUMN = re.compile(r"""@attribute\s+(?:'([^']*)'|"([^"]*)"|([^\s{]+))""", re.IGNORECASE)


def text_lines(file: Any, head: bytes) -> Lines:
    """The file is UTF-8, or the UTF-16 that Excel calls Unicode text. It begins with `head`."""
    opening = head.decode(encoding := json.detect_encoding(head), "replace")
    if re.search(r"[\0-\x08]", opening[:256]):
        known = "text, IDX, NumPy, MATLAB 5 or later, HDF5, Parquet or a workbook"
        raise DigitpadError(f"this is not {known}")
    with io.TextIOWrapper(file, encoding, "replace") as text:
        lines = _whole_rows(text)
        yield from filled(_from_arff(lines) if re.search(r"(?im)^@relation\s", opening) else lines)


def filled(lines: Iterable[tuple[int, str]]) -> Lines:
    """The lines that are no comment and have more in them than separators."""
    for number, untidy in lines:
        line = untidy.lstrip("\ufeff ").rstrip(",;|\t \n\x1a")
        if CONTENT.search(line) and not line.startswith("# "):  # "#N/A" is a bad cell
            yield number, line


def _whole_rows(text: io.TextIOWrapper) -> Lines:
    """A line break in a quoted cell becomes a space."""
    numbered, size = enumerate(iter(partial(text.readline, MAX_LINE_LENGTH), ""), 1), 0
    for number, line in numbered:
        if len(line) == MAX_LINE_LENGTH:
            raise DigitpadError(f"line {number}: longer than {MAX_LINE_LENGTH:,} characters")
        if number > MAX_LINES:
            raise DigitpadError(f"there are more than {MAX_LINES:,} lines")
        while '"' in line and line.count('"') % 2 and OPEN_QUOTE.search(line):
            later, rest = next(numbered, (MAX_LINES + MAX_CELL_LINES, ""))
            if later - number >= MAX_CELL_LINES or len(line) > MAX_LINE_LENGTH:
                raise DigitpadError(f"line {number}: a quotation mark is never closed")
            line = f"{line.rstrip()} {rest}"
        if (size := size + len(line)) % 200_000 < len(line):  # once in so many characters
            check_size(size)
            # Of the file on the disk: the unpacked size of a gzip is unknown until its end.
            done = os.lseek(text.fileno(), 0, os.SEEK_CUR)
            report("Reading", done / max(os.fstat(text.fileno()).st_size, done))
        yield number, line


def _from_arff(lines: Lines) -> Lines:
    """ARFF is a table with a line for each heading. SciPy's reader is far slower than ours."""
    header = []
    for number, line in filled(lines):
        if column := ARFF_COLUMN.match(line):
            header.append(f'"{column[1] or column[2] or column[3]}"')
        elif line.startswith("{"):
            raise DigitpadError("sparse ARFF is not read; save it with every value")
        elif line.lower() == "@data":
            yield number, ",".join(header)
        elif not line.startswith(("%", "@")):
            yield number, line.replace("'", '"')
