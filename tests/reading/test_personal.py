import numpy as np
import pytest

from digitpad.data.handwriting import generated_digits
from digitpad.data.my_digits import MyDigits
from digitpad.data.readers.bundled import mnist
from digitpad.data.store import Entry
from digitpad.features.batch import Batch
from digitpad.ink.drawings import Drawing
from digitpad.ink.fit import fit_strokes
from digitpad.ink.levels import to_bytes
from digitpad.models.emphasis import discriminants
from digitpad.models.registry import METHODS, load_model, make_model
from digitpad.reading.known_digits import known_digits
from digitpad.reading.personal import CROWDED, POWER, REACH, RIVALLED, Personal
from digitpad.reading.stored_lessons import stored_personal
from digitpad.reading.verdict import judge
from tests.support.writing import SIGNS, turned


def images(signs):
    return np.stack([fit_strokes(SIGNS[sign]) for sign in signs])


def read(fitted, personal, method="kernel-svm"):
    return judge(load_model(method), Batch(fitted), personal)


@pytest.mark.parametrize("method", METHODS)
def test_a_taught_drawing_is_read_as_taught_and_sure(method):
    taught = images("0W7")  # a perfect 0, and a letter that the gate rejects
    verdicts = read(taught, Personal(taught, np.array([4, 3, 1])), method)
    assert [(v.digit, v.sure) for v in verdicts] == [(4, True), (3, True), (1, True)]
    assert verdicts[0].taught and verdicts[0].runner_up == 0


@pytest.mark.parametrize("labels", [[2, 5], [5, 2], [2, 2, 2, 5]])
def test_the_newest_lesson_wins(labels):
    taught = images("7" * len(labels))
    taught[-1] = to_bytes(taught[-1]) / 255  # as a picture comes back from the store
    (verdict,) = read(taught[:1], Personal(taught, np.array(labels)))
    assert verdict.digit == labels[-1] and verdict.sure


def test_close_drawings_keep_their_own_digits():
    taught = np.stack([fit_strokes(turned(SIGNS["7"], degrees)) for degrees in (0, 2)])
    verdicts = read(taught, Personal(taught, np.array([1, 7])))
    assert [(v.digit, v.sure) for v in verdicts] == [(1, True), (7, True)]


def test_near_copies_follow():
    rng, personal = np.random.default_rng(0), Personal(images("7W"), np.array([1, 3]))
    copies = [
        fit_strokes([stroke + rng.normal(0, 1.5, stroke.shape) for stroke in SIGNS[sign]])
        for sign in "7W" * 10
    ]
    verdicts = read(np.stack(copies), personal)
    assert [(v.digit, v.sure) for v in verdicts] == [(1, True), (3, True)] * 10


def test_other_marks_are_left_alone():
    personal = Personal(images("7"), np.array([1]))
    *digits, letter = read(images("02345689K"), personal)
    assert [v.digit for v in digits] == [0, 2, 3, 4, 5, 6, 8, 9]
    assert not any(v.taught for v in digits) and not letter.is_known


def test_one_persons_digits_hardly_change_how_others_are_read():
    own, others = generated_digits(50, np.random.default_rng(3)), mnist("test").first(200)
    fitted = others.images.astype(np.float32) / 255
    verdicts = read(fitted, Personal(own.images.astype(np.float32) / 255, own.labels))
    assert np.mean([verdict.taught for verdict in verdicts]) <= 0.003


@pytest.mark.parametrize("method", METHODS)
def test_one_slip_hardly_spreads(method):
    drawn = generated_digits(1000, np.random.default_rng(5)).only([1]).images / np.float32(255)
    first = [verdict.brief for verdict in read(drawn, None)].index("1")
    slip, others = drawn[[first]], np.delete(drawn, first, axis=0)
    verdicts = read(others, Personal(slip, np.array([7])), method)
    assert np.mean([verdict.taught for verdict in verdicts]) <= 0.02


def plain_ones(count):
    rng, down = np.random.default_rng(7), np.linspace(0, 100, 12)
    across = rng.uniform(-0.15, 0.15, (count, 1)) * down + rng.normal(0, 0.4, (count, 12))
    across[0] = 0  # as a mouse draws it
    return np.stack([fit_strokes([np.column_stack([x, down])]) for x in across])


@pytest.mark.parametrize("times", [1, 2])
def test_no_slip_among_plain_ones_spreads_even_if_it_is_repeated(times):
    ones, model = plain_ones(101), load_model("kernel-svm")
    batch = Batch(ones)
    for slip in range(len(ones)):
        verdicts = judge(model, batch, Personal(ones[[slip] * times], np.full(times, 7)))
        assert verdicts.pop(slip).digit == 7
        assert sum(verdict.taught for verdict in verdicts) <= 2, slip


