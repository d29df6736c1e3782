import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

from digitpad.ink.levels import Levels
from digitpad.ink.straighten import moments, resample, straighten
from digitpad.ink.strokes import erase, rasterise


@given(st.floats(-0.8, 0.8), st.floats(0.4, 1.5), st.floats(8, 20))
def test_resampling_is_scipys_affine_transform(slant, step, x):
    image = np.random.default_rng(0).random((28, 28), np.float32)
    ours = resample(image[None], (28, 28), *np.array([[x], [13.0], [step], [0.9], [slant]]))[0]
    rows = 13 + 0.9 * (np.arange(28) - 13.5)[:, None] + np.zeros(28)
    columns = x + slant * (rows - 13) + step * (np.arange(28) - 13.5)
    expected = ndimage.map_coordinates(image, [rows, columns], order=1, mode="grid-constant")
    assert ours == pytest.approx(expected, abs=1e-4)


def test_straightened_digits_are_centred_and_upright(mnist_test):
    after = moments(straighten(mnist_test.images[:500] / np.float32(255)))
    assert np.abs([after.x - 13.5, after.y - 13.5]).mean() < 0.1
    assert np.abs(after.mu11 / after.mu02).mean() < 0.01
    assert np.sqrt(np.maximum(after.mu20, after.mu02)).mean() == pytest.approx(28 / 4.6, abs=0.2)


@pytest.mark.parametrize("where", [np.s_[:0], np.s_[3, 3], np.s_[14], np.s_[:, 14], np.s_[:]])
def test_blank_dot_line_and_blot_stay_finite(where):
    image = np.zeros((28, 28), np.float32)
    image[where] = 1
    result = straighten(image[None])
    assert np.isfinite(result).all() and result.any() == image.any()


@pytest.mark.parametrize(("paper", "ink"), [(0, 1), (0, 255), (-1, 1), (0, 6), (0, 16), (255, 0)])
def test_every_usual_scale_gives_the_same_pixels(mnist_test, paper, ink):
    pixels = mnist_test.images[:20] / 255
    stored = paper + pixels * (ink - paper)
    assert Levels.of(stored).apply(stored) == pytest.approx(pixels, abs=1e-6)


def test_a_little_overshoot_is_not_taken_for_the_paper(mnist_test):
    pixels = mnist_test.images[:20] / 255
    pixels[0, 10, 10:12] = -0.13, 1.13
    assert Levels.of(pixels) == Levels(0, 1)


def test_a_stroke_has_the_area_of_its_pen():
    ink = rasterise([np.array([[10.0, 10], [40, 50]])], (60, 60), pen=4)
    assert ink.sum() == pytest.approx(50 * 4 + np.pi * 4, rel=0.06)


def test_the_eraser_parts_a_stroke():
    left, right = erase([np.array([[0.0, 0], [100, 0]])], np.array([50, 0]), 10)
    assert (left[-1, 0], right[0, 0]) == pytest.approx((40, 60), abs=1.5)
