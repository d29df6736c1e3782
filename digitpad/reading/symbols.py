"""Read lines with a model of other classes than digits, which alone says what a mark is."""

import math
from collections.abc import Sequence

import numpy as np

from digitpad.page.clean import clean_pieces
from digitpad.page.lines import find_lines
from digitpad.page.pieces import Piece, Writing, join
from digitpad.page.strip import Strip
from digitpad.reading.lattice import Lattice
from digitpad.reading.numbers import Judge
from digitpad.reading.pages import Page
from digitpad.reading.result import Mark, Number
from digitpad.reading.search import best_path
from digitpad.reading.spacing import words_of
from digitpad.reading.verdict import Verdict

APART = 4  # what a border gains for each height of gap, and loses for each of overlap


def with_all_parts(page: Page) -> Writing:
    """A pen or a clean picture makes no specks, so each stray dot joins the nearest piece."""
    drawn = [piece for piece in page.writing.pieces if piece.strokes]
    if not (pieces := clean_pieces(page.small_picture) if page.small_picture else drawn):
        return page.writing
    in_lines = {piece for line in find_lines(pieces) for piece in line}
    groups = [[piece] for piece in pieces if piece in in_lines]
    middles = np.array([first.box.corners.mean(axis=0) for (first,) in groups])
    for dot in (piece for piece in pieces if piece not in in_lines):
        groups[np.hypot(*(middles - dot.box.corners[0]).T).argmin()].append(dot)
    return Writing([join(group) for group in groups])


def symbols_in(rows: Sequence[Sequence[Piece]], judge: Judge) -> list[list[Number]]:
    """The groups of marks in each line. Pieces are joined, but never cut."""
    return [_groups(Lattice(row, Strip(row)), judge) for row in rows]


def symbol(ink: Piece, verdict: Verdict) -> Mark:
    mark = Mark.of(ink, verdict)
    return mark if verdict.is_known else mark.as_unknown()


def _groups(lattice: Lattice, judge: Judge) -> list[Number]:
    inks = [lattice.ink(run) for run in range(len(lattice))]
    verdicts = judge(inks)
    fits = np.array([verdict.familiarity * verdict.probabilities.max() for verdict in verdicts])
    # Each mark counts by its ink, so that neither many marks nor few are favoured.
    borders = np.where(lattice.starts, APART * np.tanh(lattice.gaps[lattice.starts]), 0)
    scores = fits * lattice.amounts / lattice.amounts.max(initial=1) * 2 + borders
    runs = [run for run, _ in best_path(lattice, scores[:, None])]
    marks = [symbol(inks[run], verdicts[run]) for run in runs]
    return [
        Number(marks[span], certainty * math.prod(mark.confidence for mark in marks[span]))
        for span, certainty in words_of(lattice, runs, ["mark"] * len(runs))
    ]
