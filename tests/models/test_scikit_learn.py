"""scikit-learn's own estimator checks, and what its users expect beside them."""

import pickle
from dataclasses import dataclass

import numpy as np
import pytest
import sklearn
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.metrics import accuracy_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils.estimator_checks import check_estimator

import digitpad
from digitpad.ink.stacks import as_numbers
from digitpad.models.methods.svd import Svd
from digitpad.models.registry import METHODS

pytestmark = pytest.mark.filterwarnings("ignore:Estimator .* does not inherit from")

# The checks feed tables of a few columns, which are no images. So they run twice: on a model as it
# is, where only that may stop them, and on one that first draws each row as a small bar chart.
CANNOT_APPLY = {
    "check_n_features_in": "counts columns, where a model counts pixels",
    "check_n_features_in_after_fitting": "images of another size are fitted to the model's",
    "check_classifiers_train": "the same: it expects an error for another number of columns",
    "check_supervised_y_2d": "a column of labels is ordinary in image files, and gets no warning",
    "check_decision_proba_consistency": "residuals grow with the ink, so confidence is by ratio",
}
# These want 7 digits, and images are worked on in float32: BLAS's order of adding decides them.
BY_ROUNDING = {"check_methods_subset_invariance", "check_methods_sample_order_invariance"}


def bar_charts(X):
    x = as_numbers(X)
    if x.ndim != 2 or not x.size:
        return X
    heights = 6 + 5 * np.tanh(x[:, np.arange(8) * x.shape[1] // 8] / 3)
    heights[~np.isfinite(x).all(axis=1)] = np.nan
    bars = (heights[:, None] - np.arange(12)[:, None]).clip(0, 1)
    return np.pad(bars, ((0, 0), (2, 2), (4, 4)))


@dataclass(eq=False, kw_only=True)
class OnBarCharts(Svd):
    def fit(self, X, y):
        return super().fit(bar_charts(X), y)

    def prepare(self, images):
        return super().prepare(bar_charts(images))


def failures(model):
    results = check_estimator(model, on_fail=None, on_skip=None)
    assert len(results) > 50
    return {one["check_name"]: one["exception"] for one in results if one["status"] == "failed"}


def test_the_estimator_checks_pass_on_images():
    failed = failures(OnBarCharts(k=2, straighten=False))
    assert failed.keys() - BY_ROUNDING == CANNOT_APPLY.keys()


@pytest.mark.parametrize("method", METHODS)
def test_on_bare_tables_only_their_being_no_images_stops_a_check(method):
    for name, error in failures(digitpad.make_model(method)).items():
        causes = f"{error} {error.__cause__} {error.__context__}"
        assert "pass a single image as [image]" in causes, name


@pytest.fixture(scope="module")
def few(mnist_train):
    some = mnist_train.first(12)
    return some.images.reshape(len(some), -1), some.labels


@pytest.mark.parametrize("call", ["predict", "predict_proba", "decision_function", "save"])
def test_an_unfitted_model_raises_both_kinds_of_error(few, call):
    with pytest.raises(NotFittedError) as caught:
        getattr(digitpad.make_model(), call)(few[0])
    assert isinstance(pickle.loads(pickle.dumps(caught.value)), digitpad.DigitpadError)


def test_weights_reach_score_directly_and_by_metadata_routing(few):
    x, y = few
    model, weights = digitpad.make_model("svd", k=1).fit(x[:60], y[:60]), np.arange(len(y)) ** 2
    expected = accuracy_score(y, model.predict(x), sample_weight=weights)
    assert model.score(x, y, sample_weight=weights) == pytest.approx(expected) != model.score(x, y)
    with sklearn.config_context(enable_metadata_routing=True):
        plain = make_pipeline(FunctionTransformer(), clone(model)).fit(x[:60], y[:60])
        assert plain.score(x, y) == model.score(x, y)
        routed = clone(
            make_pipeline(FunctionTransformer(), model.set_score_request(sample_weight=True))
        )
        assert routed.fit(x[:60], y[:60]).score(x, y, sample_weight=weights) == pytest.approx(
            expected
        )
