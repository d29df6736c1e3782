"""Read many pages at once. Most are one digit, so that is tried first; the rest are lines."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple, TypeVar

from digitpad.base.arrays import DIGITS
from digitpad.base.progress import stage
from digitpad.reading.arrangement import Layout, best_layout
from digitpad.reading.numbers import (
    Judge,
    digit_share,
    lone_fits,
    numbers_in,
    scored,
    with_second_opinion,
)
from digitpad.reading.result import UNKNOWN, Mark, Number
from digitpad.reading.rivals import DOUBT
from digitpad.reading.scorer import OTHER
from digitpad.reading.search import Line
from digitpad.reading.symbols import symbol, symbols_in
from digitpad.reading.verdict import Verdict

T = TypeVar("T")

FAMILIAR = 0.9  # with more familiarity than this, unbroken ink is not tried as several marks


class Read(NamedTuple):
    lines: list[list[Number]]
    turn: int


def read_singly(layouts: Sequence[Layout], judge: Judge) -> list[Read]:
    """Each page as one mark."""
    wholes = zip(layouts, judge([one.ink for one in layouts]), strict=True)
    return [_alone(layout, Mark.of(layout.ink, verdict)) for layout, verdict in wholes]


def read_digits(
    layouts: Sequence[Layout], judge: Judge, may_turn: bool, is_taught: bool
) -> list[Read]:
    wholes = _wholes([one for one in layouts if one.ink.width < 2 * one.ink.height], judge)
    found = {
        layout: _alone(layout, Mark.of(layout.ink, with_second_opinion(layout.ink, verdict)))
        for layout, verdict in wholes.items()
        if _is_plainly_a_digit(layout, verdict)
    }
    rest = [layout for layout in layouts if layout not in found]
    # A pen writes upright, and so is what looks like one digit.
    upright = {one for one in rest if one.ink.strokes or (one in wholes and wholes[one].is_known)}
    with stage("Reading", 0, 0.5):
        lines = scored([row for layout in rest for row in layout.rows])
        chosen = [
            best_layout(layout, own, may_turn and layout not in upright)
            for layout, own in zip(rest, _parted(lines, (one.rows for one in rest)), strict=True)
        ]
    with stage("Reading", 0.5, 1):
        numbers = numbers_in(
            [line for _, own in chosen for line in own],
            [layout.writing.doubts for layout, own in chosen for _ in own],
            judge,
            is_taught,
        )
    pages = _parted(numbers, (own for _, own in chosen))
    for first, (layout, own), page in zip(rest, chosen, pages, strict=True):
        kept = _lines_of_numbers(layout, own, page)
        found[first] = Read(kept, layout.turn) if kept else _unknown(first, judge)
        if first in wholes and first.is_low:
            found[first] = _or_one_mark(first, wholes[first], found[first])
    return [found[layout] for layout in layouts]


def read_symbols(layouts: Sequence[Layout], judge: Judge) -> list[Read]:
    """With a model of other classes than digits."""
    found = []
    for layout, verdict in zip(layouts, judge([one.ink for one in layouts]), strict=True):
        whole = _alone(layout, symbol(layout.ink, verdict))
        # The bars of = lie far apart, but a column of symbols would be taller.
        is_stack = verdict.sure and layout.ink.height < 2 * layout.ink.width
        if verdict.is_known and (layout.is_compact or is_stack) and not layout.blanks[0]:
            found.append(whole)
            continue
        lines = symbols_in(layout.rows, judge)
        marks = [mark for line in lines for number in line for mark in number.marks]
        is_one = verdict.is_known and not all(mark.verdict.is_known for mark in marks)
        found.append(whole if is_one else Read(lines, layout.turn))
    return found


def reread(pages: Sequence[Read], judge: Judge) -> list[Read]:
    """The digits that the default model found, as another model reads them."""
    numbers = [number for page in pages for line in page.lines for number in line]
    marks = [mark for number in numbers for mark in number.marks if not mark.is_sign]
    verdicts = dict(zip(marks, judge([mark.ink for mark in marks]), strict=True))
    return [
        Read([[_reread(number, verdicts) for number in line] for line in page.lines], page.turn)
        for page in pages
    ]


def _reread(number: Number, verdicts: dict[Mark, Verdict]) -> Number:
    first, *others = number.marks
    if not others and first in verdicts:
        as_mark = symbol if first.text == UNKNOWN or _lacks_digits(verdicts[first]) else Mark.of
        mark = as_mark(first.ink, verdicts[first])
        return Number([mark], mark.confidence)
    own = Number([_relabelled(mark, verdicts.get(mark)) for mark in number.marks], 0)
    # Where the two models differ, one of them is wrong.
    found = number.confidence if own.text == number.text else number.confidence / 2
    return replace(own, confidence=min(found, math.prod(mark.confidence for mark in own.marks)))


def _relabelled(mark: Mark, verdict: Verdict | None) -> Mark:
    if verdict is None:
        return mark
    own = replace(mark, verdict=verdict, text=verdict.label, least=0)
    is_other = _lacks_digits(verdict) and not verdict.is_known
    return own.as_unknown() if mark.text == UNKNOWN or is_other else own


def _lacks_digits(verdict: Verdict) -> bool:
    """Then what the default model took for a digit may still be none of this model's."""
    return len(verdict.names) < DIGITS


