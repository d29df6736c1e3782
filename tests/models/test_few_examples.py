import numpy as np
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.model_selection import LeaveOneOut, cross_val_predict

import digitpad
from digitpad.data.choice import DataChoice
from digitpad.data.dataset import Dataset
from digitpad.data.readers.bundled import mfeat
from digitpad.data.shelf import Drawn
from digitpad.features.batch import Batch
from digitpad.lab import emphasis_training
from digitpad.lab.self_test import self_test
from digitpad.lab.training import Recipe
from digitpad.models import emphasis
from digitpad.models.registry import METHODS
from digitpad.reading.verdict import judge
from tests.support import shapes


@pytest.mark.parametrize("method", METHODS)
def test_one_example_each_is_sure_of_a_steady_hand_and_not_of_strangers(method, mnist_test):
    images, labels = shapes.many(16, each=1)
    model = digitpad.make_model(method).fit(images[:12], labels[:12])
    images, labels = shapes.many(16, each=5, seed=1)
    verdicts = judge(model, Batch(images))
    assert (
        np.mean([v.label == label for v, label in zip(verdicts, labels[:60], strict=False)]) > 0.9
    )
    sure = [(v.label, label) for v, label in zip(verdicts, labels, strict=True) if v.sure]
    assert sure and all(answer == label for answer, label in sure)


@pytest.mark.parametrize("method", METHODS)
def test_one_example_each_is_not_overconfident_on_other_hands(method, mnist_train, mnist_test):
    few, test = mnist_train.first(1), mnist_test.first(50)
    model = digitpad.make_model(method).fit(few.images, few.labels)
    verdicts = judge(model, model.prepare(test.images).batch(slice(None)))
    wrong = [v.sure and v.digit != label for v, label in zip(verdicts, test.labels, strict=True)]
    assert np.mean(wrong) < 0.03


@pytest.mark.parametrize(
    ("method", "aid"), [("svd", "copies"), ("gradient-svd", "emphasis"), ("kernel-svm", "emphasis")]
)
def test_the_defaults_give_way_to_few_examples(method, aid, mnist_train, mnist_test):
    few, test = mnist_train.first(3), mnist_test.first(200)
    without, by_default = (
        digitpad.make_model(method, **settings)
        .fit(few.images, few.labels)
        .score(test.images, test.labels)
        for settings in ({aid: False}, {})
    )
    assert by_default > without + 0.01


@pytest.mark.parametrize("method", METHODS)
def test_two_names_for_one_shape_are_never_sure(method):
    images, labels = shapes.many(4, each=10)
    labels[:5] = "twin"
    model = digitpad.make_model(method).fit(images, labels)
    verdicts = judge(model, Batch(shapes.many(4, each=20, seed=1)[0]))
    assert not any(verdict.sure for verdict in verdicts[:20])
    assert {verdict.label for verdict in verdicts[:20]} == {"twin", labels[5]}
    if method != "pca-svm":  # whose one temperature falls for all classes alike
        assert np.mean([verdict.sure for verdict in verdicts[20:]]) > 0.8


def test_a_collections_model_keeps_its_order_through_training_testing_and_saving(tmp_path):
    images, labels = shapes.many(3, each=3)
    order = [str(labels[6]), str(labels[0]), str(labels[3])]
    data, recipe = Drawn("signs", images, labels, tuple(order)), Recipe("svd", DataChoice("signs"))
    recipe.fit(recipe.untrained(), data).save(tmp_path / "signs.npz")
    model = digitpad.load_model(tmp_path / "signs.npz")
    assert model.classes_.tolist() == order and model.predict(images).tolist() == labels.tolist()
    for test in (self_test(model, data), digitpad.evaluate(model, data)):
        assert test.names == order and test.confusions[model.value].errors == 0


