"""One example of each symbol, from 105×105 black-on-white files, as Omniglot has them."""

import numpy as np
import pytest
from PIL import Image

import digitpad
from digitpad.ink.fit import fit_strokes
from digitpad.page.clean import clean_pieces
from digitpad.page.marks import single_mark
from tests.support.shapes import small_picture

CORNER = [(0, 30), (0, 90), (40, 90)]
SYMBOLS = {
    "bar": [[(0, 45), (90, 45)]],
    "equals": [[(0, 25), (70, 25)], [(0, 55), (70, 55)]],
    "dotted-bars": [[(0, 10), (70, 10)], [(0, 80), (70, 80)], [(35, 45)]],
    "posts": [[(0, 0), (0, 70)], [(70, 0), (70, 70)]],
    "dots": [[(0, 0)], [(80, 0)], [(40, 70)]],
    "corner": [CORNER],
    "dotted-corner": [CORNER, [(90, 0)]],
}


def drawn(name, rng):
    size, corner = rng.uniform(0.6, 0.85), rng.uniform(8, 20, 2)
    return [corner + size * rng.normal(part, 1) for part in SYMBOLS[name]]


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder, rng = tmp_path_factory.mktemp("symbols"), np.random.default_rng(0)
    for name in SYMBOLS:
        (folder / name).mkdir()
        small_picture(drawn(name, rng)).save(folder / name / "one.png")
    data = digitpad.load_dataset(folder)
    return digitpad.make_model().fit(data.images, data.labels)


@pytest.mark.parametrize("name", SYMBOLS)
def test_no_part_of_a_symbol_is_lost(name, model):
    rng = np.random.default_rng(1)
    for strokes in (drawn(name, rng) for _ in range(3)):
        found, wanted = single_mark(small_picture(strokes)), fit_strokes(strokes)
        assert np.corrcoef(found.ravel(), wanted.ravel())[0, 1] > 0.7
        for source in (small_picture(strokes), strokes):
            for single in (True, False):
                assert digitpad.read(source, model, single=single).text == name


def test_a_speck_finer_than_the_pen_is_left_out():
    picture = small_picture([np.array(CORNER) + 8]).convert("L")
    picture.putpixel((95, 5), 0)
    assert len(clean_pieces(picture)) == 1


def test_a_photo_is_not_clean_even_with_a_white_margin():
    photo = Image.fromarray(np.random.default_rng(0).integers(150, 170, (60, 60), np.uint8))
    (framed := Image.new("L", (105, 105), 255)).paste(photo, (20, 20))
    assert clean_pieces(photo) == clean_pieces(framed) == []
