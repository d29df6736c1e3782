"""Drawings as Quick, Draw! stores them: one JSON object a line, with y pointing down.

{"word": "7", "drawing": [[[x0, x1, ...], [y0, y1, ...]], ...]}
"""

import json
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TextIO

import numpy as np

from digitpad.base.arrays import Floats
from digitpad.base.errors import DigitpadError, errors_about
from digitpad.base.labels import as_digit
from digitpad.base.saving import replacing
from digitpad.ink.fit import SIDE, fit_strokes
from digitpad.ink.levels import to_bytes
from digitpad.ink.strokes import Stroke

DRAWING_SUFFIXES = (".ndjson", ".jsonl", ".json")
MAX_POINTS = 1_000_000  # in one drawing; a digit has about a hundred
MAX_COORDINATE = 1e12
MAX_CHARACTERS = 32_000_000  # in one JSON value


@dataclass(frozen=True, eq=False)
class Drawing:
    strokes: list[Stroke]
    word: str | None = None
    ink: Floats | None = None  # a fitted 28×28 image, for a digit that came from a picture

    def image(self) -> Floats:
        """The fitted 28×28 image."""
        return fit_strokes(self.strokes) if self.ink is None else self.ink

    def has_ink(self) -> bool:
        return bool(self.strokes) or (self.ink is not None and bool(self.ink.any()))

    def label(self) -> str:
        """The word, where one is needed to learn from."""
        if not self.word:
            raise DigitpadError('there is no "word" to say what this is')
        return self.word

    def digit(self) -> int:
        """The label, where only a digit will do."""
        digit = as_digit(self.label())
        if digit is None:
            raise DigitpadError(f"the label {self.label()[:40]!r} is not a digit from 0 to 9")
        return digit

    def to_json(self) -> str:
        record: dict[str, object] = {} if self.word is None else {"word": self.word}
        record["drawing"] = [
            (stroke if (stroke % 1).any() else stroke.astype(np.int64)).T.tolist()
            for stroke in as_strokes([np.asarray(stroke) for stroke in self.strokes])
        ]
        if self.ink is not None:
            record["ink"] = to_bytes(self.ink).tolist()
        return json.dumps(record, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> "Drawing":
        return _drawing(_decode(text))


def as_strokes(value: Any) -> list[Stroke]:
    """Check a drawing given as `[[xs, ys], ...]`, as `{"drawing": ...}` or as lists of (x, y)."""
    is_record = isinstance(value, Mapping)
    if is_record and "drawing" not in value:
        raise DigitpadError('there is no "drawing" key')
    listed = value["drawing"] if is_record else value
    if not isinstance(listed, list | tuple | np.ndarray) or getattr(listed, "ndim", 1) == 0:
        raise DigitpadError("a drawing must be a list of strokes")
    advice = "a stroke must be two equally long lists of numbers, [xs, ys]"
    tables = [table for stroke in listed if (table := _numbers(stroke, advice)).size]
    if any(table.ndim != 2 for table in tables):
        raise DigitpadError(advice)
    if is_record or not _holds_pairs(listed, tables):
        if any(len(table) not in (2, 3) for table in tables):  # a third list holds the timing
            raise DigitpadError(advice)
        tables = [table[:2].T for table in tables]
    if sum(map(len, tables)) > MAX_POINTS:
        raise DigitpadError(f"the drawing has more than {MAX_POINTS:,} points")
    if not all((np.abs(table) <= MAX_COORDINATE).all() for table in tables):
        raise DigitpadError(f"a coordinate is NaN, infinite or beyond {MAX_COORDINATE:g}")
    return [np.ascontiguousarray(table) for table in tables]


def parse_drawings(path: str | os.PathLike[str]) -> Iterator[Drawing | DigitpadError]:
    """Each drawing of a file in order, with the complaint in place of one that is bad."""
    return (drawing for _, drawing in _located(path))


def read_drawings(
    path: str | os.PathLike[str], *, check: Callable[[Drawing], object] | None = None
) -> list[Drawing]:
    """Every drawing of a file, or the first complaint. `check` may complain of each too."""
    drawings = []
    for place, drawing in _located(path):
        if isinstance(drawing, DigitpadError):
            raise drawing
        if check:
            with errors_about(place):
                check(drawing)
        drawings.append(drawing)
    return drawings


def write_drawings(path: str | os.PathLike[str], drawings: Iterable[Drawing]) -> None:
    with replacing(path) as file:
        file.writelines(f"{drawing.to_json()}\n".encode() for drawing in drawings)


def _located(path: str | os.PathLike[str]) -> Iterator[tuple[str, Drawing | DigitpadError]]:
    try:
        with errors_about(path), Path(path).open(encoding="utf-8-sig", errors="replace") as file:
            for line, text in _json_values(file):
                yield from _drawings_in(text, f"{path}: line {line}")
    except DigitpadError as error:
        yield str(path), error


def _json_values(file: TextIO) -> Iterator[tuple[int, str]]:
    """The text of each value and its first line. An indented value runs over many lines."""
    lines: list[str] = []
    first = size = 0
    for number, line in enumerate(iter(lambda: file.readline(MAX_CHARACTERS + 1), ""), start=1):
        if "\0" in line:
            raise DigitpadError("this is not UTF-8 text; save the drawings as UTF-8")
        if not lines:
            first, size = number, 0
        if (size := size + len(line)) > MAX_CHARACTERS:
            raise DigitpadError(f"line {first}: longer than {MAX_CHARACTERS:,} characters")
        if line.strip():
            lines.append(line.lstrip("\ufeff"))  # joined files have a BOM in the middle
        if lines and (lines[0].strip() not in ("{", "[") or line[0] in "}]"):
            yield first, "".join(lines)
            lines = []
    if lines:
        yield first, "".join(lines)


def _drawings_in(text: str, place: str) -> Iterator[tuple[str, Drawing | DigitpadError]]:
    """One JSON value is one drawing or, in a .json file, a list of them."""
    value = _attempt(_decode, text, place)
    if isinstance(value, DigitpadError):
        yield place, value
    elif isinstance(value, list) and value and isinstance(value[0], dict):
        for number, record in enumerate(value, start=1):
            within = f"{place}, drawing {number}"
            yield within, _attempt(_drawing, record, within)
    else:
        yield place, _attempt(_drawing, value, place)


def _attempt(convert: Callable[[Any], Any], value: Any, place: str) -> Any:
    try:
        return convert(value)
    except DigitpadError as error:
        return DigitpadError(f"{place}: {error}")


def _decode(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise DigitpadError(f"not valid JSON ({getattr(error, 'msg', 'too large')})") from error


def _drawing(record: Any) -> Drawing:
    if not isinstance(record, dict):
        raise DigitpadError('expected an object with a "drawing" key')
    word, ink = record.get("word"), record.get("ink")
    if isinstance(word, float) and word.is_integer():
        word = int(word)
    strokes = as_strokes(record)
    # Other programs may use the key "ink" for something else, beside their strokes.
    ink = None if strokes or ink is None else _ink(ink)
    return Drawing(strokes, None if word is None else str(word).strip(), ink)


def _ink(value: Any) -> Floats:
    advice = f'"ink" must be {SIDE} lists of {SIDE} numbers from 0 to 255'
    ink = _numbers(value, advice)
    if ink.shape != (SIDE, SIDE) or not 0 <= ink.min() <= ink.max() <= 255:
        raise DigitpadError(advice)
    return ink.astype(np.float32) / 255


def _numbers(value: Any, advice: str) -> Floats:
    try:
        return np.asarray(value, dtype=np.float64)
    except (ValueError, TypeError, OverflowError) as error:
        raise DigitpadError(advice) from error


def _holds_pairs(listed: Any, tables: list[Floats]) -> bool:
    """Two lists of two numbers fit either form. As plain lists, they are taken for [xs, ys]."""
    if any(table.shape[1] != 2 for table in tables):
        return False
    return any(len(table) != 2 for table in tables) or not all(
        isinstance(row, list) for stroke in listed for row in stroke
    )
