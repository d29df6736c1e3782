import numpy as np
import pytest
from sklearn.datasets import load_digits

import digitpad
from digitpad.features.batch import Batch
from digitpad.ink.fit import fit_strokes
from digitpad.lab.training import TEXTBOOK
from digitpad.reading.verdict import judge
from tests.support import shapes
from tests.support.writing import SIGNS


def textbook_ridge(_):
    recipe = TEXTBOOK["ridge"]
    return recipe.fit(recipe.untrained(), recipe.data.load())


def of_8_by_8(_):
    digits = load_digits()
    return digitpad.make_model("svd").fit(digits.images, digits.target)


def of_one_each(mnist_train):
    few = mnist_train.first(1)
    return digitpad.make_model("gradient-svd").fit(few.images, few.labels)


@pytest.mark.parametrize("trained", [textbook_ridge, of_8_by_8, of_one_each])
def test_digits_in_another_hand_are_known_but_no_surer(trained, mnist_train, mnist_test):
    model, test = trained(mnist_train), mnist_test.first(30)
    batch = Batch(test.images / np.float32(255))
    verdicts, shipped = judge(model, batch), judge(digitpad.load_model(), batch)
    assert all(v.is_known for v, usual in zip(verdicts, shipped, strict=True) if usual.is_known)
    wrong = [v.sure and v.digit != label for v, label in zip(verdicts, test.labels, strict=True)]
    assert np.mean(wrong) <= 0.01
    letters = Batch(np.stack([fit_strokes(SIGNS[letter]) for letter in "AEHKMNWX"]))
    assert not any(verdict.is_known for verdict in judge(model, letters))


def test_a_digit_that_the_model_lacks_stays_unknown(mnist_train, mnist_test):
    pair = mnist_train.only([3, 8]).first(200)
    model = digitpad.make_model("svd").fit(pair.images, pair.labels)
    sevens = Batch(mnist_test.only([7]).images[:100] / np.float32(255))
    assert np.mean([verdict.is_known for verdict in judge(model, sevens)]) < 0.1


def test_symbols_that_are_merely_numbered_make_no_digit_known():
    strokes, labels = zip(*shapes.three(15), strict=True)
    numbers = np.unique(labels, return_inverse=True)[1] + 1
    model = digitpad.make_model("svd").fit([fit_strokes(one) for one in strokes], numbers)
    digits = Batch(np.stack([fit_strokes(SIGNS[digit]) for digit in "123"]))
    assert not any(verdict.is_known for verdict in judge(model, digits))
