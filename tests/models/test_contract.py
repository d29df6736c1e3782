"""What every method promises. A new line in the table of methods is tested here by itself."""

from copy import copy

import numpy as np
import pytest
from sklearn.base import clone, is_classifier
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

import digitpad
from digitpad import DigitpadError
from digitpad.base.progress import watching
from digitpad.ink.fit import fit_strokes
from digitpad.models.registry import METHODS
from digitpad.reading.verdict import Batch, judge
from tests.support import shapes
from tests.support.pen import DIGITS


@pytest.fixture(scope="module")
def train(mnist_train):
    return mnist_train.first(40)


@pytest.fixture(scope="module")
def test(mnist_test):
    return mnist_test.first(30)


@pytest.fixture(scope="module", params=METHODS)
def model(request, train):
    sweep = METHODS[request.param].control.steps[:3]
    return digitpad.make_model(request.param, sweep=tuple(sweep)).fit(train.images, train.labels)


def test_it_reads_digits(model, test):
    assert model.score(test.images, test.labels) > 0.8
    answers = model.predict(test.images)
    assert (model.decision_function(test.images).argmax(axis=1) == answers).all()
    assert (model.predict_proba(test.images).argmax(axis=1) == answers).all()


def test_confidence_is_calibrated(model, mnist_test):
    test = mnist_test.subset(slice(2000))
    shares = model.predict_proba(test.images)
    assert shares.sum(axis=1) == pytest.approx(1)
    assert shares.max(axis=1).mean() == pytest.approx(
        model.score(test.images, test.labels), abs=0.08
    )


def test_a_refit_is_equal_and_leaves_its_input_alone(model, train, test):
    images = train.images.astype(np.float32)
    images.flags.writeable = False
    again = clone(model).fit(images.reshape(len(images), -1), train.labels.tolist())
    assert again.decision_function(test.images) == pytest.approx(
        model.decision_function(test.images), abs=1e-4
    )


def test_one_image_scores_as_it_does_in_a_batch(model, test):
    alone = [model.decision_function(image[None])[0] for image in test.images[:5]]
    assert np.array(alone) == pytest.approx(model.decision_function(test.images)[:5], abs=2e-3)


def test_the_scale_of_the_pixels_does_not_matter(model, test):
    for images in (test.images / 255, test.images / 127.5 - 1, 255 - test.images):
        assert (model.predict(images) == model.predict(test.images)).mean() > 0.995


def test_a_saved_model_is_equal(model, test, tmp_path):
    model.save(tmp_path / "mon modèle.npz")
    loaded = digitpad.load_model(tmp_path / "mon modèle.npz")
    assert loaded.get_params() == model.get_params()
    assert loaded.predict_proba(test.images) == pytest.approx(
        model.predict_proba(test.images), abs=1e-5
    )


def test_one_pass_answers_every_step(model, test):
    steps = model.values[:3]
    for step, answers in zip(steps, model.predict_sweep(test.images, steps).T, strict=True):
        moved = copy(model)
        moved.value = step
        assert (moved.predict(test.images) == answers).mean() > 0.995


def test_components_rebuild_an_image_better_and_better(model, test):
    batch = model.prepare(test.images).batch(np.flatnonzero(test.labels == 3))
    components, images = model.components(3), batch.images(model.straighten)
    assert (np.diff(components.singular_values) <= 0).all()
    assert 0 < components.energy_kept(1) < components.energy_kept(10) <= 1
    few, many = (
        np.linalg.norm([components.rebuild(c[:k]) for c in components.coefficients(batch)] - images)
        for k in (1, 15)
    )
    assert many < few


def test_it_works_in_scikit_learn(model, train):
    pipeline = make_pipeline(FunctionTransformer(), clone(model).set_params(sweep=()))
    grid = {f"{pipeline.steps[-1][0]}__straighten": [False, True]}
    search = GridSearchCV(pipeline, grid, cv=2, error_score="raise")
    assert is_classifier(model)
    assert search.fit(train.images.reshape(len(train), -1), train.labels).best_score_ > 0.7


@pytest.mark.parametrize("count", [1, 30])
def test_a_set_with_only_some_digits(model, train, test, count):
    some = train.subset(np.isin(train.labels, [1, 3, 8])).first(count)
    fitted = clone(model).fit(some.images, some.labels)
    assert fitted.classes_.tolist() == [1, 3, 8]
    assert set(fitted.predict(test.images)) <= {1, 3, 8}
    assert fitted.predict_proba(test.images).shape == (300, 3)
    assert fitted.score(some.images, some.labels) > 0.95


