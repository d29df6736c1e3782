import json
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import digitpad
from digitpad.base.assets import asset
from digitpad.data.choice import DataChoice
from digitpad.lab.training import TEXTBOOK, Recipe
from digitpad.state import opened
from digitpad.state.canvas_ink import Ink, Photo
from digitpad.state.lesson_file import read_lesson, write_lesson
from digitpad.state.session import Session
from digitpad.state.shown import Card, Scene, State
from digitpad.state.storage import encode, last_window, save_window
from tests.support import shapes

TOUR = json.loads(asset("tour.digitpad").read_text("utf-8"))
WITHOUT_QT = """
import sys, numpy
from digitpad.state import lesson_file, opened, presenting, session
one = session.Session()
one.rng = numpy.random.default_rng(0)
one.open(opened.Opened(one.card, opened.load(one.card)))
one.load_example("1")
print(one.verdict.label, "PySide6" in sys.modules)
"""


def test_a_script_can_do_what_a_hand_can_without_qt():
    assert subprocess.check_output([sys.executable, "-c", WITHOUT_QT], text=True).split() == [
        "1",
        "False",
    ]


def test_every_kind_of_ink_comes_back(mnist_test):
    session = Session()
    session.sketch.load(Ink.of_image(mnist_test.image(0)))
    session.sketch.draw(np.array([[10.5, 10], [99, 99]]), continued=False)
    session.practice.load(Ink.of_image(mnist_test.image(1), "a two"))
    session.page.load(Ink(photo=Photo.of(Image.fromarray(mnist_test.images[2]))))
    save_window(state := session.state)
    again = last_window()
    assert encode(again) == encode(state)
    assert again.drawing.fitted(18) == pytest.approx(state.drawing.fitted(18), abs=0.01)
    assert np.array_equal(again.page.photo.picture, mnist_test.images[2])


def test_a_lesson_needs_no_other_file_and_names_none(tmp_path):
    (secret := tmp_path / "secret").mkdir()
    images, labels = shapes.many(3, each=2)
    digitpad.make_model("svd").fit(images, labels).save(model := secret / "signs.npz")
    own = DataChoice(str(secret / "signs.csv"))
    cards = (
        Card("a", "signs", str(model), Recipe("svd", own)),
        Card("b", "kept", str(secret / "b.npz"), TEXTBOOK["ridge"]),
    )
    page = Ink(photo=Photo.of(Image.new("L", (9, 9))), caption="secret.png")
    state = State("Evaluate", cards=cards, test_data=own, train_data=own, page=page)
    notes = write_lesson(path := tmp_path / "one.digitpad", [Scene("=1", "<b>", state)] * 2)
    assert b"secret" not in path.read_bytes() and len(notes) == 2
    model.unlink()
    first, _ = read_lesson(path)
    assert (first.title, first.text, first.state.test_data) == ("=1", "<b>", None)
    assert (opened.load(first.state.cards[0]).predict(images) == labels).all()
    assert first.state.cards[1] == replace(cards[1], file="")


def test_a_photo_keeps_nothing_of_its_file(tmp_path):
    (tags := Image.Exif())[271] = "my camera"
    Image.new("RGB", (1500, 1000)).save(tmp_path / "a.jpg", exif=tags, comment="my camera")
    with Image.open(tmp_path / "a.jpg") as picture:
        assert b"my camera" not in Photo.of(picture).encoded


def with_state(**fields):
    return TOUR | {"scenes": [{"title": "", "text": "", "state": fields}]}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ({"drawing": []}, "not a digitpad lesson"),
        (TOUR | {"version": 2, "scenes": "otherwise"}, "newer digitpad"),
        (TOUR | {"scenes": []}, "damaged"),
        (with_state(view="Shell"), "damaged"),
        (with_state(pen=10**6), "damaged"),
        (with_state(drawing={"strokes": [[[0, 0], [1e9, 0]]]}), "not on the canvas"),
        (with_state(drawing={"image": [[0.5]]}), "does not fit"),
        (with_state(cards=[{"id": "a", "file": "mine.npz"}]), "a model is missing"),
        (with_state(cards=[{"id": "mine.npz"}]), "no method"),
        (
            with_state(
                cards=[{"id": "a", "recipe": {"method": "svd", "data": {"source": "a.csv"}}}]
            ),
            "not in it",
        ),
    ],
)
def test_a_bad_lesson_is_named_with_its_cause(tmp_path, content, cause):
    (path := tmp_path / "bad.digitpad").write_text(json.dumps(content))
    with pytest.raises(digitpad.DigitpadError, match=rf"bad\.digitpad: .*{cause}"):
        read_lesson(path)


@given(
    st.floats(0, 1),
    st.integers(0, 40),
    st.sampled_from([b"", b"-", b"9e99", b"null", b'"', b"\xff", b"[]"]),
)
def test_damage_is_refused_or_harmless(tmp_path_factory, where, removed, inserted):
    content = bytearray(asset("tour.digitpad").read_bytes())
    content[(start := int(where * len(content))) : start + removed] = inserted
    (path := tmp_path_factory.getbasetemp() / "damaged.digitpad").write_bytes(content)
    try:
        scenes = read_lesson(path)
    except digitpad.DigitpadError as error:
        assert "damaged.digitpad" in str(error)
    else:
        assert all(scene.state.drawing.fitted(18).shape == (28, 28) for scene in scenes)


def test_a_lesson_that_notepad_saved_opens(tmp_path):
    (path := tmp_path / "a.digitpad").write_text(
        json.dumps(TOUR, indent=1), "utf-8-sig", newline="\r\n"
    )
    assert len(read_lesson(path)) == 8
