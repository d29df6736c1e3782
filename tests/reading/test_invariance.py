"""Where, how large, with which pen and in which order a digit is drawn makes no difference."""

from functools import cache

from hypothesis import given, settings
from hypothesis import strategies as st

from digitpad.features.batch import Batch
from digitpad.ink.fit import fit_ink, fit_strokes
from digitpad.ink.strokes import bounds, rasterise
from digitpad.models.registry import METHODS, load_model
from digitpad.reading.verdict import judge
from tests.support.writing import SIGNS

CANVAS = 300

shipped = cache(load_model)
seeded = settings(max_examples=80, deadline=None, derandomize=True, database=None)
digits, shares, sizes = st.integers(0, 9), st.floats(0, 1), st.floats(CANVAS / 5, CANVAS)


def placed(digit, size, x, y):
    """The digit, `size` high, anywhere on the canvas."""
    low, high = bounds(SIGNS[str(digit)])
    scale = size / (high - low).max()
    corner = (CANVAS - (high - low) * scale) * (x, y)
    return [(stroke - low) * scale + corner for stroke in SIGNS[str(digit)]]


def answers(image):
    batch = Batch(image[None])
    return [judge(shipped(method), batch)[0].digit for method in METHODS]


@seeded
@given(digits, sizes, shares, shares)
def test_place_and_size_make_no_difference(digit, size, x, y):
    original = fit_strokes(SIGNS[str(digit)])
    assert answers(fit_strokes(placed(digit, size, x, y))) == answers(original)


@seeded
@given(digits, st.randoms(use_true_random=False))
def test_stroke_order_and_direction_make_no_difference(digit, random):
    strokes = SIGNS[str(digit)]
    halves = [half for s in strokes for half in (s[: len(s) // 2 + 1], s[len(s) // 2 :])]
    shuffled = [half[:: random.choice([1, -1])] for half in random.sample(halves, len(halves))]
    assert answers(fit_strokes(shuffled)) == answers(fit_strokes(strokes))


@seeded
@given(digits, sizes, shares, shares, shares)
def test_any_pen_gives_the_same_digit(digit, size, x, y, boldness):
    pen = 1 + boldness * (size / 5 - 1)  # from a hairline to a fifth of the digit's height
    strokes = [stroke + pen for stroke in placed(digit, size, x, y)]
    side = CANVAS + 2 * int(pen) + 2
    (verdict,) = judge(shipped(), Batch(fit_ink(rasterise(strokes, (side, side), pen))[None]))
    assert verdict.digit == digit and verdict.sure
