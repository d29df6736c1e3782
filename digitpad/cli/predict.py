"""`digitpad predict`: read pictures and drawings."""

import json
import sys
from argparse import ArgumentParser, Namespace
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path

from digitpad.base.errors import DigitpadError
from digitpad.base.progress import stages
from digitpad.cli import model_options
from digitpad.cli.terminal import complain
from digitpad.ink.picture_files import PICTURE_SUFFIXES
from digitpad.lab.exchange import write_rows
from digitpad.models.model import Model
from digitpad.reading.reader import Reading, read_all
from digitpad.reading.table_rows import is_table

CSV_HEADER = ("source", "line", "digit", "confidence", "sure", "is_digit", "runner_up", *"xywh")
NUMBER_HEADER = ("number", "number_sure")  # of the whole number that a digit is part of


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="a picture, PDF, NDJSON, folder, or table of images",
    )
    parser.add_argument("--single", action="store_true", help="each holds exactly one digit")
    parser.add_argument("--my-digits", action="store_true", help="also use the digits you taught")
    parser.add_argument("--json", action="store_true", help="a JSON object for each picture")
    parser.add_argument("--csv", action="store_true", help="a row for each digit")
    model_options.add_method(parser)


def run(options: Namespace) -> int:
    if options.json and options.csv:
        raise DigitpadError("choose --json or --csv, not both")
    model, failed = _model(options), False
    if options.csv:
        write_rows(sys.stdout, [(*CSV_HEADER, *NUMBER_HEADER, "page")])
    for file in stages(options.files, "Reading"):
        for reading in read_all(file, model, single=options.single, my_digits=options.my_digits):
            if isinstance(reading, DigitpadError):
                complain(reading)
                failed = True
            elif options.json:
                print(json.dumps(reading.to_json()))
            elif options.csv:
                write_rows(sys.stdout, ([*row, reading.page] for row in _rows(reading)))
            else:
                place = _place(reading, file, alone=len(options.files) == 1)
                for line in _lines(reading):
                    print(f"{place}: {line}" if place else line)
    return int(failed)


def _model(options: Namespace) -> Model:
    """It unpacks on another core, while this one does the slow import that pictures need."""
    with ThreadPoolExecutor(1) as pool:
        loading = pool.submit(model_options.tuned_model, options)
        if options.files[0].lower().endswith(PICTURE_SUFFIXES):
            import_module("scipy.ndimage")
        return loading.result()


def _place(reading: Reading, file: str, alone: bool) -> str:
    """Where its lines come from, unless that goes without saying."""
    is_row, is_named = is_table(file), alone and Path(reading.source) == Path(file)
    if is_named and (is_row or reading.pages == 1):
        return ""
    return reading.source + f", {'row' if is_row else 'page'} {reading.page}" * (reading.pages > 1)


def _lines(reading: Reading) -> list[str]:
    """Each written line, with any doubts after it in brackets."""
    lines = []
    for numbers in reading.lines:
        text = " ".join(number.text for number in numbers)
        doubts = [
            f"{number.text}: {doubt}" if len(numbers) > 1 else doubt
            for number in numbers
            for doubt in number.doubts()
        ]
        lines.append(f"{text}  ({'; '.join(doubts)})" if doubts else text)
    return lines or ["(no ink)"]


def _rows(reading: Reading) -> list[list[object]]:
    rows: list[list[object]] = []
    digits = [(n, mark) for n in reading.numbers for mark in n.marks if not mark.is_sign]
    for number, mark in digits:
        verdict = mark.verdict
        answer = [
            mark.label,
            round(mark.confidence, 4),
            mark.sure,
            verdict.is_known,
            verdict.runner_up,
        ]
        rows.append([reading.source, mark.line, *answer, *mark.box, number.text, number.sure])
    return rows or [[reading.source, *[""] * (len(CSV_HEADER + NUMBER_HEADER) - 1)]]
