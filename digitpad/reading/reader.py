"""Read the numbers in pictures and drawings."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any, TypeAlias

import numpy as np

from digitpad.base.errors import DigitpadError
from digitpad.base.parallel import BLOCK, one_blas_thread
from digitpad.base.progress import watching
from digitpad.models.library import open_model
from digitpad.models.model import Model
from digitpad.models.registry import DEFAULT_METHOD, METHODS, shipped_model
from digitpad.page.pieces import Box
from digitpad.reading.arrangement import TURNS, Layout
from digitpad.reading.pages import Page, page_of, pages_in
from digitpad.reading.personal import Personal
from digitpad.reading.result import Mark, Number, Reading, Rectangle
from digitpad.reading.rounds import Read, read_digits, read_singly, read_symbols, reread
from digitpad.reading.symbols import with_all_parts
from digitpad.reading.table_rows import is_table, read_rows
from digitpad.reading.verdict import judge_inks

__all__ = ["Mark", "Number", "Reading", "read", "read_all"]

ModelChoice: TypeAlias = Model | str | os.PathLike[str] | None


def read(
    source: Any,
    model: ModelChoice = None,
    *,
    single: bool = False,
    my_digits: bool | Personal = False,
    turn: int | None = None,
    region: Rectangle | None = None,
    page: int = 1,
) -> Reading:
    """Read one picture or drawing: a path, a PIL image, an array, a `Drawing` or strokes.

    `model` is a model, the name of a method or the path of a model file. `single` takes all the
    writing for one mark. `my_digits` lets the digits that the user taught correct the answers.
    `turn` is the quarter turns clockwise that set the writing upright; for a picture, None finds
    them. `region` is the x, y, width and height of the only part to read. `page` is for a
    PDF or TIFF of several.
    """
    if not isinstance(turn, int | np.integer | None):
        raise DigitpadError(f"turn must be a whole number of quarter turns, not {turn!r}")
    # The products are many and small, so threads would mostly wait for each other.
    with one_blas_thread:
        found = page_of(source, None if region is None else _box(region), page)
        return _read_pages([found], _model(model), _personal(my_digits), single, turn)[0]


def read_all(
    path: str | os.PathLike[str],
    model: ModelChoice = None,
    *,
    single: bool = False,
    my_digits: bool | Personal = False,
) -> Iterator[Reading | DigitpadError]:
    """Read each page, drawing or row in a file or folder. A bad one gives its complaint instead."""
    chosen, personal = _model(model), _personal(my_digits)
    if is_table(path):
        yield from read_rows(os.fspath(path), chosen, personal)
        return
    pages = pages_in(path)
    # The models read a stack of marks far faster than each on its own.
    while some := list(islice(pages, BLOCK)):
        good = [page for page in some if isinstance(page, Page)]
        with one_blas_thread, watching(lambda label, fraction: None):  # progress goes by the files
            readings = iter(_read_pages(good, chosen, personal, single, None))
        yield from (next(readings) if isinstance(page, Page) else page for page in some)


def _read_pages(
    pages: Sequence[Page], model: Model, personal: Personal | None, single: bool, turn: int | None
) -> list[Reading]:
    quarters = int(turn or 0) % TURNS
    writings = [page.writing if model.record.has_digits else with_all_parts(page) for page in pages]
    layouts = [Layout(writing.turned(quarters), quarters) for writing in writings]
    written, own = [one for one in layouts if one.rows], partial(judge_inks, model, personal)
    if single:
        found = read_singly(written, own)
    elif not model.record.has_digits:
        found = read_symbols(written, own)
    elif _is_default(model):
        found = read_digits(written, own, turn is None, bool(personal))
    else:
        # A weak method would also find the wrong marks, so the default finds digits for all.
        finder = partial(judge_inks, shipped_model(DEFAULT_METHOD), personal)
        found = reread(read_digits(written, finder, turn is None, bool(personal)), own)
    results = dict(zip(written, found, strict=True))
    return [
        _reading(page, results.get(layout, Read([], quarters)))
        for page, layout in zip(pages, layouts, strict=True)
    ]


def _reading(page: Page, found: Read) -> Reading:
    numbers = [
        replace(number, marks=[replace(one, line=row, turn=found.turn) for one in number.marks])
        for row, line in enumerate(found.lines)
        for number in line
    ]
    return Reading(page.source, numbers, found.turn, page.number, page.count)


def _is_default(model: Model) -> bool:
    default = shipped_model(DEFAULT_METHOD)
    return model.learned_ is default.learned_ and model.value == default.value


def _box(region: Rectangle) -> Box:
    try:
        corner, size = np.array(region, float).reshape(2, 2)
    except (TypeError, ValueError) as error:
        raise DigitpadError("a region must be four numbers: x, y, width and height") from error
    if not np.isfinite([corner, size]).all() or (size <= 0).any():
        raise DigitpadError("a region needs a finite place, and a width and a height above 0")
    return Box.around(np.array([corner, corner + size]))


def _model(choice: ModelChoice) -> Model:
    if isinstance(choice, Model):
        _ = choice.record  # an untrained model is refused even if the page is blank
        return choice
    name = DEFAULT_METHOD if choice is None else choice
    return shipped_model(name) if name in METHODS else open_model(name)


def _personal(choice: bool | Personal) -> Personal | None:
    if isinstance(choice, Personal):
        return choice
    if not choice:
        return None
    from digitpad.reading.stored_lessons import stored_personal  # most readings do without it

    return stored_personal()
