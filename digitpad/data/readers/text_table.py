"""CSV and other text tables of numbers, with perhaps a few columns of words."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain, islice, pairwise
from statistics import mode

import numpy as np

from digitpad.base.arrays import Array
from digitpad.base.errors import DigitpadError
from digitpad.data.readers.names import header_among, label_columns
from digitpad.data.readers.source import check_size
from digitpad.data.readers.stored import EXACT, Stored
from digitpad.data.readers.text_cells import PICTURE_NAME, is_data, number, separator_of, split
from digitpad.data.readers.text_lines import Lines

OPENING = 30  # lines that show how the table is written
BATCH = 100_000  # cells: few enough to stay in the cache
# Many numbers in one pair of quotes, or with only spaces between them in a row that has commas.
IMAGE_IN_A_CELL = re.compile(r'(^|[,;\t])"\[*([\d.]+[ ,]+){16}|^([^, ]*,){1,2}([\d.]+ ){60}[^,]*$')


def read_table(lines: Lines) -> Stored:
    if not (opening := list(islice(lines, OPENING))):
        raise DigitpadError("the file is empty")
    texts = [line for _, line in opening]
    if IMAGE_IN_A_CELL.search(typical := texts[len(texts) // 2]):
        raise DigitpadError("all the pixels of a row stand in one cell; give each its own column")
    separator = separator_of(texts[len(texts) // 2 :])
    rows = [split(line, separator) for line in texts]
    start = _first_row_of_data(rows, typical)
    width, preamble = mode(map(len, rows[start:])), texts[:start]
    header = header_among(rows[:start], width)
    everything = range(width)
    free = {*everything[:3], *everything[-3:], *label_columns(header)}  # where words may stand
    for column, cells in enumerate(zip(*(r for r in rows[start:] if len(r) == width), strict=True)):
        if all(number(cell) is None for cell in cells):
            free.add(column)
    body = (pair for pair in chain(opening, lines) if pair[1] not in preamble)  # joined files too
    blocks, size = [], 0
    while batch := dict(islice(body, 1 + BATCH // width)):
        blocks.append(_at_once(batch, separator, width, free))
        check_size(size := size + blocks[-1].values.nbytes)
    worded = free & {column for block in blocks for column in block.words}
    words = {c: np.concatenate([block.cells(c) for block in blocks], dtype=object) for c in worded}
    numbers = [line_number for block in blocks for line_number in block.lines]
    return Stored(np.concatenate([block.values for block in blocks]), header, numbers, words)


def _first_row_of_data(rows: list[list[str]], typical: str) -> int:
    for start in (place for place, row in enumerate(rows) if is_data(row)):
        # pandas heads its columns 0, 1, 2, ...
        numbers = [int(cell) for cell in rows[start] if cell.isdecimal() and len(cell) < 9]
        counts_up = all(after == before + 1 for before, after in pairwise(numbers))
        is_header = counts_up and len(numbers) >= max(10, 0.8 * len(rows[start]))
        if not is_header or all(row == rows[start] for row in rows[start:]):
            return start
    if any(map(PICTURE_NAME.search, rows[-1])):
        raise DigitpadError("this table only names pictures; put them in a folder for each class")
    raise DigitpadError(f"expected pixel values, but found only text, such as {typical[:60]!r}")


def _at_once(batch: dict[int, str], separator: str, width: int, free: set[int]) -> Stored:
    """NumPy reads the lines, unless something in them needs a closer look."""
    load = partial(np.loadtxt, comments=None, delimiter=separator.strip(" ") or None, ndmin=2)
    lines = list(batch.values())
    with suppress(ValueError):  # the usual table, and twice as quick as floats
        if all(map(str.isascii, lines)):  # NumPy takes some other characters for digits
            return Stored(load(lines, np.uint8).reshape(len(lines), width), lines=list(batch))
    with suppress(ValueError):
        dotted = lines if separator == "," else [line.replace(",", ".") for line in lines]
        values = load(dotted, np.float32, converters=dict.fromkeys(free, number), quotechar='"')
        odd = np.flatnonzero(~(abs(values) < EXACT).all(axis=0)).tolist()
        if values.shape == (len(lines), width) and free.issuperset(odd):
            texts: Array = load(lines, object, usecols=odd, quotechar='"').T if odd else values[:0]
            return Stored(values, (), list(batch), dict(zip(odd, texts, strict=True)))
    return _cell_by_cell(batch, separator, width, free)


def _cell_by_cell(batch: dict[int, str], separator: str, width: int, free: set[int]) -> Stored:
    """The lines that hold data, or the first thing that is wrong with them."""
    rows, needed = {}, set(range(width)) - free
    for place, line in batch.items():
        cells = split(line, separator)
        if 4 * len(cells) < width and not is_data(cells):  # a note
            continue
        if not max(needed, default=0) < len(cells) <= width:
            found = f"there are {len(cells)} values, but other rows have {width}"
            raise DigitpadError(f"line {place}: {found}")
        rows[place] = cells + [""] * (width - len(cells))
    columns = np.array(list(rows.values()), object).reshape(-1, width).T
    block = replace(Stored.of(columns), lines=list(rows))
    block.check_numbers(needed)
    return block
