"""Excel and LibreOffice workbooks. A sheet is read as the table that it would be saved as."""

import csv
import io
import zipfile
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from digitpad.base.errors import DigitpadError, errors_about
from digitpad.base.extras import optional
from digitpad.base.progress import report
from digitpad.data.readers.label_text import read_label_text
from digitpad.data.readers.names import names_labels
from digitpad.data.readers.source import check_size, library
from digitpad.data.readers.stored import Stored
from digitpad.data.readers.text_lines import Lines, TextReader
from digitpad.ink.stacks import MIN_SIDE


def read_workbook(file: io.BufferedIOBase, read_text: TextReader) -> dict[str, Stored]:
    calamine = optional("python_calamine", "workbooks")
    with library("workbook"):
        if zipfile.is_zipfile(file):
            check_size(sum(member.file_size for member in zipfile.ZipFile(file).infolist()))
        file.seek(0)
        book = calamine.CalamineWorkbook.from_filelike(file)
        sheets = [
            book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names
        ]
        sheets = [sheet for sheet in sheets if sheet.height]
    if not sheets:
        raise DigitpadError("the workbook is empty")
    wide, found = [sheet for sheet in sheets if sheet.width >= MIN_SIDE**2], {}
    for sheet in sheets:
        with errors_about(f"sheet {sheet.name}"):
            margin = [""] * (sheet.total_width + 1 - sheet.width) * (sheet in wide)
            lines = _lines((margin + row for row in sheet.iter_rows()), sheet.total_height + 1)
            if sheet in wide or not wide:
                found[sheet.name] = read_text(lines)
            elif names_labels(sheet.name):  # any other narrow sheet holds notes
                found[sheet.name] = read_label_text(lines, [one.height for one in wide])
    return found


def _lines(rows: Iterable[list[Any]], count: int) -> Iterator[Lines]:
    for first in range(0, count, 100):
        report("Reading", first / count)
        cells = [[_plain(cell) for cell in row] for row in islice(rows, 100)]
        csv.writer(text := io.StringIO(), lineterminator="\n").writerows(cells)
        yield range(first + 1, first + 1 + len(cells)), text.getvalue().split("\n")[:-1]


def _plain(cell: Any) -> Any:
    if isinstance(cell, float):
        return int(cell) if cell.is_integer() else cell
    return " ".join(str(cell).split())
