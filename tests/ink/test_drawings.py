import json
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from digitpad import DigitpadError
from digitpad.ink.drawings import (
    MAX_POINTS,
    Drawing,
    as_strokes,
    parse_drawings,
    read_drawings,
    write_drawings,
)

POINTS = [[0, 1], [60, 2], [40, 50], [20, 99]]
XS, YS = [0, 60, 40, 20], [1, 2, 50, 99]
RECORD = {"word": "7", "drawing": [[XS, YS]]}
LINE = json.dumps(RECORD)


@pytest.mark.parametrize(
    "value",
    [
        RECORD,
        [[XS, YS]],
        [[XS, YS, [0, 8, 16, 24]]],
        [[[], []], [XS, YS]],
        [POINTS],
        [list(map(tuple, POINTS))],
        [np.array(POINTS)],
        np.array([POINTS]),
    ],
)
def test_forms_of_a_drawing(value):
    assert [stroke.tolist() for stroke in as_strokes(value)] == [POINTS]


def test_two_by_two_goes_by_its_type():
    assert as_strokes([[[1, 2], [3, 4]]])[0].tolist() == [[1, 3], [2, 4]]
    assert as_strokes([[(1, 2), (3, 4)]])[0].tolist() == [[1, 2], [3, 4]]
    assert as_strokes([np.array([[1, 2], [3, 4]])])[0].tolist() == [[1, 2], [3, 4]]


def test_empty_drawings():
    assert as_strokes([]) == as_strokes({"drawing": [[[], []]]}) == []


@pytest.mark.parametrize(
    "content",
    [
        f"{LINE}\n{LINE}",
        f"\ufeff{LINE}\r\n\r\n  \r\n\ufeff{LINE}\r\n",
        f"{LINE}\n".replace('"7"', "7") + LINE.replace('"7"', "7.0"),
        json.dumps([RECORD] * 2),
        json.dumps([RECORD] * 2, indent=2),
        (json.dumps(RECORD, indent=2) + "\n") * 2,
    ],
)
def test_files_as_people_save_them(tmp_path, content):
    (tmp_path / "a.ndjson").write_bytes(content.encode())
    drawings = read_drawings(tmp_path / "a.ndjson")
    assert [(d.word, d.strokes[0].tolist()) for d in drawings] == [("7", POINTS)] * 2


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (LINE[:-9], "not valid JSON"),
        ("[" * 100_000, "not valid JSON"),
        ("7", "expected an object"),
        ('{"word": "7"}', 'no "drawing" key'),
        ('{"drawing": [[[1, 2], [3]]]}', "equally long"),
        ('{"drawing": [[[NaN], [3]]]}', "NaN"),
        ('{"drawing": [[[1e300], [3]]]}', "beyond"),
        ('{"drawing": [], "ink": [[1]]}', '"ink" must be'),
        (json.dumps({"drawing": [[[0] * (MAX_POINTS + 1)] * 2]}), "more than 1,000,000 points"),
    ],
    ids=range(9),
)
def test_a_bad_line_does_not_stop_the_others(tmp_path, line, message):
    path = tmp_path / "a.ndjson"
    path.write_text(f"{LINE}\n\n{line}\n{LINE}\n")
    before, error, after = parse_drawings(path)
    assert before.word == after.word == "7"
    assert str(error).startswith(f"{path}: line 3: ")
    with pytest.raises(DigitpadError, match=message):
        read_drawings(path)


def test_missing_file(tmp_path):
    (error,) = parse_drawings(tmp_path / "gone.ndjson")
    assert "gone.ndjson: No such file" in str(error)


def test_writing_is_exact_and_all_or_nothing(tmp_path):
    path, stroke = tmp_path / "a.ndjson", np.array([[0.1, 1 / 3], [2, 5]])
    write_drawings(path, [Drawing([stroke], "1"), Drawing([])])
    with pytest.raises(DigitpadError):
        write_drawings(path, [Drawing([stroke * np.nan])])
    drawn, blank = read_drawings(path)
    assert (drawn.word, drawn.strokes[0].tolist()) == ("1", stroke.tolist())
    assert (blank.word, blank.strokes) == (None, [])


def test_importing_needs_no_scipy():
    script = "import sys, digitpad.ink.drawings; sys.exit('scipy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.sampled_from(["", "7", "x"]),
    lambda inner: st.lists(inner, max_size=3) | st.fixed_dictionaries({"drawing": inner}),
)


@settings(derandomize=True, deadline=None, database=None, max_examples=200)
@given(ANY_JSON)
def test_any_value_is_strokes_or_a_complaint(value):
    try:
        strokes = as_strokes(value)
    except DigitpadError:
        return
    assert np.isfinite(Drawing(strokes).image()).all()
