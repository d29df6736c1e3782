import json
import subprocess
import sys

import numpy as np
import pytest

from digitpad import DigitpadError, load_dataset, load_model, make_model, read
from digitpad.base.progress import watching
from digitpad.data.my_digits import MyDigits
from digitpad.ink.drawings import Drawing, write_drawings
from digitpad.ink.fit import fit_strokes
from digitpad.models.registry import METHODS
from digitpad.reading.personal import Personal
from digitpad.reading.reader import read_all
from tests.support.photos import scan
from tests.support.writing import PUNCTUATION, SIGNS, line, written

STROKES = written("75")
PICTURE = scan(STROKES, 100, 6)


@pytest.mark.parametrize(
    "source",
    [
        PICTURE,
        np.asarray(PICTURE),
        np.asarray(PICTURE).tolist(),
        STROKES,
        Drawing(STROKES),
        [stroke.T.tolist() for stroke in STROKES],
        {"drawing": [stroke.T.tolist() for stroke in STROKES]},
    ],
)
def test_every_kind_of_source(source):
    assert read(source).text == "75"


def test_one_stroke_as_an_array_and_a_drawing_that_holds_pixels():
    assert read(written("3")[0]).text == "3"
    assert read(Drawing([], ink=fit_strokes(written("3")))).text == "3"


@pytest.mark.parametrize("blank", [[], Drawing([]), np.zeros((28, 28)), np.ones((50, 80, 3))])
@pytest.mark.parametrize("single", [False, True])
def test_a_blank_has_no_digits(blank, single):
    reading = read(blank, single=single)
    assert (reading.text, reading.digits) == ("", [])


def test_marks_say_where_they_are():
    seven, five = read(STROKES).digits
    assert seven.box == pytest.approx((0, 0, 62, 100))
    assert (len(seven.strokes), len(five.strokes)) == (1, 2)
    np.testing.assert_array_equal(five.image, fit_strokes(STROKES[1:]))
    pictured = read(PICTURE).digits[0]
    assert pictured.box == pytest.approx((10, 10, 68, 106), abs=2)
    assert pictured.strokes == []


def test_json_has_the_numbers_and_the_digits_without_the_signs():
    record = json.loads(json.dumps(read(written("-2.5 30\n7")).to_json(), allow_nan=False))
    assert (record["text"], record["page"]) == ("-2.5 30\n7", 1)
    assert [(one["text"], one["line"]) for one in record["numbers"]] == [
        ("-2.5", 0),
        ("30", 0),
        ("7", 1),
    ]
    assert record["numbers"][0].keys() == {"text", "confidence", "sure", "box", "line"}
    assert [(one["digit"], one["label"]) for one in record["digits"]] == [
        (int(d), d) for d in "25307"
    ]
    assert record["numbers"][2]["box"] == pytest.approx([0, 170, 62, 100])


@pytest.mark.parametrize("source", [written("23 57"), scan(written("23 57"), 100, 4, margin=0)])
def test_a_region_is_read_alone_with_boxes_in_the_whole(source):
    x, y, width, height = box = read(source).numbers[1].box
    (number,) = read(source, region=(x - 20, y - 20, width + 500, height + 40)).numbers
    assert number.text == "57" and number.box == pytest.approx(box, abs=1)
    assert read(source, region=(5000, 0, 10, 10)).numbers == []


@pytest.mark.parametrize(
    "options", [{"region": (0, 0, 0, 5)}, {"region": (1, 2)}, {"region": "top"}, {"turn": 0.5}]
)
def test_a_bad_region_or_turn_is_refused(options):
    with pytest.raises(DigitpadError, match=next(iter(options))):
        read(STROKES, **options)


def test_a_model_of_other_classes_reads_by_its_own_labels():
    rng = np.random.default_rng(0)
    shapes = {"+": PUNCTUATION["+"], "A": SIGNS["A"], "W": SIGNS["W"]}
    images = [
        fit_strokes([stroke + rng.normal(0, 3, stroke.shape) for stroke in strokes])
        for strokes in shapes.values()
        for _ in range(30)
    ]
    model = make_model().fit(images, np.repeat(list(shapes), 30))
    reading = read(written("A+W 8"), model)
    assert reading.text == "A+W ?"
    assert [mark.digit for mark in reading.digits] == [None] * 4
    assert [number.sure for number in reading.numbers] == [True, False]
    assert read(written("8"), model, single=True).text in shapes


@pytest.mark.parametrize("method", METHODS)
def test_every_method_keeps_the_signs(method):
    assert read(written("-3.0"), method).text == "-3.0"


def test_what_was_taught_counts_within_a_number():
    taught = Personal(fit_strokes(written("7"))[None], [1])
    assert read(written("370"), my_digits=taught).text == "310"


def test_single_takes_everything_for_one_mark():
    assert [mark.sure for mark in read(STROKES, single=True).digits] == [False]


@pytest.mark.parametrize("method", METHODS)
def test_every_method_judges_the_same_marks(method):
    marks, model = read(STROKES, method).digits, load_model(method)
    assert [mark.box for mark in marks] == [mark.box for mark in read(STROKES).digits]
    assert [mark.digit for mark in marks] == list(model.predict([mark.image for mark in marks]))


