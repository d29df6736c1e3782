import numpy as np
import pytest

from digitpad.base.errors import DigitpadError
from digitpad.base.progress import watching
from digitpad.data import handwriting
from digitpad.data.readers.bundled import mnist
from digitpad.ink.distort import rewidth
from digitpad.ink.fit import fit_strokes
from digitpad.ink.levels import to_bytes
from digitpad.models.registry import load_model, make_model
from digitpad.synth.hand import curve, write
from digitpad.synth.legibility import is_legible, is_taken
from digitpad.synth.non_digits import non_digits
from digitpad.synth.styles import Knot, parse_styles, pick, styles_of
from tests.support.writing import SIGNS


def seeded(seed=0):
    return np.random.default_rng(seed)


def style(path, parts=""):
    return parse_styles(f'[styles]\none = {{ path = "{path}" }}\n[parts]\n{parts}')[0]


def test_a_path_has_points_corners_and_lifts():
    assert style("0,0 5,-2.5! 9,9 | 1,1 2,2").sketch(seeded()) == [
        [Knot(0, False), Knot(5 - 2.5j, True), Knot(9 + 9j, False)],
        [Knot(1 + 1j, False), Knot(2 + 2j, False)],
    ]


def test_the_ranges_of_a_path_move_together():
    bar, rng = style("0..10,40..60 100..90,40..60"), seeded()
    left, right = np.array([[knot.place for knot in bar.sketch(rng)[0]] for _ in range(99)]).T
    assert np.allclose(left.imag, right.imag)
    assert np.allclose(left.real + right.real, 100)
    assert 40 <= left.imag.min() < 42 and 58 < left.imag.max() <= 60


def test_an_empty_alternative_makes_a_part_optional():
    seven, rng = style("0,0 60,0! 30,100 | {bar}", 'bar = ["", "10,50 70,50"]'), seeded()
    assert {len(seven.sketch(rng)) for _ in range(30)} == {1, 2}


@pytest.mark.parametrize("word", ["{missing}", "1;2", "1,2,3"])
def test_a_bad_word_is_named(word):
    with pytest.raises(DigitpadError) as error:
        style(f"0,0 {word}")
    assert word in str(error.value)


def test_styles_are_picked_by_weight():
    text = '[styles]\na = { weight = 3, path = "0,0 1,1" }\nb = { path = "0,0 1,1" }'
    names = [chosen.name for chosen in pick(parse_styles(text), 2000, seeded())]
    assert names.count("a") == pytest.approx(1500, abs=80)


def test_a_curve_is_round_except_at_corners():
    places = [1, 1j, -1, -1j, 1]
    middle = curve([Knot(place, False) for place in places])[6:19]
    assert np.allclose(np.abs(middle), 1, atol=0.02)
    diamond = curve([Knot(place, True) for place in places])
    assert np.allclose(np.abs(diamond.real) + np.abs(diamond.imag), 1)


@pytest.mark.parametrize("digit", range(10))
def test_every_style_is_read_as_its_digit(digit):
    model, rng = load_model(), seeded(7)
    for each in styles_of(str(digit)):
        images = [fit_strokes(write(each.sketch(rng), rng)) for _ in range(30)]
        assert model.score(images, [digit] * 30) >= 0.8, each.name


def test_generated_digits_alone_teach_real_handwriting():
    train, real = handwriting.generated_digits(2000, seeded()), mnist("train").first(100)
    model = make_model("gradient-svd").fit(train.images, train.labels)
    assert model.score(real.images, real.labels) > 0.93


def test_the_seed_decides_the_digits():
    first, again, other = (handwriting.generated_digits(35, seeded(s)).images for s in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_handwriting_joins_three_sets_and_reports_progress(monkeypatch):
    monkeypatch.setattr(handwriting, "GENERATED", 200)
    fractions = []
    with watching(lambda _, fraction: fractions.append(fraction)):
        made = handwriting.handwriting()
    assert made.images.shape[1:] == (28, 28) and made.images.dtype == np.uint8
    generated = made.subset(slice(61_000, None))
    assert 120 < len(generated) < 200  # the illegible ones are gone
    assert set(np.argsort(generated.counts())[-4:]) == {1, 4, 7, 9}
    assert fractions == sorted(fractions) and fractions[-1] > 0.9
    inked = made.images[60_000:61_000] > 127
    assert 0.55 < np.median(inked.any(axis=1).sum(axis=1) / inked.any(axis=2).sum(axis=1)) < 0.85


def test_a_drawing_under_the_wrong_label_is_not_legible(mnist_train):
    made = handwriting.generated_digits(400, seeded())
    made.labels[:10] = np.roll(made.labels[:10], 1)
    real = mnist_train.first(100)
    kept = made.subset(is_legible(made.images, made.labels, real.images, real.labels))
    assert len(kept) > 300
    assert not any((kept.images == image).all(axis=(1, 2)).any() for image in made.images[:10])


def test_a_shape_is_taken_if_real_writers_mean_another_digit_by_it(mnist_train, mnist_test):
    real, sevens = mnist_train.first(800), mnist_test.images[mnist_test.labels == 7][:40]
    tent, rng = next(one for one in styles_of("1") if one.name == "leaning_tent"), seeded()
    tents = to_bytes(np.stack([fit_strokes(write(tent.sketch(rng), rng)) for _ in range(40)]))
    taken = is_taken(np.vstack([sevens, tents]), np.ones(80, int), real.images, real.labels)
    assert taken[:40].mean() > 0.7
    strange = make_model().fit(real.images, real.labels).predict(tents) != 1
    assert strange.mean() > 0.7 and taken[40:].mean() < 0.3


def test_every_non_digit_has_ink():
    others = non_digits(300, handwriting.generated_digits(20, seeded()).images, seeded())
    assert others.shape == (300, 28, 28)
    assert others.any(axis=(1, 2)).all()


def test_rewidth_changes_the_stroke_by_about_that_many_pixels():
    one = fit_strokes(SIGNS["1"])
    widths = rewidth(np.stack([one] * 3), np.array([-0.6, 0, 1]))[:, 10:18].sum(axis=2).mean(axis=1)
    assert widths - one[10:18].sum(axis=1).mean() == pytest.approx([-0.6, 0, 1], abs=0.35)
