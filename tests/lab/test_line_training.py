import numpy as np
import pytest

from digitpad.lab import line_training, shipping
from digitpad.models import archive
from digitpad.page.clutter import Sieve
from digitpad.page.pieces import StrokePiece
from digitpad.page.strip import Strip
from digitpad.reading.lattice import Lattice
from digitpad.reading.scorer import MISCUT, TEXTS, Scorer
from digitpad.synth.numerals import Glyph, Scans
from tests.support.writing import written


def test_candidates_are_labelled_by_where_the_glyphs_are():
    four_a, four_b, point, seven = strokes = written("4.7", gap=20)
    glyphs = [Glyph("4", [four_a, four_b]), Glyph(".", [point]), Glyph("7", [seven])]
    pieces = [StrokePiece([stroke]) for stroke in strokes]
    lattice = Lattice(pieces, Strip(pieces))
    labels, _ = line_training.classes_of(lattice, glyphs, np.random.default_rng(0))
    found = dict(zip(zip(lattice.starts, lattice.ends, strict=True), labels, strict=True))
    assert [TEXTS[found.pop(run)] for run in [(0, 2), (2, 3), (3, 4)]] == ["4", ".", "7"]
    assert set(found.values()) == {MISCUT}


@pytest.mark.parametrize(("name", "kind"), [("sieve", Sieve), ("scorer", Scorer)])
def test_a_small_rebuild_learns(name, kind, tmp_path, monkeypatch, mnist_train):
    small = {"SCENES": 30, "SIEVE_CENTRES": 60, "SIEVE_STEPS": 60}
    for setting, value in (small | {"LINES": 150, "CENTRES": 300, "STEPS": 60}).items():
        monkeypatch.setattr(line_training, setting, value)
    shipping.rebuild([name], tmp_path)
    helper = archive.restore(kind, name, archive.read(tmp_path / f"{name}.npz")[1])

    scans, rng = Scans(mnist_train.images, mnist_train.labels), np.random.default_rng(5)
    make = line_training.patch_examples if kind is Sieve else line_training.mark_examples
    examples = filter(None, [make(scans, rng) for _ in range(25)])
    *features, labels = map(np.concatenate, zip(*examples, strict=True))
    if kind is Sieve:
        answers = helper.chances(*features) > 0.5
    else:
        answers = helper.machine.scores(helper.projection.apply(*features) - helper.origin).argmax(
            1
        )
    assert np.mean(answers == labels) > np.bincount(labels).max() / len(labels) + 0.05
