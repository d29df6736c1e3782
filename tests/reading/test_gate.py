import numpy as np
import pytest

from digitpad.base.errors import DigitpadError
from digitpad.data.handwriting import generated_digits
from digitpad.data.readers.bundled import mfeat, mnist
from digitpad.features.batch import Batch
from digitpad.ink.fit import fit_ink, fit_strokes
from digitpad.models.registry import METHODS, load_model, shipped_path
from digitpad.reading.gate import Gate, digitness
from digitpad.reading.verdict import judge
from tests.support import marks
from tests.support.writing import SIGNS, line, written


def passing(images):
    return np.mean(digitness(Batch(np.stack(images))) >= 0.5)


def test_digits_from_pictures_pass():
    assert passing(mnist("test").images[:1000].astype(np.float32) / 255) > 0.97
    assert (
        passing([fit_ink(image.repeat(4, 0).repeat(3, 1)) for image in mfeat("test").images]) > 0.9
    )


@pytest.mark.parametrize(("kinds", "most"), [(marks.SEEN, 0.03), (marks.UNSEEN, 0.08)])
def test_letters_and_signs_do_not_pass(kinds, most):
    assert passing(marks.drawn(kinds, 10, np.random.default_rng(0))) <= most


def test_a_dead_upright_stroke_passes():
    bars = [fit_ink(np.ones((60, width), np.float32)) for width in (2, 5, 8)]
    assert passing([fit_strokes([line(0, 0, 0, 90)]), *bars]) == 1


def test_two_digits_are_not_one():
    assert passing([fit_strokes(written(str(pair), gap=10)) for pair in range(10, 100)]) <= 0.03


def test_dots_dashes_blots_and_bare_paper_are_no_digits():
    drawn = [fit_strokes(strokes) for strokes in ([], [line(3, 3)], [line(0, 0, 90, -6)])]
    assert passing([*drawn, fit_ink(np.ones((30, 30), np.float32))]) == 0


@pytest.mark.parametrize("method", METHODS)
def test_no_method_is_sure_of_a_letter(method):
    letters = Batch(np.stack([fit_strokes(SIGNS[letter]) for letter in "AEHKMNWX"]))
    for verdict in judge(load_model(method), letters):
        assert not verdict.is_known and not verdict.sure and verdict.confidence < 0.5


def test_a_gate_learns_and_survives_its_file(tmp_path):
    rng = np.random.default_rng(0)
    digits, doodles = generated_digits(900, rng).images / 255, marks.doodles(500, rng)
    gate = Gate.fit(digits[:800], doodles[:400], rng)
    unseen = Batch(np.vstack([digits[800:], doodles[400:]]).astype(np.float32))
    assert np.mean((gate.digitness(unseen) >= 0.5) == (np.arange(200) < 100)) > 0.9
    gate.save(tmp_path / "gate.npz")
    assert np.array_equal(
        Gate.load(tmp_path / "gate.npz").digitness(unseen), gate.digitness(unseen)
    )


def test_another_kind_of_file_is_refused():
    with pytest.raises(DigitpadError, match=r"ridge\.npz.*damaged"):
        Gate.load(shipped_path("ridge"))