def _lines_of_numbers(
    layout: Layout, lines: Sequence[Line], found: Sequence[list[Number]]
) -> list[list[Number]]:
    shares, kept = [digit_share([line]) for line in lines], []
    best = max(shares)
    for numbers, share in zip(found, shares, strict=True):
        marks = [mark for number in numbers for mark in number.marks]
        if all(mark.is_sign for mark in marks):  # an underline, or a crease
            continue
        if share < best / 2 and len(marks) > 2:  # a heading, some of whose letters look like digits
            numbers = [Number([mark.as_unknown() for mark in one.marks], 0) for one in numbers]
        kept.append([replace(n, confidence=n.confidence * layout.certainty) for n in numbers])
    return kept


def _wholes(layouts: Sequence[Layout], judge: Judge) -> dict[Layout, Verdict]:
    compact = [layout for layout in layouts if layout.is_compact]
    wholes = dict(zip(compact, judge([layout.ink for layout in compact]), strict=True))
    # From afar, a column of digits is a dashed 1. But the dashes of a 1 are 1s themselves.
    columns = [one for one in compact if wholes[one].digit == 1 and len(one.rows) > 2]
    dashes = judge([max(one.pieces, key=lambda piece: piece.size) for one in columns])
    for column, dash in zip(columns, dashes, strict=True):
        if dash.digit != 1:
            del wholes[column]
    return wholes


def _is_plainly_a_digit(layout: Layout, verdict: Verdict) -> bool:
    if len(layout.pieces) == len(layout.rows) == 2:  # an 8 of two circles
        return verdict.is_known
    is_dashed = len(layout.rows) > 1
    return verdict.familiarity > FAMILIAR and (is_dashed or not layout.blanks[0])


def _or_one_mark(layout: Layout, whole: Verdict, found: Read) -> Read:
    """Compact ink may also be one digit with a loose stroke, or one letter. The likeliest wins."""
    numbers = [number for line in found.lines for number in line]
    first, *others = (mark for number in numbers for mark in number.marks)
    confidence = math.prod(number.confidence for number in numbers)
    if confidence > 1 - DOUBT or not (others or first.text == UNKNOWN):
        return found
    if whole.is_known and whole.familiarity * whole.confidence > confidence:
        mark = Mark.of(layout.ink, with_second_opinion(layout.ink, whole))
        return _alone(layout, replace(mark, support=min(1 - confidence, 0.5)))
    if others and math.exp(lone_fits(layout.ink)[OTHER]) > confidence:
        return _alone(layout, Mark.of(layout.ink, whole).as_unknown())
    return found


def _alone(layout: Layout, mark: Mark) -> Read:
    return Read([[Number([mark], mark.confidence)]], layout.turn)


def _unknown(layout: Layout, judge: Judge) -> Read:
    """Ink that makes no number is still reported."""
    return _alone(layout, Mark.of(layout.ink, *judge([layout.ink])).as_unknown())


def _parted(items: Iterable[T], groups: Iterable[Sequence[object]]) -> Iterator[list[T]]:
    rest = iter(items)
    return (list(islice(rest, len(group))) for group in groups)
