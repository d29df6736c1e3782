"""Each classifier against LAPACK or scikit-learn."""

import numpy as np
import pytest
from scipy.linalg import subspace_angles
from sklearn import kernel_ridge, linear_model, model_selection, svm

from digitpad.base.arrays import one_hot
from digitpad.base.linalg import gram, highest
from digitpad.classifiers import linear_svm
from digitpad.classifiers import ridge_regression as ridge
from digitpad.classifiers.kernel import WorkingSet
from digitpad.classifiers.subspace import (
    Decomposition,
    Subspaces,
    principal_angles,
    principal_vectors,
)


@pytest.fixture
def blobs():
    rng = np.random.default_rng(0)
    labels = np.arange(600) % 10
    return (rng.normal(size=(10, 20))[labels] + 1.5 * rng.normal(size=(600, 20))), labels


ROUTES = {
    "A Aᵀ": lambda x, rank: Decomposition.of_gram(x.T @ x, rank),
    "AᵀA": Decomposition.of_few,
}


@pytest.mark.parametrize("route", ROUTES)
def test_subspaces_are_those_of_the_svd(blobs, route):
    x, labels = blobs
    fitted = Subspaces.of([ROUTES[route](x[labels == d], 6) for d in range(10)], 6)
    residuals = fitted.residuals(x, [2, 6])
    for digit in range(10):
        u, s, _ = np.linalg.svd(x[labels == digit].T)
        assert fitted.singular_values[digit] == pytest.approx(s[:6], rel=1e-5)
        assert (fitted.bases[digit].max(axis=1) >= -fitted.bases[digit].min(axis=1)).all()
        for row, k in enumerate([2, 6]):
            expected = np.linalg.norm(x - x @ u[:, :k] @ u[:, :k].T, axis=1)
            assert residuals[row, digit] == pytest.approx(expected, rel=1e-3)


@pytest.mark.parametrize("route", ROUTES)
def test_directions_beyond_the_rank_explain_nothing(blobs, route):
    x, _ = blobs
    fitted = Subspaces.of([ROUTES[route](row[None], 3) for row in x[:10]], 5)
    few, many = fitted.residuals(x[10:], [1, 5])
    assert few == pytest.approx(many)


def test_refitting_from_a_wider_basis_is_nearly_the_svd_of_the_fewer_images(mnist_train):
    x = mnist_train.only([3]).images[:1000].reshape(1000, -1) / np.float32(255)
    fewer, left_out = x[:880], x[880:]
    basis = Decomposition.of_gram(gram(x), 40).refitted(gram(fewer), 20).basis
    exact, informed = (np.linalg.svd(a, full_matrices=False)[2][:20] for a in (fewer, x))
    ours, honest, flattered = (((left_out @ u.T) ** 2).sum() for u in (basis, exact, informed))
    assert abs(ours - honest) < 0.1 * (flattered - honest)


def test_gram_skips_blank_pixels_and_loses_nothing(mnist_train):
    x = mnist_train.images[:50].reshape(50, -1) / 255
    for rows in (x, x + 1, 0 * x):
        assert gram(rows) == pytest.approx(rows.T @ rows)


@pytest.mark.parametrize("classes", [2, 255, 256, 700])
def test_highest_is_argmax_even_in_a_tie(classes):
    scores = np.random.default_rng(0).integers(classes, size=(3, classes, 200)).astype("f4")
    assert np.array_equal(highest(scores), scores.argmax(axis=1))


def test_principal_angles():
    first, second = np.linalg.qr(np.random.default_rng(1).normal(size=(2, 30, 4)))[0]
    expected = np.degrees(subspace_angles(first, second))[::-1]
    assert principal_angles(first.T, second.T) == pytest.approx(expected)
    left, right = principal_vectors(first.T, second.T)
    cosines = np.vecdot(left @ first.T, right @ second.T)
    assert np.degrees(np.arccos(cosines)) == pytest.approx(expected)


