from dataclasses import replace

import numpy as np
from sklearn.kernel_approximation import Nystroem
from sklearn.linear_model import Ridge

import digitpad
from digitpad.classifiers.kernel import KernelMachine, fitted_to_all
from digitpad.features.batch import Batch
from digitpad.models import fitting, shortcut
from digitpad.models.methods import kernel_svm


def with_shortcut(model, other):
    return digitpad.load_model().adopt(replace(model.learned_, shortcut=other), model.record)


def test_the_weights_are_those_of_ridge_regression_on_nystrom_features():
    rng = np.random.default_rng(0)
    z, targets = rng.normal(size=(1500, 6)).astype("f4"), rng.normal(size=(1500, 3))
    features = Nystroem(gamma=0.2, n_components=40, random_state=0).fit(z)
    oracle = Ridge(0.5, fit_intercept=False).fit(features.transform(z), targets)
    machine = KernelMachine(features.components_, np.zeros((40, 3)), 0.2)
    scores = fitted_to_all(machine, z, targets, 0.5).scores(z)
    assert np.allclose(scores, oracle.predict(features.transform(z)), atol=2e-3)


def test_it_settles_most_digits_and_changes_no_answer(mnist_test):
    model, images = digitpad.load_model(), mnist_test.images[:3000]
    _, is_settled = model.learned_.shortcut.scores(Batch(images / np.float32(255)))
    assert is_settled.mean() > 0.8
    assert np.array_equal(model.predict(images), with_shortcut(model, None).predict(images))


def test_every_call_agrees_even_where_the_two_machines_differ(mnist_test):
    shipped, images = digitpad.load_model(), mnist_test.images[:2000]
    rash = with_shortcut(shipped, replace(shipped.learned_.shortcut, lead=0.0))
    answers = rash.predict(images)
    assert (answers != shipped.predict(images)).any()
    assert np.array_equal(answers, rash.predict_proba(images).argmax(axis=1))
    assert np.array_equal(answers, rash.predict_sweep(images, [40, 160])[:, 1])


def test_it_does_not_flatter_a_weak_model_and_survives_its_file(
    monkeypatch, tmp_path, mnist_train, mnist_test
):
    monkeypatch.setattr(kernel_svm, "IMAGES", 3000)
    monkeypatch.setattr(shortcut, "IMAGES", 3000)
    train, test = mnist_train.first(400), mnist_test.first(100)
    weak = digitpad.make_model(k=3, working_set=500).fit(train.images, train.labels)
    weak.save(tmp_path / "weak.npz")
    opened = digitpad.load_model(tmp_path / "weak.npz")
    assert opened.learned_.shortcut.lead == weak.learned_.shortcut.lead > shortcut.LEAD
    alone = digitpad.load_model(tmp_path / "weak.npz")
    alone.adopt(replace(alone.learned_, shortcut=None), alone.record)
    assert np.mean(opened.predict(test.images) == alone.predict(test.images)) > 0.99


def test_with_nothing_held_out_to_check_it_on_there_is_none(monkeypatch, mnist_train):
    monkeypatch.setattr(kernel_svm, "IMAGES", 100)
    train = mnist_train.first(20)
    learned, _ = fitting.fit(digitpad.make_model(), train.images, train.labels, calibrate=False)
    assert learned.shortcut is None