def test_json_is_strict_even_for_a_model_that_knows_few_digits(tmp_path):
    data = load_dataset("mfeat-train")
    data = data.subset(np.isin(data.labels, (5, 7)))
    make_model("svd", k=5).fit(data.images, data.labels).save(tmp_path / "model.npz")
    PICTURE.save(path := tmp_path / "zip.png")
    record = json.loads(json.dumps(read(path, tmp_path / "model.npz").to_json(), allow_nan=False))
    assert (record["source"], record["text"]) == (str(path), "75")
    assert record["digits"][0].keys() >= {"digit", "confidence", "sure", "box", "scores"}
    assert record["digits"][0]["scores"].count(None) == 8


def test_a_digit_that_a_model_lacks_is_none_of_its_classes():
    data = load_dataset("mfeat-train")
    data = data.subset(np.isin(data.labels, (3, 8)))
    model = make_model("svd", k=5).fit(data.images, data.labels)
    assert [read(written(text), model).text for text in ("7", "3", "378")] == ["?", "3", "3?8"]


def test_every_digit_has_the_default_models_scores():
    """Also the plain ones, which were read without asking it."""
    reading = read(written("2035"))
    wanted = load_model().decision_function([mark.image for mark in reading.digits])
    np.testing.assert_allclose([mark.scores for mark in reading.digits], wanted, atol=0.002)
    listed = [digit["scores"] for digit in reading.to_json()["digits"]]
    np.testing.assert_allclose(listed, wanted, atol=0.002)


def test_a_long_reading_can_be_stopped_midway():
    fractions = []

    def watcher(label, fraction):
        fractions.append(fraction)
        if fraction > 0.1:
            raise InterruptedError

    with watching(watcher), pytest.raises(InterruptedError):
        read(written("\n".join(["8548" * 10] * 30)))
    assert fractions[-1] < 0.25


def test_an_untrained_model_is_refused():
    with pytest.raises(DigitpadError, match="not trained"):
        read([], make_model("svd"))


def test_my_digits_count_only_when_asked(tmp_path, monkeypatch):
    monkeypatch.setenv("DIGITPAD_HOME", str(tmp_path))
    assert read(written("7"), my_digits=True).text == "7"
    MyDigits().add(1, written("7"))
    assert read(written("7")).text == "7"
    assert read(written("7"), my_digits=True).text == "1"


def test_a_file_of_drawings(tmp_path):
    write_drawings(path := tmp_path / "ink.ndjson", [Drawing(STROKES)])
    assert read(path).text == "75"
    write_drawings(path, [Drawing(STROKES)] * 2)
    with pytest.raises(DigitpadError, match=r"ink\.ndjson: .*read_all"):
        read(path)


def test_too_many_strokes_are_refused():
    with pytest.raises(DigitpadError, match="more than 50,000 strokes"):
        read([line(x, 0) for x in range(50_001)])


def test_read_all_goes_through_a_folder_in_order(tmp_path):
    (tmp_path / "more").mkdir()
    for name, text in [("10.png", "3"), ("2.PNG", "2"), ("more/a.jpg", "46"), (".hidden.png", "9")]:
        scan(written(text), 40, 3).save(tmp_path / name)
    (tmp_path / "3.png").write_text("no picture")
    (tmp_path / "notes.txt").write_text("skipped")
    (tmp_path / "z.ndjson").write_text(f'{Drawing(STROKES).to_json()}\nbad\n{{"drawing": []}}\n')
    fractions = []
    with watching(lambda _, fraction: fractions.append(fraction)):
        found = list(read_all(tmp_path))
    assert [getattr(one, "text", None) for one in found] == ["2", None, "3", "46", "75", None, ""]
    assert "3.png" in str(found[1]) and "line 2" in str(found[5])
    assert len(fractions) == 7 and fractions == sorted(fractions)


def test_read_all_agrees_with_read_across_batches(tmp_path):
    texts = [str(number * 7) for number in range(150)]
    write_drawings(path := tmp_path / "many.ndjson", [Drawing(written(text)) for text in texts])
    assert [reading.text for reading in read_all(path)] == texts


@pytest.mark.parametrize(("name", "cause"), [("", "no pictures"), ("gone.png", "No such file")])
def test_read_all_says_when_there_is_nothing(tmp_path, name, cause):
    (complaint,) = read_all(tmp_path / name)
    assert cause in str(complaint)


def test_strokes_are_read_without_scipy():
    script = (
        "import sys, digitpad; digitpad.read([[[0, 0], [0, 9]]]); print('scipy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"


@pytest.mark.parametrize("height", [60, 1500])
@pytest.mark.parametrize("how", [{}, {"turn": 1}, {"single": True}, {"region": (0.5, 2, 9e3, 9e3)}])
def test_boxes_in_a_picture_are_whole_numbers_that_can_index_it(height, how):
    found = read(scan(STROKES, height, height // 15), **how).to_json()
    boxes = [one["box"] for one in found["numbers"] + found["digits"]]
    assert {type(value) for box in boxes for value in box} == {int}
