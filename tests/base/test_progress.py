import threading
from contextlib import suppress
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st
from threadpoolctl import threadpool_info, threadpool_limits

import digitpad
from digitpad.base.isolation import Cancelled, run_isolated
from digitpad.base.parallel import chunks, in_parallel
from digitpad.base.progress import report, stage, stages, track, watching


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
    assert list(run_isolated(partial(pow, 2, 10), threading.Event())) == [1024]
    assert list(run_isolated(partial(track, "ab", ""), threading.Event())) == ["a", "b"]
    with pytest.raises(digitpad.DigitpadError, match="no such file"):
        list(run_isolated(partial(digitpad.load_dataset, "nowhere"), threading.Event()))
    (stop := threading.Event()).set()
    with pytest.raises(Cancelled):
        list(run_isolated(partial(digitpad.load_dataset, "handwriting"), stop))


@pytest.mark.parametrize("leave", ["raise", "break"])
def test_a_loop_that_is_left_early_gives_its_watcher_back(leave):
    seen = []
    with watching(lambda *progress: seen.append(progress)):
        with suppress(KeyError):
            for _ in stages("ab", "inner"):
                if leave == "raise":
                    raise KeyError
                break
        report("after", 1)
    assert seen[-1] == ("after", 1)


def test_a_loop_that_is_collected_late_leaves_the_next_watcher_alone():
    seen = []
    with watching(lambda *_: None):
        next(loop := stages("ab", "inner"))
    with watching(lambda *progress: seen.append(progress)):
        loop.close()
        report("after", 1)
    assert seen == [("after", 1)]


def test_overlapping_work_gives_blas_its_threads_back():
    def threads():
        return [pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"]

    with threadpool_limits(2):
        before, first, second = threads(), in_parallel(str, range(9)), in_parallel(str, range(9))
        next(first), next(second), list(first)
        assert set(threads()) <= {1}
        list(second)
        assert threads() == before
