"""CSV and other text tables of numbers, with perhaps a few columns of words."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from digitpad.base.arrays import Array
from digitpad.base.errors import DigitpadError, errors_about
from digitpad.base.labels import names_of
from digitpad.data.readers.dialect import Dialect, is_data, not_a_number, number, split
from digitpad.data.readers.names import is_label_column, numbered_order
from digitpad.data.readers.source import check_size
from digitpad.data.readers.stored import Stored
from digitpad.data.readers.text_lines import Lines, tidied

OPENING = 30  # lines from which the dialect is worked out


class Block(NamedTuple):
    lines: Sequence[int]
    values: Array  # with 0 in place of a word
    cells: dict[int, list[str]]  # the text of the free columns, unless all is plain numbers


def read_table(batches: Iterator[Lines]) -> Stored:
    numbers: list[int] = []
    opening: list[str] = []
    while len(opening) < OPENING and (batch := next(batches, None)):
        more_numbers, more = tidied(batch)
        numbers, opening = [*numbers, *more_numbers], opening + more
    if not opening:
        raise DigitpadError("the file is empty")
    dialect = Dialect.of(opening[:OPENING])
    blocks, size = [], 0
    for batch in chain([(numbers[dialect.preamble :], opening[dialect.preamble :])], batches):
        block = _parsed(batch, dialect) or _parsed(tidied(batch), dialect)
        blocks.append(block or _cell_by_cell(tidied(batch), dialect))
        check_size(size := size + blocks[-1].values.nbytes)
    return _joined(blocks, dialect)


def _parsed(batch: Lines, dialect: Dialect) -> Block | None:
    """None if something in these lines needs a closer look."""
    numbers, lines = batch
    if not lines or not lines[0].strip():
        return None
    load = partial(np.loadtxt, comments=None, delimiter=dialect.separator.strip(" ") or None)
    cells: dict[int, list[str]] = {}
    try:
        values = load(lines, np.uint8, ndmin=2)  # the usual table, and twice as quick as floats
    except ValueError:
        if dialect.separator != ",":
            lines = [
                line.replace(",", ".") if _has_decimal_commas(line) else line for line in lines
            ]
        cells = {column: [] for column in dialect.free}
        keep = {column: partial(_kept, kept) for column, kept in cells.items()}
        try:
            values = load(lines, np.float32, converters=keep, ndmin=2, quotechar='"')
        except ValueError:
            return None
    is_whole = values.shape == (len(lines), dialect.width)
    is_finite = values.dtype == np.uint8 or np.isfinite(values).all()
    # Joined files repeat their header, which may be all numbers but for one word.
    repeats_header = dialect.header and any(
        dialect.header[column] in kept and is_label_column(dialect.header[column])
        for column, kept in cells.items()
    )
    return Block(numbers, values, cells) if is_whole and is_finite and not repeats_header else None


def _has_decimal_commas(line: str) -> bool:
    """Many commas are decimal ones, but a few, or any in quotes, may be part of a label."""
    return line.count(",") > 3 and not any("," in quoted for quoted in line.split('"')[1::2])


def _kept(cells: list[str], cell: str) -> float:
    """Note a free cell's text, and give its number if it is one."""
    cells.append(cell.strip())
    return _finite(cell) or 0


def _finite(cell: str) -> float | None:
    value = number(cell)
    return value if value is not None and abs(value) < 1e38 else None


def _cell_by_cell(batch: Lines, dialect: Dialect) -> Block:
    """The lines that hold data, or the first thing that is wrong with them."""
    numbers, rows = [], []
    kept: dict[int, list[str]] = {column: [] for column in dialect.free}
    for line_number, line in zip(*batch, strict=True):
        with errors_about(f"line {line_number}"):
            cells = split(line, dialect.separator)
            is_remark = 4 * len(cells) < dialect.width and not is_data(cells)
            if not is_remark and cells != dialect.header:
                numbers.append(line_number)
                rows.append(_row(cells, dialect.width, kept))
    return Block(numbers, np.array(rows, np.float32).reshape(len(rows), dialect.width), kept)


def _row(cells: list[str], width: int, kept: dict[int, list[str]]) -> list[float]:
    if len(cells) > width or any(column not in kept for column in range(len(cells), width)):
        raise DigitpadError(f"there are {len(cells)} values, but other rows have {width}")
    row = []
    for column, cell in enumerate(cells + [""] * (width - len(cells))):
        value = _kept(kept[column], cell) if column in kept else _finite(cell)
        if value is None:
            raise not_a_number(column, cell)
        row.append(value)
    return row


def _joined(blocks: list[Block], dialect: Dialect) -> Stored:
    values = np.concatenate([block.values for block in blocks])
    words = {}
    for column in dialect.free:
        texts = {cell for block in blocks for cell in block.cells.get(column, ())}
        # Long whole numbers stay text too, since float32 would round them.
        if any(_finite(cell) is None or (cell.isdecimal() and len(cell) > 7) for cell in texts):
            parts = (b.cells.get(column) or names_of(b.values[:, column]) for b in blocks)
            words[column] = np.array(list(chain.from_iterable(parts)), object)
    lines = list(chain.from_iterable(block.lines for block in blocks))
    return in_pixel_order(Stored(values, dialect.header, lines, words))


def in_pixel_order(table: Stored) -> Stored:
    if (order := numbered_order(table.header)) == sorted(order):
        return table
    words = {order.index(column): cells for column, cells in table.words.items()}
    return Stored(table.values[:, order], [table.header[c] for c in order], table.lines, words)
