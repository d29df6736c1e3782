import numpy as np
import pytest
from scipy import ndimage

from digitpad.ink.fit import fit_ink, fit_strokes
from digitpad.ink.straighten import moments
from tests.support.photos import scan
from tests.support.writing import SIGNS, arc, line, written


def ink_of(strokes, height, pen):
    return 1 - np.asarray(scan(strokes, height, pen), np.float32) / 255


@pytest.mark.parametrize(("height", "pen"), [(14, 1.3), (30, 1), (60, 7), (60, 12), (400, 2)])
@pytest.mark.parametrize("digit", "0123456789")
def test_pixels_and_strokes_fit_alike(digit, height, pen):
    fitted, wanted = fit_ink(ink_of(SIGNS[digit], height, pen)), fit_strokes(SIGNS[digit])
    assert (fitted * wanted).sum() / np.linalg.norm(fitted) / np.linalg.norm(wanted) > 0.9
    assert fitted.sum() == pytest.approx(wanted.sum(), rel=0.35)


def test_place_and_strength_do_not_matter():
    ink = ink_of(written("3"), 50, 4)
    moved = np.pad(ink * 0.2, ((90, 0), (3, 200)))
    np.testing.assert_allclose(fit_ink(moved), fit_ink(ink), atol=0.02)


def test_the_result_is_framed_as_mnist_is():
    fitted = fit_ink(ink_of(written("7"), 90, 5))
    m = moments(fitted[None])
    assert (m.x[0], m.y[0]) == pytest.approx((14, 14), abs=0.1)
    assert (fitted.max(axis=1) > 0.4).sum() in (20, 21)


def test_a_small_loop_stays_open():
    six = [np.vstack([line(40, 0), arc(15, 86, 14, 14, 200, -160)])]
    assert ndimage.label(fit_ink(ink_of(six, 200, 3)) < 0.5)[1] == 2


@pytest.mark.parametrize("shape", [(1, 1), (1, 900), (900, 1), (40, 40)])
def test_any_blot_fits(shape):
    fitted = fit_ink(np.ones(shape))
    assert (fitted.shape, fitted.dtype) == ((28, 28), np.float32)
    assert fitted.min() == 0 and 0.9 < fitted.max() <= 1


def test_no_ink_stays_blank():
    assert not fit_ink(np.zeros((9, 9))).any()
