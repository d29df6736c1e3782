"""The textbook methods reproduce the reference figures."""

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

import digitpad
from digitpad.base.assets import asset
from digitpad.models.registry import METHODS

KS = [*range(5, 16), 25]
CORRECT = {
    400: [9135, 9222, 9260, 9346, 9375, 9379, 9399, 9420, 9418, 9422, 9425, 9505],
    None: [9263, 9344, 9402, 9421, 9477, 9485, 9493, 9489, 9498, 9509, 9527, 9576],
}


@pytest.mark.parametrize("per_class", CORRECT)
def test_svd_on_mnist(mnist_train, mnist_test, per_class):
    train = mnist_train.first(per_class)
    model = digitpad.make_model("svd", straighten=False).fit(train.images, train.labels)
    correct = (model.predict_sweep(mnist_test.images, KS) == mnist_test.labels[:, None]).sum(axis=0)
    assert correct == pytest.approx(CORRECT[per_class], abs=2)
    if per_class:
        top = model.components(3).singular_values[:3]
        assert top == pytest.approx([147.313, 48.069, 41.594], abs=2e-3)


def test_newton_agrees_with_linear_svc(mnist_train, mnist_test):
    x, x_test = (
        data.images.reshape(len(data), -1) / 127.5 - 1 for data in (mnist_train, mnist_test)
    )
    ours = digitpad.make_model("pca-svm", k=50, straighten=False).fit(x, mnist_train.labels)
    peer = make_pipeline(PCA(50), LinearSVC()).fit(x, mnist_train.labels)
    assert ours.score(x_test, mnist_test.labels) >= 0.9
    assert (ours.predict(x_test) == peer.predict(x_test)).mean() >= 0.99


@pytest.mark.parametrize("straighten", [False, True])
def test_ridge_on_mfeat(straighten):
    train, test = map(digitpad.load_dataset, ("mfeat-train", "mfeat-test"))
    model = digitpad.make_model("ridge", straighten=straighten).fit(train.images, train.labels)
    assert 1 - model.score(test.images, test.labels) <= 0.033


@pytest.mark.parametrize("method", METHODS)
def test_the_accuracy_beside_the_slider_is_the_shipped_models_own(method, mnist_test):
    model = digitpad.load_model(method)
    right = model.predict_sweep(mnist_test.images, model.values) == mnist_test.labels[:, None]
    assert list(model.values) == list(model.control.steps)
    assert model.record.test_accuracy == pytest.approx(np.mean(right, axis=0), abs=5e-4)


def test_the_shipped_models_fit_in_30_megabytes():
    assert 0 < sum(path.stat().st_size for path in asset("models").iterdir()) <= 30e6
