import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import digitpad
from digitpad import DigitpadError

FIXTURES = Path(__file__).parents[1] / "fixtures"
SCORES = {
    name: scores
    for version in (1, 2)
    for name, scores in json.loads((FIXTURES / f"models-v{version}.json").read_text()).items()
}


@pytest.mark.parametrize("name", SCORES)
def test_models_of_every_format_version_open_and_score_as_they_did(name):
    image = digitpad.load_dataset("mfeat-test").images[350:351]
    scores = digitpad.load_model(FIXTURES / name).decision_function(image)[0]
    assert scores == pytest.approx(SCORES[name], abs=2e-3)


def rewritten(path, **changes):
    with np.load(FIXTURES / "svd-v1.npz") as stored:
        arrays = dict(stored)
    header = json.loads(arrays.pop("header").item()) | changes.pop("header", {})
    np.savez(path, header=json.dumps(header), **arrays | changes)
    return path


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"header": {"version": 3}}, "newer digitpad"),
        ({"header": {"method": "magic"}}, "no method 'magic'"),
        ({"header": {"settings": {"k": 900}}}, "out of range"),
        ({"learned.bases": np.full((10, 3, 240), np.nan)}, "NaN"),
        ({"learned.bases": np.zeros((10, 64, 7))}, "damaged"),
        ({"learned.bases": np.array([print], object)}, "damaged"),
        ({"record.frame.height": 10**9}, "damaged"),
    ],
)
def test_a_bad_model_file_is_named_with_its_cause(tmp_path, changes, cause):
    with pytest.raises(DigitpadError, match=rf"bad\.npz: .*{cause}"):
        digitpad.load_model(rewritten(tmp_path / "bad.npz", **changes))


@settings(max_examples=60)
@given(st.floats(0, 1, exclude_max=True), st.integers(1, 255), st.booleans())
def test_damage_is_refused_or_harmless(tmp_path_factory, where, flip, cut):
    original = FIXTURES / "svd-v1.npz"
    data = bytearray(original.read_bytes())
    data[at := int(where * len(data))] ^= flip
    (path := tmp_path_factory.getbasetemp() / "damaged.npz").write_bytes(data[:at] if cut else data)
    try:
        bases = digitpad.load_model(path).learned_.bases
    except DigitpadError as error:
        assert "damaged.npz" in str(error)
    else:
        assert np.array_equal(bases, digitpad.load_model(original).learned_.bases)
