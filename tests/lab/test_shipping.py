import numpy as np

import digitpad
from digitpad.cli.main import main
from digitpad.features.batch import Batch
from digitpad.lab import emphasis_training, line_training, shipping
from digitpad.models.registry import METHODS, shipped_path
from digitpad.reading.gate import Gate
from tests.support import marks


def test_rebuild_makes_every_shipped_file(tmp_path, monkeypatch, mnist_train, mnist_test):
    monkeypatch.setattr(shipping, "handwriting", lambda: mnist_train.first(40))
    monkeypatch.setattr(shipping, "NON_DIGITS", 300)
    monkeypatch.setattr(shipping, "MORE_DIGITS", 100)
    monkeypatch.setattr(emphasis_training, "SYMBOLS", 200)
    small = {"SCENES": 8, "SIEVE_CENTRES": 10, "SIEVE_STEPS": 10, "CENTRES": 100, "STEPS": 10}
    for setting, value in (small | {"LINES": 100}).items():
        monkeypatch.setattr(line_training, setting, value)
    assert main(["rebuild", "--out", str(tmp_path)]) == 0
    shipped = shipped_path("svd").parent
    assert {path.name for path in tmp_path.glob("*.npz")} == {
        path.name for path in shipped.glob("*.npz")
    }
    test = mnist_test.first(50)
    for method in METHODS:
        model = digitpad.load_model(tmp_path / f"{method}.npz")
        assert model.record.uses_gate and list(model.values) == list(model.control.steps)
        assert model.record.test_accuracy.max() > 0.8 < model.score(test.images, test.labels)
    digitness = Gate.load(tmp_path / "gate.npz").digitness
    doodles = marks.doodles(50, np.random.default_rng(0))
    assert (
        digitness(Batch(test.images / np.float32(255))).mean()
        > 0.7
        > 2 * digitness(Batch(doodles)).mean()
    )