def test_few_images_give_lapacks_singular_vectors_up_to_the_full_rank(mnist_train):
    x = mnist_train.only([1]).images[:400].reshape(400, -1) / np.float32(255)
    squares, basis, energy = Decomposition.of_few(x, 400)
    values, rank = np.linalg.svd(x.astype(float), compute_uv=False), np.count_nonzero(squares)
    assert rank == (values > values[0] / 1e5).sum()
    assert np.sqrt(squares[:rank]) == pytest.approx(values[:rank], rel=1e-5)
    assert basis[:rank] @ basis[:rank].T == pytest.approx(np.eye(rank), abs=1e-4)
    assert energy == pytest.approx((values**2).sum())


@pytest.mark.parametrize("penalty", [0.01, 1, 100])
def test_newton_finds_the_minimum_of_the_squared_hinge(blobs, penalty):
    x, labels = blobs
    peer = svm.LinearSVC(C=penalty, fit_intercept=False, tol=1e-12, max_iter=10**5).fit(x, labels)
    w = linear_svm.newton(x, linear_svm.one_against_the_rest(labels, 10), penalty)
    assert w == pytest.approx(peer.coef_, abs=1e-4)


def test_sgd_is_the_teaching_recipe(blobs):
    x, labels = blobs
    y = linear_svm.one_against_the_rest(labels, 10)
    w, losses = linear_svm.sgd(x, y, 2.0, 0.01, 300, np.random.default_rng(5))
    by_hand = np.zeros(20)
    for i in np.random.default_rng(5).integers(600, size=(300, 10))[:, 7]:
        if y[7, i] * (by_hand @ x[i]) < 1:
            by_hand -= 0.01 * (by_hand - 2.0 * y[7, i] * x[i])
    assert w[7] == pytest.approx(by_hand)
    assert losses[-1] < losses[0]


def test_one_decomposition_answers_every_ridge_penalty(blobs):
    x, labels = blobs
    path = ridge.RidgePath.fit(ridge.normal_equations(x, labels, 10))
    for c, weights in zip([0.1, 1000], path.weights([0.1, 1000]), strict=True):
        peer = linear_model.Ridge(alpha=c, fit_intercept=False).fit(x, one_hot(labels, 10))
        assert weights == pytest.approx(peer.coef_, abs=1e-6)


def test_ridge_cross_validation(blobs):
    x, labels = blobs
    folds = model_selection.PredefinedSplit(ridge.folds_of(labels))
    for c, error in zip([1, 1e4], ridge.cross_validate(lambda _: x, labels, [1, 1e4]), strict=True):
        peer = linear_model.RidgeClassifier(alpha=c, fit_intercept=False)
        assert 1 - error == pytest.approx(
            model_selection.cross_val_score(peer, x, labels, cv=folds).mean()
        )


def test_a_working_set_grown_in_rounds_solves_the_whole_system(blobs):
    x, labels = blobs
    solver = WorkingSet(gamma=0.01, ridge=0.1)
    for rows in np.split(np.arange(500), [200, 350]):
        machine = solver.add(x[rows], one_hot(labels[rows], 10))
    peer = kernel_ridge.KernelRidge(alpha=0.1, kernel="rbf", gamma=0.01).fit(
        x[:500], one_hot(labels[:500], 10)
    )
    assert machine.scores(x[500:].astype("f4")) == pytest.approx(peer.predict(x[500:]), abs=1e-3)


def test_the_mean_gradient_along_a_line_accounts_for_the_change_in_score(blobs):
    x, labels = blobs
    machine = WorkingSet(gamma=0.005, ridge=0.1).add(x[:300], one_hot(labels[:300], 10))
    ends = x[[400, 401]].astype("f4")
    before, after = machine.scores(ends)[:, 0]
    gradient = machine.mean_gradient(*ends, machine.weights[:, 0])
    assert gradient @ (ends[1] - ends[0]) == pytest.approx(after - before, abs=2e-3)
