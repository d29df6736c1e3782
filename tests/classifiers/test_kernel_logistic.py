import numpy as np
from scipy.special import log_softmax as scipy_log_softmax

from digitpad.classifiers.kernel_logistic import fit_logistic, log_softmax


def test_log_softmax_agrees_with_scipy():
    scores = np.random.default_rng(0).normal(0, 300, (20, 5))
    np.testing.assert_allclose(log_softmax(scores), scipy_log_softmax(scores, axis=1), atol=1e-9)


def test_the_probabilities_are_those_of_bayes():
    """For Gaussian classes of unit variance, they are known exactly."""
    rng, means = np.random.default_rng(0), np.array([[0, 0], [2, 0], [0, 2]])
    labels = rng.integers(3, size=20_000)
    z = (means[labels] + rng.normal(size=(len(labels), 2))).astype(np.float32)
    machine = fit_logistic(z, labels, 60, 0.2, 300, rng)
    bayes = scipy_log_softmax(-((z[:, None] - means) ** 2).sum(axis=2) / 2, axis=1)
    assert np.abs(np.exp(log_softmax(machine.scores(z))) - np.exp(bayes)).mean() < 0.015
