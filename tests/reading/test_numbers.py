import re
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageOps

from digitpad import load_dataset, read
from digitpad.ink.strokes import densify
from digitpad.synth.numerals import any_text, as_drawing, write_line
from tests.support.photos import SCENES, page_photo, photograph, scan
from tests.support.writing import SIGNS, arc, in_a_row, line, turned, written


@pytest.fixture(params=["strokes", "picture"])
def reading_of(request):
    """Read strokes as they are, or a picture of them."""

    def as_picture(strokes):
        return read(scan(strokes, np.ptp(np.vstack(strokes)[:, 1]) * 0.8, 3))

    return read if request.param == "strokes" else as_picture


@pytest.mark.parametrize("text", [*"0123456789", "10", "11", "111", "90210", "45\n678\n9", "0\n0"])
def test_numbers_and_lines(reading_of, text):
    assert reading_of(written(text)).text == text


@pytest.mark.parametrize("degrees", [-12, 12])
def test_sloping_lines(reading_of, degrees):
    text = "20356789\n98765302"
    assert reading_of(turned(written(text, leading=140), degrees)).text == text


LOOSE = {
    "5": [SIGNS["5"][0], line(22, -6, 75, -9)],
    "4": [line(12, 0, 0, 58, 42, 56), line(52, 5, 48, 100)],
    "1": [line(5, 25, 30, 0, 30, 92), line(5, 100, 55, 100)],
    "8": [arc(30, 21, 23, 21), arc(29, 74, 27, 26)],
    "3": np.array_split(densify(SIGNS["3"][0], 7), 6),
}


@pytest.mark.parametrize("digit", LOOSE)
def test_pieces_are_joined(reading_of, digit):
    assert reading_of(LOOSE[digit]).text == digit
    assert (
        reading_of(in_a_row([SIGNS["2"], LOOSE[digit], SIGNS["0"]], [25, 25])).text == f"2{digit}0"
    )


@pytest.mark.parametrize("text", ["20", "00", "35", "689", "2000"])
def test_touching_neighbours_are_parted(reading_of, text):
    assert reading_of(written(text, gap=-2)).text == text


def test_slanted_ones_are_two_digits(reading_of):
    assert reading_of([line(35, 0, 0, 100), line(65, 0, 30, 100)]).text == "11"


def test_two_digits_in_one_stroke_are_parted():
    two, zero = written("20", gap=0)
    assert read([np.vstack([two, np.roll(zero[:-1], -8, axis=0), zero[8:9]])]).text == "20"


def test_specks_are_ignored(reading_of):
    specks = [line(-60, 50), line(75, 130, 77, 131), line(260, -40), line(300, 95, 302, 96)]
    reading = reading_of(written("37") + specks)
    assert reading.text == "37"


@pytest.mark.parametrize("letter", "AEHKMNRWX")
def test_a_letter_is_one_doubtful_mark(reading_of, letter):
    assert [mark.sure for mark in reading_of(written(letter)).digits] == [False]


@pytest.mark.parametrize("seed", range(4))
def test_a_scribble_is_one_doubtful_mark(reading_of, seed):
    scribble = np.random.default_rng(seed).uniform(0, 100, (14, 2))
    assert [mark.sure for mark in reading_of([scribble]).digits] == [False]


@pytest.mark.parametrize("letter", "AEHKMNW")
def test_a_letter_among_digits_is_marked(reading_of, letter):
    first, *between, last = reading_of(written(f"2{letter}7")).digits
    assert (first.digit, last.digit) == (2, 7)
    assert between and not any(mark.sure for mark in between)


@pytest.mark.parametrize(
    "text",
    ["12.5", "1,250", "12/05/24", "3/7/89", "10:30", "12 34", "-3", "+42", "0.07", "555-0123"],
)
def test_signs_and_spaces(reading_of, text):
    reading = reading_of(written(text))
    assert (reading.text, [number.text for number in reading.numbers]) == (text, text.split())
    assert "".join(mark.label for mark in reading.digits) == re.sub(r"\D", "", text)


@pytest.mark.parametrize(("text", "wanted"), [("(02)", "?02?"), ("35=", "35?")])
def test_any_other_mark_is_a_question_mark(reading_of, text, wanted):
    reading = reading_of(written(text))
    assert (reading.text, reading.sure) == (wanted, False)


