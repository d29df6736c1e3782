"""A reading as rows and columns, with the user's corrections in it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from digitpad.explain.charts import Table
from digitpad.reading.cells import cells
from digitpad.reading.result import Number, Reading
from digitpad.state.page_setup import Correction, Rectangle, is_same_place


@dataclass(eq=False)
class Cell:
    number: Number
    box: Rectangle
    row: int
    column: int
    typed: str | None = None

    @property
    def text(self) -> str:
        return self.number.text if self.typed is None else self.typed

    @property
    def is_doubtful(self) -> bool:
        return self.typed is None and not self.number.sure


class Transcript:
    def __init__(self, reading: Reading, by_digit: bool) -> None:
        self.reading = reading
        self.rows = [
            [Cell(number, number.box, y, x) if number else None for x, number in enumerate(row)]
            for y, row in enumerate(cells(reading, by_digit))
        ]
        self.cells = [cell for row in self.rows for cell in row if cell]
        self.boxes = np.array([cell.box for cell in self.cells], float).reshape(-1, 4)
        self.doubtful: list[Cell] = []
        self._corrections: Sequence[Correction] | None = None

    def correct(self, corrections: Sequence[Correction]) -> None:
        """Of two for one number, the later counts."""
        if corrections is self._corrections:
            return
        self._corrections = corrections
        for cell in self.cells:
            cell.typed = None
        for correction in corrections:
            if found := self.cell_in(correction.box):
                found.typed = correction.text
        self.doubtful = [cell for cell in self.cells if cell.is_doubtful]

    def cell_in(self, box: Rectangle | None) -> Cell | None:
        if box is None or not self.cells:
            return None
        nearest = self.cells[int(np.abs(self.boxes - box).max(axis=1).argmin())]
        return nearest if is_same_place(nearest.box, box) else None

    def next_doubtful(self, after: Cell | None, by: int = 1) -> Cell | None:
        """In reading order or, with `by` −1, against it; after the last comes the first."""
        ordered = self.doubtful[::by]
        beyond = (c for c in ordered if not after or by * _order(c, after) > 0)
        return next(beyond, ordered[0] if ordered else None)

    def table(self) -> Table:
        return [[cell.text if cell else "" for cell in row] for row in self.rows]


def _order(cell: Cell, other: Cell) -> int:
    return cell.row - other.row or cell.column - other.column