@pytest.mark.parametrize("straighten", [True, False])
def test_a_model_of_another_size_still_reads_drawings(model, straighten):
    mfeat = digitpad.load_dataset("mfeat-train")
    fitted = clone(model).set_params(straighten=straighten).fit(mfeat.images, mfeat.labels)
    verdicts = judge(fitted, Batch(np.stack([fit_strokes(DIGITS[d]) for d in range(10)])))
    assert sum(verdict.digit == digit for digit, verdict in enumerate(verdicts)) >= 7


def test_a_setting_that_needs_training_is_not_changed_silently(model, test):
    changed = copy(model).set_params(straighten=False)
    with pytest.raises(DigitpadError, match="call fit again"):
        changed.predict(test.images)


def test_training_reports_progress_and_can_be_stopped(model, train):
    def stop(label, fraction):
        if fraction > 0.2:
            raise KeyboardInterrupt

    fresh = clone(model)
    with pytest.raises(KeyboardInterrupt), watching(stop):
        fresh.fit(train.images, train.labels)
    with pytest.raises(DigitpadError, match="not trained yet"):
        fresh.predict(train.images)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda x, y: (np.where(x == 255, np.nan, x), y), "NaN"),
        (lambda x, y: ((x - x.mean(0)) / (x.std(0) + 1e-9), y), "standardised"),
        (lambda x, y: (x, y[1:]), "400 images but 399 labels"),
        (lambda x, y: (x, y + 0.5), "continuous value"),
        (lambda x, y: (x, y * 0), "at least two classes"),
        (lambda x, y: (x[:0], y[:0]), "no images"),
        (lambda x, y: (x[0].ravel(), y[:1]), "expected images"),
    ],
)
def test_bad_training_data_is_named(model, train, spoil, cause):
    with pytest.raises(DigitpadError, match=cause):
        clone(model).fit(*spoil(train.images, train.labels))


@pytest.mark.parametrize("value", [0, -3, float("nan"), "ten", True])
def test_a_bad_control_value_is_named(model, train, value):
    with pytest.raises(DigitpadError, match=f"{model.control.name} must be"):
        clone(model).set_params(**{model.control.name: value}).fit(train.images, train.labels)


@pytest.mark.parametrize(
    "labels",
    [
        np.array(["три", "eight", "1"]),
        np.array(["три", "eight", "1"], object),
        np.array([-7, 10**12, 0]),
        np.array([2.0, 1.0, 30.0], np.float32),
        np.array([True, False, False]),
    ],
    ids=lambda labels: labels.dtype.name,
)
def test_labels_of_any_type_come_back_as_they_went_in(model, train, test, tmp_path, labels):
    some, others = (data.only([1, 3, 8]) for data in (train, test))
    y, expected = (labels[np.searchsorted([1, 3, 8], data.labels)] for data in (some, others))
    fitted = clone(model).fit(X=some.images, y=y)
    answers = fitted.predict(others.images)
    assert answers.dtype == labels.dtype and np.array_equal(fitted.classes_, np.unique(labels))
    assert fitted.score(others.images, expected) == np.mean(answers == expected) > 0.85
    fitted.save(tmp_path / "model.npz")
    assert (
        digitpad.load_model(tmp_path / "model.npz").predict(others.images).tolist()
        == answers.tolist()
    )


@pytest.fixture(scope="module")
def thousand():
    return shapes.many(1000, each=5), shapes.many(1000, each=1, seed=1)


def test_a_thousand_classes(model, thousand):
    (images, labels), (others, expected) = thousand
    fitted = digitpad.make_model(model.method).fit(images, labels)
    shares = fitted.predict_proba(others)
    assert np.mean(fitted.classes_[shares.argmax(axis=1)] == expected) > 0.8


def test_a_model_knows_what_is_none_of_its_classes(model, mnist_train, mnist_test):
    def share_sure(fitted, images):
        return np.mean([one.sure for one in judge(fitted, Batch(np.float32(images)))])

    some = mnist_train.only([3, 8]).first(200)
    pair = clone(model).fit(some.images, some.labels)
    assert share_sure(pair, mnist_test.only([0]).images[:200] / 255) < 0.1
    assert share_sure(pair, mnist_test.only([3, 8]).images[:200] / 255) > 0.8

    strokes, labels = zip(*shapes.three(15), strict=True)
    own = clone(model).fit([fit_strokes(one) for one in strokes], labels)
    assert share_sure(own, [fit_strokes(one) for one, _ in shapes.three(10, seed=1)]) > 0.9
    assert not any(
        one.is_known
        for one in judge(own, Batch(np.stack([fit_strokes(DIGITS[d]) for d in (1, 2, 3, 7, 8)])))
    )
