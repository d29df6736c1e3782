import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from digitpad import DigitpadError
from digitpad.data.collection import Collection
from digitpad.data.my_digits import MyDigits
from digitpad.ink.fit import fit_strokes

SEVEN = [np.array([[0, 0], [60.25, 0], [20, 100]]), np.array([[15, 50], [55, 50]])]
ONE = [np.array([[0, 0], [0, 100]])]
FIXTURE = Path(__file__).parents[1] / "fixtures" / "my-digits-v1.sqlite"


@pytest.fixture
def store(tmp_path):
    store = MyDigits(tmp_path / "a folder #1 é%20" / "mine.sqlite")
    store.add(7, SEVEN)
    store.add(1, ink=fit_strokes(ONE))
    return store


def contents(store):
    return [entry.drawing().to_json() for entry in store.entries()]


def another_process(store, script):
    """Runs `script`, which finds the same store in `store` and a big drawing in `scribble`."""
    opening = (
        "import sys, numpy as np; from digitpad import DigitpadError\n"
        "from digitpad.data.my_digits import MyDigits\n"
        "from digitpad.data.store import PUT\n"
        "store = MyDigits(sys.argv[1]); scribble = [np.random.default_rng(0).random((9000, 2))]\n"
    )
    command = [sys.executable, "-c", opening + script, str(store.path)]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def test_reading_creates_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("DIGITPAD_HOME", str(tmp_path / "home"))
    store = MyDigits()
    assert store.path.parent == tmp_path / "home"
    assert (store.entries(), len(store.dataset()), store.store.revision()) == ([], 0, 0)
    assert not list(tmp_path.iterdir())


def test_strokes_and_ink_come_back(store):
    seven, one = MyDigits(store.path).entries()
    assert [stroke.tolist() for stroke in seven.strokes] == [stroke.tolist() for stroke in SEVEN]
    assert (seven.digit, seven.ink, one.digit, one.strokes) == (7, None, 1, [])
    expected = [fit_strokes(SEVEN), fit_strokes(ONE)]
    np.testing.assert_allclose(store.dataset().images / 255, expected, atol=0.002)


def test_relabel_delete_and_undo(store):
    revisions = [store.store.revision()]
    store.relabel([1], 2)
    revisions.append(store.store.revision())
    deleted = store.delete([2, 99])
    revisions.append(store.store.revision())
    store.add(3, ONE)
    store.restore(deleted)
    store.restore(deleted)
    assert [(entry.id, entry.digit) for entry in store.entries()] == [(1, 2), (2, 1), (3, 3)]
    assert len({*revisions, store.store.revision(), store.store.revision()}) == 4


@pytest.mark.parametrize(
    "arguments", [(10, ONE), (1, []), (1, [np.array([[0, np.nan]])]), (1, [], np.ones((5, 5)))]
)
def test_bad_digits_are_not_stored(store, arguments):
    with pytest.raises(DigitpadError):
        store.add(*arguments)
    assert len(store.entries()) == 2


def test_export_and_import(store, tmp_path):
    exported, other = tmp_path / "mine.ndjson", MyDigits(tmp_path / "other.sqlite")
    store.export_file(exported)
    assert [other.import_file(exported), other.import_file(exported)] == [2, 0]
    assert store.import_file(exported) == 0
    assert contents(other) == contents(store)
    with pytest.raises(DigitpadError, match="the store itself"):
        store.export_file(store.path)


def test_import_is_all_or_nothing(store, tmp_path):
    (tmp_path / "new.ndjson").write_text('{"word":3,"drawing":[[[1],[2]]]}\n{"drawing":[]}')
    with pytest.raises(DigitpadError, match=r'line 2: there is no "word"'):
        store.import_file(tmp_path / "new.ndjson")
    assert len(store.entries()) == 2


def executing(statement):
    def spoil(path):
        with closing(sqlite3.connect(path)) as db:
            db.executescript(statement)

    return spoil


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_bytes(b"not a database" * 100), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:4096].ljust(16384, b"?")), "damaged"),
        (executing("PRAGMA user_version = 0"), "another program"),
        (executing("PRAGMA user_version = 3"), "newer digitpad"),
    ],
)
def test_unreadable_store_is_reported_and_kept(store, spoil, message):
    spoil(store.path)
    before = store.path.read_bytes()
    for action in (
        store.entries,
        store.dataset,
        lambda: store.add(1, ONE),
        lambda: store.delete([1]),
    ):
        with pytest.raises(DigitpadError, match=rf"mine\.sqlite: .*{message}"):
            action()
    assert store.path.read_bytes() == before


