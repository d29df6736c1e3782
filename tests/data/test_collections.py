import json

import pytest

import digitpad
from digitpad import DigitpadError
from digitpad.cli.main import main
from digitpad.data.collection import Collection
from digitpad.data.shelf import shelf_of
from digitpad.data.store import Edit, Store
from digitpad.ink.drawings import Drawing, read_drawings
from tests.support import shapes

TRIANGLE, SQUARE, ZIGZAG = shapes.OUTLINES


@pytest.fixture
def signs():
    signs = Collection(Store(), "Signs & <b>")
    signs.store.apply(signs.listing(["empty", *shapes.OUTLINES]))
    signs.store.apply(signs.adding(Drawing(*one) for one in shapes.three(2)))
    return signs


def counts(store):
    found = shelf_of(store).collections
    return {
        name: [(label, len(examples)) for label, examples in classes.items()]
        for name, classes in found.items()
        if name != "my-digits"
    }


def rows(signs):
    return [(entry.id, entry.label, entry.mark) for entry in signs.entries()]


@pytest.mark.parametrize(
    ("edit", "name", "classes"),
    [
        (
            lambda c: c.renaming_class(SQUARE, " a  box "),
            "Signs & <b>",
            [TRIANGLE, "a box", ZIGZAG],
        ),
        (lambda c: c.dropping_class(SQUARE), "Signs & <b>", [TRIANGLE, ZIGZAG]),
        (lambda c: c.renaming("Runes"), "Runes", [TRIANGLE, SQUARE, ZIGZAG]),
        (lambda c: c.dropping(), None, None),
    ],
)
def test_each_edit_comes_with_its_way_back(signs, edit, name, classes):
    store, before = signs.store, (counts(signs.store), rows(signs))
    after = {name: [("empty", 0), *((label, 2) for label in classes)]} if name else {}
    back = store.apply(edit(signs))
    assert counts(store) == after
    again = store.apply(back)
    assert (counts(store), rows(signs)) == before
    store.apply(again)
    assert counts(store) == after


def test_renaming_to_another_class_merges(signs):
    signs.store.apply(signs.renaming_class(SQUARE, ZIGZAG))
    assert counts(signs.store)[signs.name] == [("empty", 0), (TRIANGLE, 2), (ZIGZAG, 4)]


def test_a_merge_leaves_the_remaining_class_in_its_place(signs):
    signs.store.apply(signs.renaming_class(TRIANGLE, ZIGZAG))
    assert signs.classes() == ["empty", SQUARE, ZIGZAG]


@pytest.mark.parametrize(
    "edit",
    [
        lambda c: c.renaming_class(SQUARE, "  "),
        lambda c: c.renaming_class(SQUARE, "x" * 201),
        lambda c: c.renaming_class(SQUARE, "a\0"),
        lambda c: c.renaming("MY-DIGITS"),
    ],
)
def test_bad_names_are_refused(signs, edit):
    with pytest.raises(DigitpadError, match=r"name of|already"):
        edit(signs)


@pytest.mark.parametrize("name", ["mnist-train", "MFEAT-test", "handwriting", "My digits"])
def test_the_names_of_built_in_sets_are_refused(signs, name):
    with pytest.raises(DigitpadError, match=f"{name} is the name of a built-in data set"):
        signs.renaming(name)


@pytest.mark.parametrize(
    "edit",
    [
        lambda c: c.relabelling(c.entries()[:2], ZIGZAG),
        lambda c: c.renaming_class(TRIANGLE, "roof"),
        lambda c: c.renaming("Runes"),
    ],
)
def test_undo_does_not_bring_back_what_was_deleted_since(signs, edit):
    store, (first, *others) = signs.store, rows(signs)
    back = store.apply(edit(signs))
    store.apply(Edit(drop=[first[0]]))
    again = store.apply(back)
    assert rows(signs) == others
    store.apply(again)
    assert store.entry(first[0]) is None


def test_students_pool_their_exports(signs, tmp_path):
    signs.export_file(file := tmp_path / "signs.ndjson")
    pool = Collection(Store(tmp_path / "teacher.sqlite"), "Pool")
    others = [Drawing(*one) for one in shapes.three(1, seed=9)]
    offers = read_drawings(file), others, read_drawings(file)
    assert [len(pool.store.apply(pool.pooling(offer))) for offer in offers] == [6, 3, 0]
    assert counts(pool.store) == {"Pool": [(label, 3) for label in shapes.OUTLINES]}


def test_labels_that_look_like_numbers_stay_apart(signs):
    for old, new in zip(shapes.OUTLINES, ("1", "01", "1.0"), strict=True):
        signs.store.apply(signs.renaming_class(old, new))
    assert digitpad.load_dataset(signs.name).classes.tolist() == ["01", "1", "1.0"]


def test_the_commands_take_a_collection_by_name(signs, tmp_path, monkeypatch, capsys):
    arguments = ["evaluate", "--train", "signs & <B>", "--test-share", "0.5", "--json"]
    assert not main(arguments)
    assert json.loads(capsys.readouterr().out)["results"][0]["accuracy"] == 1
    with pytest.raises(DigitpadError, match=r"none of .*Signs & <b>"):
        digitpad.load_dataset("Sings")
    signs.store.apply(signs.renaming("runes"))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "runes").mkdir()
    with pytest.raises(DigitpadError):  # the empty folder goes first
        digitpad.load_dataset("runes")
    assert len(digitpad.load_dataset("collection:runes")) == 6


def test_a_collection_is_tested_on_a_part_of_itself_by_default(signs, capsys):
    assert not main(["evaluate", "--train", signs.name, "--json"])
    out, err = capsys.readouterr()
    assert json.loads(out)["results"][0]["accuracy"] == 1 and "last third of each class" in err
    assert not main(["evaluate", "--train", signs.name])
    assert f"on 3 images of {signs.name}" in capsys.readouterr().out
