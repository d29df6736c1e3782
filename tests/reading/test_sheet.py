from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw

import digitpad
from digitpad.ink.fit import fit_strokes
from digitpad.reading.sheet import sheet_rows
from tests.support import shapes
from tests.support.photos import SCENES, photograph


@pytest.mark.parametrize(("scene", "degrees"), [("scan", 0), ("shadow", 7), ("red pen", -6)])
def test_each_row_is_one_class(scene, degrees):
    strokes = shapes.sheet(each=5)
    photo = photograph(strokes, replace(SCENES[scene], size=(1200, 900), degrees=degrees))
    rows = sheet_rows(photo)
    assert [len(row) for row in rows] == [5] * 4
    clean = [fit_strokes(part) for part in (*([s] for s in strokes[:15:5]), strokes[-2:])]
    model = digitpad.make_model().fit(np.stack(clean), range(4))
    assert [set(model.predict(np.stack(row))) for row in rows] == [{0}, {1}, {2}, {3}]


@pytest.mark.parametrize("gap", [25, 36, 50, 60])
@pytest.mark.parametrize("rows", [["△=△"], ["△△△", "===", "---", "==="]])
def test_an_equals_sign_is_one_example(rows, gap):
    signs = {
        "△": [shapes.OUTLINES["triangle"]],
        "=": [[(0, y), (90, y)] for y in (45 - gap / 2, 45 + gap / 2)],
        "-": [[(0, 45), (90, 45)]],
    }
    pen = ImageDraw.Draw(page := Image.new("L", (700, 850), 230))
    for y, row in enumerate(rows):
        for x, sign in enumerate(row):
            for part in signs[sign]:
                pen.line([(100 + 170 * x + a, 100 + 170 * y + b) for a, b in part], 30, 6)
    assert [len(row) for row in sheet_rows(page)] == [len(row) for row in rows]


def test_a_blank_sheet_has_no_rows():
    assert sheet_rows(Image.new("L", (300, 200), 230)) == []