def test_kill_in_mid_write(store):
    before, size = contents(store), store.path.stat().st_size
    script = """
class Stalling(list):  # more than SQLite's cache holds, so half of it reaches the file
    def __iter__(self):
        yield from [(None, "my-digits", "1", "x" * 100_000)] * 100
        print("writing", flush=True)
        input()
with store.store._changing() as db:
    db.executemany(PUT, Stalling())
"""
    with another_process(store, script) as writer:
        assert writer.stdout.readline() == "writing\n"
        writer.kill()
    assert store.path.stat().st_size > size
    assert contents(store) == before
    assert store.add(4, ONE).id == 3


def test_two_processes_at_once(tmp_path):
    store = MyDigits(tmp_path / "new.sqlite")
    script = "print(flush=True); input()\nfor i in range(20): store.add({}, [[(0, 0), (i, 9)]])"
    writers = [another_process(store, script.format(digit)) for digit in (1, 7)]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        print(file=writer.stdin, flush=True)
    for writer in writers:
        writer.communicate()
    assert sorted(store.dataset().labels) == [1] * 20 + [7] * 20
    assert store.store.revision() > 0


def test_full_disk(store):
    pytest.importorskip("resource")
    before = contents(store)
    script = """
import resource
resource.setrlimit(resource.RLIMIT_FSIZE, (store.path.stat().st_size + 8192,) * 2)
try:
    store.add(3, scribble)
except DigitpadError as error:
    print(error)
"""
    assert "nothing was changed" in another_process(store, script).communicate()[0]
    assert contents(store) == before
    assert store.add(3, ONE).id == 3


def test_version_1_store_opens_whole(tmp_path):
    entries = MyDigits(shutil.copy(FIXTURE, tmp_path)).entries()
    assert [(entry.id, entry.digit) for entry in entries] == [(1, 7), (3, 1), (4, 1)]
    expected = [fit_strokes(SEVEN), fit_strokes(ONE)]
    np.testing.assert_allclose([entry.image() for entry in entries[:2]], expected)
    assert entries[2].ink[4:24, 13:15].min() == 1
    assert entries[2].ink.sum() == 40


def test_version_2_store_opens_whole(tmp_path):
    digits = MyDigits(shutil.copy(FIXTURE.with_name("my-digits-v2.sqlite"), tmp_path))
    signs = Collection(digits.store, "Signs")
    entries = [*digits.entries(), *signs.entries()]
    assert signs.classes() == ["unused", "bar"] and [one.label for one in entries] == ["7", "bar"]
    expected = [fit_strokes(SEVEN), fit_strokes(ONE)]
    np.testing.assert_allclose([entry.image() for entry in entries], expected)


def test_version_1_store_is_read_untouched_and_migrates_whole_at_the_first_change(tmp_path):
    store = MyDigits(shutil.copy(FIXTURE, tmp_path))
    with closing(sqlite3.connect(store.path)) as db, db:
        db.execute("UPDATE sqlite_sequence SET seq = 70")  # as if 5 to 70 had been deleted
        rows = db.execute("SELECT id, CAST(digit AS TEXT), mark FROM digits").fetchall()
    before = store.path.read_bytes()
    assert store.dataset().labels.tolist() == [7, 1, 1] and store.path.read_bytes() == before
    assert store.add(3, ONE).id == 71
    assert [(entry.id, entry.label, entry.mark) for entry in store.entries()[:-1]] == rows
    assert store.dataset().labels.tolist() == [7, 1, 1, 3]


def test_a_migration_that_fails_leaves_version_1_as_it_was(tmp_path):
    store = MyDigits(shutil.copy(FIXTURE, tmp_path))
    before = store.path.read_bytes()
    with pytest.raises(KeyboardInterrupt), store.store._changing():
        raise KeyboardInterrupt
    assert store.path.read_bytes() == before and len(store.entries()) == 3
