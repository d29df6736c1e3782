"""A text file as batches of numbered lines, each of which is one row of a table."""

import io
import json
import os
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeAlias

from digitpad.base.errors import DigitpadError
from digitpad.base.progress import report
from digitpad.data.readers.source import check_size
from digitpad.data.readers.stored import Stored

Lines: TypeAlias = tuple[Sequence[int], list[str]]  # their numbers, and their text
TextReader: TypeAlias = Callable[[Iterator[Lines]], Stored]

MAX_LINES = 20_000_000
MAX_LINE_LENGTH = 64_000_000  # one image a column makes very long lines
MAX_CELL_LINES = 100
BATCH = 200_000  # characters: few enough to stay in the cache
OPEN_QUOTE = re.compile(r'(^|[,;\t|]) ?"([^"]|"")*+$')
ARFF_COLUMN = re.compile(r"""@attribute\s+(?:'([^']*)'|"([^"]*)"|([^\s{]+))""", re.IGNORECASE)


def encoding_of(head: bytes) -> str:
    """UTF-8, or the UTF-16 that Excel calls Unicode text."""
    return json.detect_encoding(head)


def line_batches(file: io.BufferedIOBase, encoding: str) -> Iterator[Lines]:
    """A line break in a quoted cell becomes a space."""
    with io.TextIOWrapper(file, encoding, "replace") as text:  # type: ignore[type-var]
        numbered = enumerate(iter(partial(text.readline, MAX_LINE_LENGTH), ""), 1)
        numbers, lines, size, start = [], [], 0, 0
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
            numbers.append(number)
            lines.append(line.removesuffix("\n"))
            if (size := size + len(line)) > start + BATCH:
                check_size(start := size)
                # Of the file on the disk: the unpacked size of a gzip is unknown until its end.
                done = os.lseek(file.fileno(), 0, os.SEEK_CUR)
                report("Reading", done / max(os.fstat(file.fileno()).st_size, done))
                yield numbers, lines
                numbers, lines = [], []
        yield numbers, lines


def tidied(batch: Lines) -> Lines:
    """The lines that are no comment and have more in them than separators."""
    numbers, lines = [], []
    for line_number, untidy in zip(*batch, strict=True):
        line = untidy.lstrip("\ufeff ").rstrip(",;|\t \x1a")
        if line.strip(',;|\t \xa0"') and not line.startswith("# "):  # "#N/A" is a bad cell
            numbers.append(line_number)
            lines.append(line)
    return numbers, lines


def from_arff(batches: Iterator[Lines]) -> Iterator[Lines]:
    """ARFF is a table with a line for each heading. SciPy's reader is far slower than ours."""
    header = []
    for numbers, lines in batches:
        for place, line in enumerate(map(str.strip, lines)):
            if column := ARFF_COLUMN.match(line):
                header.append(f'"{column[1] or column[2] or column[3]}"')
            if line.startswith("{"):
                raise DigitpadError("sparse ARFF is not read; save it with every value")
            row = "" if line.startswith(("%", "@")) else line.replace("'", '"')
            lines[place] = ",".join(header) if line.lower() == "@data" else row
        yield numbers, lines
