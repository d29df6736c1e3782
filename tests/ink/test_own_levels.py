import numpy as np
import pytest

from digitpad.ink.levels import Levels
from digitpad.ink.own_levels import despeckled, measure


@pytest.fixture(scope="module")
def clean(mnist_test):
    return mnist_test.images[:200] / 255


def measured(images, usually_light=False):
    return measure(*despeckled(images), usually_light)


@pytest.mark.parametrize(("paper", "contrast"), [(200, -150), (3e20, 1e20), (-1e-20, 4e-21)])
def test_paper_and_ink_are_found_under_uneven_light(clean, paper, contrast):
    light = np.linspace(-0.1, 0.1, 28) + np.linspace(0.05, -0.05, 28)[:, None]
    own = measured(paper + contrast * (clean + light))
    np.testing.assert_allclose(own.paper, paper, rtol=1e-4)
    np.testing.assert_allclose(own.contrast, contrast * clean.max(axis=(1, 2)), rtol=1e-3)
    assert not own.is_grainy.any()


@pytest.mark.parametrize("lowest", [-np.inf, 0], ids=["whole", "cut off by the scale"])
def test_grain_is_rubbed_out_and_strokes_stay(clean, lowest):
    grain = np.random.default_rng(0).normal(0, 0.06, clean.shape)
    own = measured(np.maximum(clean + grain, lowest))
    assert own.is_grainy.all()
    assert (own.ink[:, :2] > 0).mean() < 0.01
    assert (own.ink[clean > 0.5] > 0.25).mean() > 0.999


@pytest.mark.parametrize("dtype", [np.uint8, np.int64, np.float16, np.float64])
@pytest.mark.parametrize("side", [4, 9, 200])
def test_anything_comes_out_between_paper_and_ink(dtype, side):
    images = np.random.default_rng(0).uniform(0, 200, (6, side, side)).astype(dtype)
    images[:4] = 7
    images[1, 2, 2] = images[2, 1] = images[3, 1:] = 90
    for some in (images, *images[:, None]):
        scaled = Levels.of(some).apply(some)
        assert 0 <= scaled.min() <= scaled.max() <= 1
    assert not Levels.of(images).apply(images)[0].any()


def test_light_may_vary_as_much_as_the_ink(clean):
    own = measured(1 - 0.4 * clean - np.linspace(0, 0.4, 28), usually_light=True)
    np.testing.assert_allclose(own.ink, clean / clean.max(axis=(1, 2), keepdims=True), atol=1e-3)
