import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest
from sklearn import metrics

import digitpad
from digitpad.lab import sweeps
from digitpad.lab.evaluation import evaluate
from digitpad.lab.metrics import RATES, Confusion


@pytest.mark.filterwarnings("ignore::UserWarning")
@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9)), min_size=1, max_size=60))
def test_metrics_equal_scikit_learns(pairs):
    labels, answers = np.array(pairs).T
    ours, digits = Confusion("abcdefghij", labels, answers), list(range(10))
    each = metrics.precision_recall_fscore_support(labels, answers, labels=digits, zero_division=0)
    macro = metrics.precision_recall_fscore_support(
        labels, answers, average="macro", zero_division=0
    )
    assert (ours.counts == metrics.confusion_matrix(labels, answers, labels=digits)).all()
    assert ours.accuracy == pytest.approx(metrics.accuracy_score(labels, answers))
    assert np.array([getattr(ours, rate) for rate in RATES]) == pytest.approx(np.array(each[:3]))
    assert list(ours.macro().values()) == pytest.approx(macro[:3])
    interval = binomtest(ours.errors, ours.total).proportion_ci(method="wilson")
    assert ours.error_interval() == pytest.approx(tuple(interval), abs=1e-9)


def test_testing_on_training_data_is_noticed(mnist_train, mnist_test):
    shipped, train = digitpad.load_model("svd"), digitpad.load_dataset("mfeat-train")
    own = digitpad.make_model("svd").fit(train.images * 6, train.labels)
    assert "learned from" in evaluate(shipped, mnist_train.first(200)).warning
    assert evaluate(shipped, train).familiar
    assert evaluate(own, train).familiar
    assert not evaluate(shipped, mnist_test).familiar
    assert not evaluate(own, digitpad.load_dataset("mfeat-test")).familiar


def test_digits_that_the_model_never_saw_are_named(mnist_test):
    low = mnist_test.subset(mnist_test.labels < 8).first(10)
    model = digitpad.make_model("svd").fit(low.images, low.labels)
    assert "never saw 8, 9" in evaluate(model, mnist_test).warning


@pytest.mark.parametrize("kind", sweeps.STRESSES)
def test_robustness_starts_from_the_plain_accuracy_and_falls(kind, mnist_test):
    model, test = digitpad.load_model("svd"), mnist_test.first(30)
    amounts, accuracy, _ = sweeps.robustness(model, test, kind)
    plain = accuracy[amounts.index(0)]
    assert accuracy[-1] < plain == pytest.approx(100 * model.score(test.images, test.labels))


def test_more_training_images_help(mnist_train, mnist_test):
    curve = sweeps.learning_curve(digitpad.load_model("svd"), mnist_train.first(50), mnist_test)
    assert curve.x == [3, 10, 30, 50]
    assert (np.diff(curve.accuracy) > 0).all() and not curve.familiar


def test_a_learning_curve_shows_what_just_those_images_do(mnist_train, mnist_test):
    train, test = mnist_train.first(1), mnist_test.first(50)
    curve = sweeps.learning_curve(digitpad.load_model("gradient-svd"), train, test)
    alone = digitpad.make_model("gradient-svd", emphasis=False).fit(train.images, train.labels)
    assert curve.accuracy == pytest.approx([100 * alone.score(test.images, test.labels)])
