"""Numbers as the rows and columns of a spreadsheet."""

from dataclasses import dataclass, field

from digitpad.page.pieces import Box
from digitpad.reading.result import Number, Reading


@dataclass
class _Column:
    last: Box  # following its lowest number lets a column lean with the page
    numbers: dict[int, Number] = field(default_factory=dict)  # by row

    def overlap(self, box: Box) -> float:
        """Negative for a gap. Narrow numbers may miss each other by half their height."""
        reach = (box.bottom - box.top) / 2
        return min(self.last.right, box.right) - max(self.last.left, box.left) + reach


def cells(reading: Reading, by_digit: bool = False) -> list[list[Number | None]]:
    """A row for each line, with numbers that stand under each other in one column.

    An empty cell is None. `by_digit` gives each digit a cell of its own, as in a sudoku.
    """
    columns: list[_Column] = []
    lines = reading.lines
    for row, line in enumerate(lines):
        place = 0
        for number in _digits_of(line) if by_digit else line:
            box = number.upright_box
            place = _best_place(columns, place, box)
            if place == len(columns) or columns[place].overlap(box) <= 0:
                columns.insert(place, _Column(box))
            columns[place].last, columns[place].numbers[row] = box, number
            place += 1
    return [[column.numbers.get(row) for column in columns] for row in range(len(lines))]


def _best_place(columns: list[_Column], place: int, box: Box) -> int:
    """From `place` on, the column that the box overlaps most, or else where a new one belongs."""
    for index in range(place, len(columns)):
        own = columns[index].overlap(box)
        is_passed = own <= 0 and columns[index].last.left < box.left
        following = [column.overlap(box) for column in columns[index + 1 : index + 2]]
        if not is_passed and max(following, default=own) <= max(own, 0):
            return index
    return len(columns)


def _digits_of(line: list[Number]) -> list[Number]:
    marks = [mark for number in line for mark in number.marks if not mark.is_sign]
    return [Number([mark], mark.confidence) for mark in marks]
