"""Whatever their scale, paper or framing, images reach a model as its training images did."""

import numpy as np
import pytest
from PIL import Image
from scipy.sparse import csr_array

import digitpad
from digitpad import DigitpadError
from digitpad.ink.frame import Frame
from digitpad.models.images import Images


def prepared(values, frame=None):
    return Images.of(values, frame).batch(slice(None)).plain


def with_pixel(images, value):
    images = images.copy()
    images[:, 2, 3] = value
    return images


def varying(images, low, high):
    return np.random.default_rng(0).uniform(low, high, (len(images), 1, 1))


def noise(images, deviation):
    return np.random.default_rng(0).normal(0, deviation, images.shape)


def resized(images, side):
    return np.array([Image.fromarray(image).resize((side, side)) for image in images])


SCALES = {
    "over 254": lambda x: x * 255 / 254,
    "0..100": lambda x: x * 100,
    "16 bits": lambda x: np.rint(x * 65535).astype(np.uint16),
    "-1..1": lambda x: 2 * x - 1,
    "normalised": lambda x: (x - 0.1307) / 0.3081,
    "dim": lambda x: x * 0.3,
    "each as dim as it likes": lambda x: x * varying(x, 0.1, 0.7),
    "grey paper": lambda x: 0.3 + 0.6 * x,
    "dark on white": lambda x: np.rint(255 - 255 * x).astype(np.uint8),
    "each on its own paper": lambda x: varying(x, 0.5, 1) - 0.4 * x,
    "mixed polarity": lambda x: np.where(varying(x, 0, 1) > 0.5, 1 - x, x),
    "shaded": lambda x: 0.9 - 0.6 * x - np.linspace(0, 0.15, 28),
    "hot pixel": lambda x: with_pixel(x, 255),
    "missing pixel": lambda x: with_pixel(x * 255, -999),
}


@pytest.fixture(scope="module")
def clean(mnist_test):
    return mnist_test.images[:300] / 255


@pytest.mark.parametrize("scale", SCALES)
def test_any_scale_gives_the_clean_pixels(clean, scale):
    stored = SCALES[scale](clean)
    alone = np.concatenate([prepared(image[None], Frame()) for image in stored[:30]])
    for found in (prepared(stored), prepared(stored, Frame()), alone):
        assert np.abs(found - clean[: len(found)]).max() < 0.03


def test_one_pixel_just_over_the_top_changes_nothing_else(clean):
    stored = clean.copy()
    stored[0, 2, 3] = 1.01
    np.testing.assert_allclose(prepared(stored, Frame()), stored.clip(0, 1), atol=1e-6)


@pytest.mark.parametrize("method", ["svd", "pca-svm", "ridge", "gradient-svd", "kernel-svm"])
def test_noisy_grey_paper_gives_the_clean_answers(clean, method):
    model, noisy = digitpad.load_model(method), 200 - 150 * clean + noise(clean, 6)
    assert (model.predict(noisy) == model.predict(clean)).mean() >= 0.98


@pytest.mark.parametrize("name", ["mnist", "mfeat"])
def test_a_set_like_the_training_set_is_untouched(name):
    train, test = (digitpad.load_dataset(f"{name}-{part}") for part in ("train", "test"))
    frame = Images.of(train.images).frame
    singles = [test.subset([row]) for row in range(0, 1000, 20)]
    for some in (test, test.only([1]), *singles):
        exact = some.images.astype(np.float32) / (255 if name == "mnist" else 1)
        np.testing.assert_array_equal(prepared(some.images, frame), exact)


def test_a_loosely_framed_set_is_untouched_by_its_own_frame(clean):
    moves = np.random.default_rng(0).integers(-3, 4, len(clean))
    loose = np.array([np.roll(x, move, axis=1) for x, move in zip(clean, moves, strict=True)])
    np.testing.assert_allclose(prepared(loose, Images.of(loose).frame), loose, atol=1e-6)


def test_bold_images_of_mixed_polarity_are_refused():
    bold = digitpad.load_dataset("mfeat-test").images
    np.testing.assert_allclose(prepared(1 - bold), bold, atol=1e-6)
    with pytest.raises(DigitpadError, match="some images have light ink and some dark"):
        prepared(np.concatenate([bold, 1 - bold]))


@pytest.mark.parametrize(
    "reframe",
    [
        lambda x: resized(x[:, 3:-3, 3:-3], 28),
        lambda x: np.pad(resized(x, 20), ((0, 0), (0, 8), (8, 0))),
    ],
    ids=["filling the frame", "small in a corner"],
)
def test_a_set_framed_otherwise_is_fitted(mnist_test, reframe):
    model, test = digitpad.load_model("pca-svm"), mnist_test.first(30)
    moved = reframe(test.images)
    assert model.score(moved, test.labels) > model.score(test.images, test.labels) - 0.03
    fitted = prepared(moved, Frame())
    np.testing.assert_allclose(prepared(moved[:1], Frame()), fitted[:1], atol=0.03)
    mixed = prepared(np.concatenate([moved, test.images]), Frame())
    np.testing.assert_allclose(mixed[300:], test.images / 255, atol=1e-6)


def test_images_can_be_measured_unrepaired(clean):
    spoiled = (np.roll(clean, 4, axis=2) + noise(clean, 0.3)).clip(0, 1)
    np.testing.assert_allclose(prepared(Images.as_they_are(spoiled, Frame())), spoiled, atol=1e-6)


@pytest.mark.parametrize("side", [16, 28, 36, 64, 100, 240, 256, 784])
@pytest.mark.parametrize("frame", [Frame(), Frame(8, 8), Frame(16, 16), None])
def test_a_lone_image_is_not_taken_for_a_batch(mnist_test, side, frame):
    for image in resized(mnist_test.images[:10], side):
        with pytest.raises(DigitpadError, match=r"single image as \[image\]"):
            Images.of(image, frame)


@pytest.mark.parametrize("frame", [Frame(), Frame(8, 8), None])
@pytest.mark.parametrize("count", [1, 8, 64])
def test_flat_batches_are_batches(mnist_test, frame, count):
    for some in (mnist_test, mnist_test.only([1]), mnist_test.only([7])):
        small = resized(some.images[:count, 4:-4, 4:-4], 8)
        np.testing.assert_array_equal(Images.of(small.reshape(count, 64), frame).stored, small)


@pytest.mark.parametrize("count", [400, 784, 1000])
def test_one_image_a_column_gets_advice(mnist_test, count):
    with pytest.raises(DigitpadError, match=r"one image in each column.*load_dataset"):
        Images.of(mnist_test.images[:count].T.reshape(784, count))


def test_other_kinds_of_array(clean):
    flat = clean.reshape(len(clean), -1)
    np.testing.assert_array_equal(prepared(flat.astype(object)), prepared(clean))
    for values, message in ((csr_array(flat), "sparse"), (flat + 0j, "Complex data not supported")):
        with pytest.raises(DigitpadError, match=message):
            Images.of(values)
