"""Read the digits in pictures and drawings."""

import os
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any, TypeAlias

import numpy as np

from digitpad.base.arrays import Floats
from digitpad.base.errors import DigitpadError
from digitpad.base.parallel import chunks
from digitpad.features.batch import Batch
from digitpad.models.library import open_model
from digitpad.models.model import Model
from digitpad.models.registry import DEFAULT_METHOD, METHODS, shipped_model
from digitpad.reading.lattice import Candidate
from digitpad.reading.numbers import segment
from digitpad.reading.pages import Page, page_of, pages_in
from digitpad.reading.personal import Personal
from digitpad.reading.result import Mark, Reading
from digitpad.reading.verdict import Verdict, judge

__all__ = ["Mark", "Reading", "read", "read_all"]

ModelChoice: TypeAlias = Model | str | os.PathLike[str] | None

PAGES_AT_ONCE = 128  # the models read a stack of marks far faster than each on its own


def read(
    source: Any,
    model: ModelChoice = None,
    *,
    single: bool = False,
    my_digits: bool | Personal = False,
) -> Reading:
    """Read one picture or drawing: a path, a PIL image, an array, a `Drawing` or strokes.

    `model` is a model, the name of a method or the path of a model file. `single` takes all the
    writing for one digit. `my_digits` lets the digits that the user taught correct the answers.
    """
    return _read_pages([page_of(source)], _model(model), _personal(my_digits), single)[0]


def read_all(
    path: str | os.PathLike[str],
    model: ModelChoice = None,
    *,
    single: bool = False,
    my_digits: bool | Personal = False,
) -> Iterator[Reading | DigitpadError]:
    """Read each picture and drawing in a file or folder. A bad one gives its complaint instead."""
    chosen, personal = _model(model), _personal(my_digits)
    pages = pages_in(path)
    while some := list(islice(pages, PAGES_AT_ONCE)):
        good = [page for page in some if isinstance(page, Page)]
        readings = iter(_read_pages(good, chosen, personal, single))
        yield from (next(readings) if isinstance(page, Page) else page for page in some)


def _read_pages(
    pages: Sequence[Page], model: Model, personal: Personal | None, single: bool
) -> list[Reading]:
    # A weak method would also find the wrong marks, so the default finds digits for all of them.
    finder = shipped_model(DEFAULT_METHOD) if model.record.has_digits else model
    found = segment([page.pieces for page in pages], partial(_judge, finder, personal), single)
    marks = [candidate for lines in found for line in lines for candidate in line]
    if model.learned_ is finder.learned_ and model.value == finder.value:
        verdicts = iter([candidate.verdict for candidate in marks])
    else:
        verdicts = iter(_judge(model, personal, [candidate.image for candidate in marks]))
    return [
        Reading(
            page.source,
            [_mark(one, row, next(verdicts)) for row, line in enumerate(lines) for one in line],
        )
        for page, lines in zip(pages, found, strict=True)
    ]


def _judge(model: Model, personal: Personal | None, images: Sequence[Floats]) -> list[Verdict]:
    batches = (Batch(np.stack(images[rows])) for rows in chunks(len(images)))
    return [verdict for batch in batches for verdict in judge(model, batch, personal)]


def _mark(candidate: Candidate, line: int, verdict: Verdict) -> Mark:
    piece = candidate.piece
    box = (*piece.box[:2], round(piece.width, 12), round(piece.height, 12))
    return Mark(box, line, candidate.image, list(piece.strokes), verdict)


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