@pytest.mark.parametrize("text", ["-", ".", "="])
def test_a_sign_alone_is_reported_but_never_sure(text):
    reading = read(written(text))
    assert len(reading.numbers) == 1 and not reading.sure


@pytest.mark.parametrize("size", [(64, 64), (200, 100), (800, 600)])
@pytest.mark.parametrize("thickness", [1, 3, 9, 15])
def test_a_picture_of_a_bar_is_one_doubtful_mark(size, thickness):
    picture, (width, height) = Image.new("L", size, 255), size
    picture.paste(0, (width // 5, height // 2, width * 4 // 5, height // 2 + thickness))
    reading = read(picture)
    assert reading.text in ("-", "?") and not reading.sure


def test_clear_numbers_are_sure(reading_of):
    reading = reading_of(written("2035 47.5\n860"))
    assert [(number.sure, number.line) for number in reading.numbers] == [
        (True, 0),
        (True, 0),
        (True, 1),
    ]


def test_a_gap_that_may_be_a_space_is_doubted():
    """Somewhere between one number and two, neither is sure."""
    four = [SIGNS[digit] for digit in "2350"]
    readings = [read(in_a_row(four, [25, gap, 25])) for gap in range(30, 150, 5)]
    answers = [(reading.text, reading.sure) for reading in readings]
    order = [("2350", True), ("2350", False), ("23 50", False), ("23 50", True)]
    assert list(dict.fromkeys(answers)) == order


def test_a_long_comma_begins_no_line(reading_of):
    strokes = [*in_a_row([SIGNS["0"], SIGNS["2"], SIGNS["5"]], [70, 25]), line(100, 100, 78, 166)]
    assert reading_of(strokes).text == "0,25"


def test_rows_stay_rows_across_wide_gaps(reading_of):
    text = "423        336\n540        547\n474        068"
    assert reading_of(turned(written(text), 2)).text == re.sub(" +", " ", text)


def test_confidence_is_calibrated_on_generated_lines():
    rng = np.random.default_rng(12345)
    texts = [text for _ in range(260) if "?" not in (text := any_text(rng))]
    readings = [read(as_drawing(write_line(text, rng))) for text in texts]
    right = np.array([r.text.replace(" ", "") == t for r, t in zip(readings, texts, strict=True)])
    stated = np.array([np.prod([number.confidence for number in r.numbers]) for r in readings])
    sure = np.array([reading.sure for reading in readings])
    assert right.mean() > 0.75 and abs(stated.mean() - right.mean()) < 0.08
    assert sure.mean() > 0.45 and right[sure].mean() > 0.96


def test_mnist_images_are_not_split():
    test = load_dataset("mnist-test")
    texts = [read(image).text for image in test.images[:300]]
    assert {len(text) for text in texts} == {1}
    assert (np.array(texts) == test.labels[:300].astype(str)).mean() > 0.98


@pytest.mark.parametrize(("height", "pen"), [(14, 1.6), (120, 2), (120, 16)])
@pytest.mark.parametrize("digit", "023456789")
def test_digits_that_touch_the_border(digit, height, pen):
    picture = scan(written(digit), height, pen, margin=0)
    assert read(picture).text == read(ImageOps.invert(picture)).text == digit


def test_a_small_digit_in_a_corner():
    picture = Image.new("L", (400, 400), 255)
    picture.paste(scan(written("6"), 30, 2, margin=2), (0, 0))
    assert read(picture).text == "6"


def test_a_hairline_on_a_large_canvas():
    assert read(scan(written("8"), 360, 2, margin=19)).text == "8"


@pytest.mark.parametrize("scene", SCENES)
def test_one_large_digit_on_a_photo(scene):
    assert read(photograph(written("3"), replace(SCENES[scene], size=(360, 480)))).text == "3"


def test_a_photo_of_a_page():
    photo, text = page_photo((2400, 1800))
    assert read(photo).text == text


@pytest.mark.parametrize("seed", range(40))
def test_any_strokes_give_a_reading(seed):
    rng = np.random.default_rng(seed)
    strokes = [
        rng.integers(0, rng.choice([1, 3, 100], 2), (rng.integers(1, 6), 2))
        + rng.choice([0, 50], 2)
        for _ in range(rng.integers(1, 8))
    ]
    marks = read([stroke * 10.0 ** (seed % 13 - 6) for stroke in strokes]).digits
    assert marks and all(np.isfinite([*mark.box, mark.confidence]).all() for mark in marks)
