"""Pages as a whole: turned, ruled, boxed, dense, and as tables."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

from digitpad import DigitpadError, read
from digitpad.page import writing
from digitpad.reading.cells import cells
from tests.support.photos import SCENES, photograph, scan
from tests.support.writing import turned, written

TEXT = "24707\n3754"


def texts(table):
    return [[number and number.text for number in row] for row in table]


def grid(rows, cell=56, drop=0):
    """A digit in each box that has one. `drop` lets them down onto the lines."""
    picture = Image.new("L", (cell * len(rows[0]) + 40, cell * len(rows) + 40), 255)
    draw = ImageDraw.Draw(picture)
    for (row, column), digit in np.ndenumerate([list(row) for row in rows]):
        x, y = 20 + cell * column, 20 + cell * row
        draw.rectangle((x, y, x + cell + 1, y + cell + 1), outline=0, width=2)
        if digit != " ":
            ink = scan(written(digit), 34, 3, margin=0).point(lambda level: 255 - level)
            picture.paste(0, (x + (cell - ink.width) // 2, y + 10 + drop), ink)
    return picture


@pytest.mark.parametrize("quarters", range(4))
def test_a_turned_page_is_set_upright(quarters):
    upright = scan(written(TEXT), 110, 3)
    picture = upright.rotate(90 * quarters, expand=True)
    reading = read(picture)
    assert (reading.text, reading.turn) == (TEXT, quarters)
    # Each box holds its own number, in the picture as it was given.
    for number in reading.numbers:
        x, y, width, height = number.box
        alone = read(picture, region=(x - 4, y - 4, width + 8, height + 8), turn=quarters)
        assert alone.text == number.text


def test_a_given_turn_is_obeyed():
    assert read(scan(written("66"), 60, 3), turn=2).text == "99"
    assert read(turned(written("37"), 90), turn=-1).text == "37"


@pytest.mark.parametrize("text", ["6", "9", "96", "1", "11", "689"])
def test_what_reads_either_way_is_not_turned(text):
    assert read(scan(written(text), 60, 3)).text == text


@pytest.mark.parametrize("drop", [0, 11, 15])
def test_digits_in_a_row_of_boxes(drop):
    assert read(grid(["27358"], drop=drop)).text.replace(" ", "") == "27358"


def test_a_sudoku_lands_in_its_cells():
    rows = ["53  7 462", "6 2195 4 ", " 98 4 56 ", "8 9 6 4 3", "42 8 3 91"]
    wanted = [[digit.strip() or None for digit in row] for row in rows]
    assert texts(cells(read(grid(rows)), by_digit=True)) == wanted


@pytest.mark.parametrize("scene", ["ruled", "squared", "black rules", "desk", "pencil on squares"])
def test_rules_and_edges_are_no_marks(scene):
    assert read(photograph(written("20.5\n679"), SCENES[scene])).text == "20.5\n679"


@pytest.mark.parametrize("degrees", [0, 5])
def test_numbers_under_each_other_share_a_column(degrees):
    strokes = written("20   35   47\n     68   90\n52        73")
    assert texts(cells(read(turned(strokes, degrees)))) == [
        ["20", "35", "47"],
        [None, "68", "90"],
        ["52", None, "73"],
    ]


def test_a_blank_has_no_cells():
    assert cells(read([])) == []


def test_more_pieces_than_the_old_limit_are_all_read():
    text = "\n".join([" ".join(["8548"] * 8)] * 70)
    strokes = written(text)
    assert len(strokes) > 3000 and read(strokes).text == text


def test_a_square_block_of_digits_is_not_one_mark():
    text = "\n".join(["2307196585"] * 12)
    assert read(written(text)).text == text


def test_a_picture_beyond_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(writing, "MAX_PIECES", 3)
    with pytest.raises(DigitpadError, match="more than 3 pieces"):
        read(scan(written("2307"), 40, 3))
