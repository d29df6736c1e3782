"""Excel and LibreOffice workbooks. A sheet is read as the table that it would be saved as."""

from io import BufferedIOBase
from typing import Any

from digitpad.base.errors import DigitpadError, errors_about
from digitpad.base.extras import optional
from digitpad.base.progress import report
from digitpad.data.readers.label_text import read_label_text
from digitpad.data.readers.names import names_labels
from digitpad.data.readers.stored import Stored
from digitpad.data.readers.text_lines import Lines, TextReader, filled
from digitpad.ink.stacks import MIN_SIDE


def read_workbook(file: BufferedIOBase, read_text: TextReader) -> dict[str, Stored]:
    file.seek(0)
    book = optional("python_calamine", "workbooks").CalamineWorkbook.from_filelike(file)
    sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names]
    wide, found = [sheet for sheet in sheets if sheet.width >= MIN_SIDE**2], {}
    heights = [sheet.height for sheet in wide]
    for sheet in (sheet for sheet in sheets if sheet.height):
        with errors_about(f"sheet {sheet.name}"):
            lines = filled(_lines(sheet, keep_margin=sheet in wide))
            if sheet in wide or not wide:
                found[sheet.name] = read_text(lines)
            elif names_labels(sheet.name) or sheet.height in heights:  # any other holds notes
                found[sheet.name] = read_label_text(lines, heights)
    if not found:
        raise DigitpadError("the workbook is empty")
    return found


def _lines(sheet: Any, keep_margin: bool) -> Lines:
    margin = "\t" * (sheet.total_width + 1 - sheet.width) * keep_margin  # for columns' numbers
    for number, row in enumerate(sheet.iter_rows(), 1):
        report("Reading", number / (sheet.total_height + 1))
        yield number, margin + "\t".join(map(_text, row))


def _text(cell: Any) -> str:
    if isinstance(cell, float):
        return str(cell).removesuffix(".0")
    text = " ".join(str(cell).split()).replace('"', '""')
    return text and f'"{text}"'