def test_two_different_slips_hardly_spread_either():
    ones, model = plain_ones(102), load_model("kernel-svm")
    batch = Batch(ones)
    for slips in np.arange(len(ones)).reshape(-1, 2):
        verdicts = judge(model, batch, Personal(ones[slips], np.array([7, 7])))
        assert np.delete([verdict.taught for verdict in verdicts], slips).sum() <= 4, slips


@pytest.mark.parametrize(("sign", "digit"), [("7", 1), ("9", 3), ("4", 9)])
def test_a_contradiction_spreads_once_several_lessons_agree(sign, digit):
    taught = np.stack([fit_strokes(turned(SIGNS[sign], angle)) for angle in (9, -9, -12, 12, -15)])
    one, five = (read(images(sign), Personal(taught[:n], np.full(n, digit)))[0] for n in (1, 5))
    assert (one.brief, five.brief) == (sign, str(digit))


@pytest.mark.parametrize(("degrees", "digit"), [(12, 8), (60, 0)])
def test_a_firm_answer_yields_only_to_close_lessons(degrees, digit):
    taught = np.stack([fit_strokes(turned(SIGNS["0"], degrees + more)) for more in (0, 2, 4, 6)])
    assert read(images("0"), Personal(taught, np.full(4, 8)))[0].digit == digit


def test_the_gain_is_that_of_the_least_squares_residual():
    own = generated_digits(12, np.random.default_rng(3))
    lessons, mark = own.images / np.float32(255), own.images[[0, 10]].mean(axis=0)[None] / 255
    z, taught = (discriminants(Batch(one).both_gradients()) for one in (mark, lessons))
    r, *rivals = (np.linalg.lstsq(taught[own.labels == d].T, z[0])[1][0] ** 0.5 for d in range(10))
    known = known_digits().emphasised
    room = np.linalg.norm(known.vectors[known.starts[1] :] - z, axis=1).min()
    expected = POWER * np.log(REACH * min(room / CROWDED, 1) / r)
    expected += POWER * np.log(min(min(rivals) / RIVALLED, 1)) / 2
    gains = Personal(lessons, own.labels)._gains(z, np.arange(12)[None])
    assert expected > 1 and gains[0, 0] == pytest.approx(expected, rel=0.02)


@pytest.mark.parametrize("method", METHODS)
def test_correct_lessons_add_no_errors_on_other_hands(method, mnist_test):
    own, others = generated_digits(12, np.random.default_rng(3)), mnist_test.first(150)
    personal = Personal(own.images / np.float32(255), own.labels)
    verdicts = read(others.images / np.float32(255), personal, method)
    taught, alone = others.labels != np.array([(v.digit, v.own.digit) for v in verdicts]).T
    assert taught.sum() <= alone.sum()


def test_a_model_of_symbols_is_left_alone():
    fitted = images("0W7K")
    model = make_model("svd").fit(fitted, ["0", "W", "7", "K"])
    verdicts = judge(model, Batch(fitted), Personal(fitted, np.array([7, 7, 0, 0])))
    assert [verdict.label for verdict in verdicts] == ["0", "W", "7", "K"]


def test_the_stored_digits_are_worked_through_once_whatever_their_number(monkeypatch):
    store, fits = MyDigits(), []
    store.store.apply(store.adding(Drawing(turned(SIGNS["7"], a / 20), "7") for a in range(300)))
    monkeypatch.setattr(Entry, "image", lambda e, fit=Entry.image: (fits.append(e.id), fit(e))[1])
    first = stored_personal()
    assert stored_personal() is first and len(fits) == 300
    store.add(2, SIGNS["0"])
    second = stored_personal()
    assert fits[300:] == [301] and read(images("0"), second)[0].digit == 2
    assert sum(a is not b for a, b in zip(first._features, second._features, strict=True)) == 1


def test_a_lesson_reaches_less_far_beside_one_of_another_digit():
    lessons = np.stack([fit_strokes(turned(SIGNS["7"], degrees)) for degrees in (6, -14)])
    z, both = discriminants(Batch(images("7")).both_gradients()), Personal(lessons, [7, 1])
    alone, rivalled = (both._gains(z, np.arange(n)[None])[0, 7] for n in (1, 2))
    rival = np.sqrt(np.linalg.lstsq(both._discriminants[1:].T, z[0])[1][0])
    assert rival < RIVALLED and rivalled > 0
    assert alone - rivalled == pytest.approx(POWER / 2 * np.log(RIVALLED / rival), rel=0.02)
