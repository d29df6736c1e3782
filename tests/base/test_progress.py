import threading
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

import digitpad
from digitpad.base.isolation import Cancelled, run_isolated
from digitpad.base.parallel import chunks, in_parallel
from digitpad.base.progress import report, stage, stages, watching


def test_nested_stages_share_the_whole():
    seen = []
    with watching(lambda *progress: seen.append(progress)), stage("outer", 0.5, 1):
        for _ in stages("ab", "inner", weights=(1, 3)):
            report("deepest", 0.5)
    assert seen == [("outer", share) for share in (0.5, 0.5, 0.5625, 0.625, 0.8125)]


@given(st.integers(0, 5000), st.integers(1, 300))
def test_chunks_cover_every_row_once(count, size):
    parts = chunks(count, size)
    assert [row for part in parts for row in range(count)[part]] == list(range(count))
    assert all(0 < part.stop - part.start <= size for part in parts)


def test_parallel_work_keeps_its_order():
    assert list(in_parallel(str, range(50))) == list(map(str, range(50)))


def test_isolated_work_returns_raises_and_stops():
    assert run_isolated(partial(pow, 2, 10), threading.Event()) == 1024
    with pytest.raises(digitpad.DigitpadError, match="no such file"):
        run_isolated(partial(digitpad.load_dataset, "nowhere"), threading.Event())
    (stop := threading.Event()).set()
    with pytest.raises(Cancelled):
        run_isolated(partial(digitpad.load_dataset, "handwriting"), stop)