def test_the_textbooks_subspaces_get_no_copies(mnist_train):
    few = mnist_train.first(3)
    model = digitpad.make_model("svd", straighten=False).fit(few.images, few.labels)
    threes = few.only([3]).images.reshape(3, -1) / 255
    values = model.components(3).singular_values
    assert values == pytest.approx(np.linalg.svd(threes, compute_uv=False), rel=1e-4)


@pytest.mark.parametrize("method", ["gradient-svd", "kernel-svm"])
def test_a_saved_model_keeps_its_own_emphasis(method, tmp_path, monkeypatch):
    images, labels = shapes.many(4, each=2)
    model = digitpad.make_model(method).fit(images, labels)
    scores = model.decision_function(images[::-1, ::-1])
    model.save(tmp_path / "few.npz")
    monkeypatch.setattr(emphasis, "_shipped", emphasis.no_emphasis)
    loaded = digitpad.load_model(tmp_path / "few.npz")
    assert len(loaded.learned_.emphasis)
    assert loaded.decision_function(images[::-1, ::-1]) == pytest.approx(scores, abs=1e-5)


def test_marks_that_wander_or_fill_their_frame_get_no_emphasis():
    images, labels = shapes.many(4, each=3)
    pages = np.stack([np.pad(one, (i, 20 - i)) for i, one in enumerate(images)])
    assert not len(digitpad.make_model().fit(pages, labels).learned_.emphasis)
    filled = mfeat("train").first(3)
    assert not len(digitpad.make_model().fit(filled.images, filled.labels).learned_.emphasis)


def test_the_emphasis_is_along_fishers_discriminant(monkeypatch):
    monkeypatch.setattr(emphasis_training, "DIRECTIONS", 1)
    monkeypatch.setattr(emphasis_training, "SHRINKAGE", 0)
    rng, labels = np.random.default_rng(0), np.arange(200) % 2
    x = rng.normal(size=(200, 6)) @ rng.normal(size=(6, 6)) + labels[:, None]
    oracle = LinearDiscriminantAnalysis(store_covariance=True).fit(x, labels)
    (found,) = emphasis_training.fisher_directions(oracle.covariance_, np.cov(oracle.means_.T))
    assert found / found[0] == pytest.approx(oracle.coef_[0] / oracle.coef_[0, 0])


@pytest.mark.parametrize("method", ["svd", "gradient-svd"])
def test_an_experiment_on_one_image_has_rank_one(method, mnist_train):
    recipe = Recipe(method, DataChoice("mnist-train"), 1)
    assert recipe.first_look(mnist_train, None, calibrate=True).components(3).rank == 1


@pytest.mark.parametrize("method", ["svd", "gradient-svd", "pca-svm"])
def test_the_self_test_is_scikit_learns_leave_one_out(method, mnist_test):
    data = mnist_test.only([3, 5, 8]).first(5)
    labels = np.concatenate([data.labels[:-1], [3]])  # so that there are errors to agree on
    data, model = Dataset("few", data.images, labels), digitpad.make_model(method)
    expected = cross_val_predict(model, data.images, labels, cv=LeaveOneOut())
    test = self_test(model.fit(data.images, labels), data)
    assert test.kind == "leave-one-out" and (expected != labels).any()
    assert model.classes_[test.answers[:, 0]].tolist() == expected[test.rows].tolist()


def test_the_self_test_finds_a_wrong_label_and_the_class_in_need():
    images, labels = shapes.many(4, each=6)
    labels[2] = labels[6]
    data = Dataset("signs", images[:19], labels[:19])
    test = self_test(digitpad.make_model("gradient-svd").fit(data.images, data.labels), data)
    assert test.rows[test.suspects()[0]] == 2 and 18 not in test.rows
    assert test.names[test.neediest()] == labels[18]


def test_a_large_class_is_tested_ten_fold_and_says_so(mnist_test):
    data = mnist_test.only([0, 1]).first(60)
    test = self_test(digitpad.make_model("svd").fit(data.images, data.labels), data)
    assert "10-fold" in test.warning and len(test.rows) == 120
