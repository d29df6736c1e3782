import os
import shutil
from pathlib import Path

import pytest

import digitpad
from digitpad.models.library import Library, open_model

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def library():
    return Library()


@pytest.fixture
def add(library):
    return lambda name: library.add(digitpad.load_model(FIXTURES / "svd-v1.npz"), name)


def names(library, **options):
    return sorted(one.name for one in library.models(**options))


def test_python_finds_a_model_by_its_name_in_the_library(add, mnist_test):
    model, some = digitpad.load_model(add("mine")), mnist_test.first(3)
    assert digitpad.evaluate("mine", some).accuracy == model.score(some.images, some.labels)
    assert digitpad.why("mine", some.images[0]).answer == model.predict(some.images[:1])[0]


def test_a_model_never_takes_anothers_place_or_name(library, add):
    for name in ("mine", " Mine ", "svd", "../ä/*"):
        add(name)
    assert names(library) == ["../ä/*", "Mine (2)", "mine", "svd (2)"]
    assert open_model("MINE (2)").name == "Mine (2)"
    with pytest.raises(digitpad.DigitpadError, match="already is a model called mine"):
        library.rename(library.find("svd (2)"), "mine")
    with pytest.raises(digitpad.DigitpadError, match="1 to 80"):
        add("  ")


def test_a_deleted_model_returns_even_if_its_name_was_taken(library, add):
    library.delete(path := add("mine"))
    assert (names(library), names(library, deleted=True)) == ([], ["mine"])
    add("mine")
    library.restore(path)
    assert names(library) == ["mine", "mine (2)"] and library.find("mine (2)") == path


def test_the_bin_keeps_a_month_of_deletions(library, add):
    os.utime(old := add("trained long ago"), (0, 0))
    library.delete(old)
    library.delete(stale := add("deleted long ago"))
    os.utime(library.bin / stale.name, (0, 0))
    library.delete(add("new"))
    assert names(library, deleted=True) == ["new", "trained long ago"]


@pytest.mark.parametrize("method", ["svd", "pca-svm", "ridge", "gradient-svd", "kernel-svm"])
def test_what_version_1_trained_is_there_and_survives_renaming(library, method, mnist_test):
    library.check()
    path = Path(shutil.copy(FIXTURES / f"{method}-v1.npz", library.folder / f"{method}.npz"))
    (library.folder / "broken.npz").write_text("no model")
    before = digitpad.load_model(path).predict_proba(mnist_test.images[:20])
    assert names(library) == ["broken.npz", f"my {method}"]
    library.rename(path, "old")
    assert open_model("old").predict_proba(mnist_test.images[:20]) == pytest.approx(before)
