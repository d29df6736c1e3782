"""The digits that the user taught, kept in SQLite.

Each change is one transaction, so a kill, a full disk or a second window never leaves half of it.
"""

import os
import secrets
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from digitpad.base.arrays import Floats
from digitpad.base.errors import DigitpadError, errors_about
from digitpad.base.folders import data_folder
from digitpad.data.dataset import Dataset
from digitpad.data.readers.ndjson import dataset_of, labelled_drawings
from digitpad.ink.drawings import Drawing, write_drawings
from digitpad.ink.strokes import Stroke, Strokes

VERSION = 1
PATIENCE = 10  # seconds to wait while another window writes
SCHEMA = (
    # AUTOINCREMENT never hands out an id again, so a deleted digit can return to its place.
    "CREATE TABLE digits (id INTEGER PRIMARY KEY AUTOINCREMENT,"
    " digit INTEGER NOT NULL CHECK (digit BETWEEN 0 AND 9), mark TEXT NOT NULL)",
    "CREATE TABLE revision (token INTEGER NOT NULL)",
    "INSERT INTO revision VALUES (0)",
    f"PRAGMA user_version = {VERSION}",
)
INSERT = "INSERT INTO digits VALUES (?, ?, ?)"


@dataclass(frozen=True, eq=False)
class Entry:
    id: int
    digit: int
    strokes: list[Stroke]
    ink: Floats | None = None  # set instead of strokes for a digit from a picture: fitted 28×28

    def drawing(self) -> Drawing:
        return Drawing(self.strokes, str(self.digit), self.ink)

    def image(self) -> Floats:
        """The fitted 28×28 image."""
        return self.drawing().image()


class MyDigits:
    """Holds no connection between calls, so any thread may use it."""

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self.path = data_folder() / "my-digits.sqlite" if path is None else Path(path)

    def entries(self) -> list[Entry]:
        """Every digit, oldest first."""
        return [self._entry(*row) for row in self._read("SELECT * FROM digits ORDER BY id")]

    def dataset(self) -> Dataset:
        return dataset_of("my-digits", [entry.drawing() for entry in self.entries()])

    def revision(self) -> int:
        """Changes whenever any process changes the store; −1 while `entries` would complain."""
        try:
            rows = self._read("SELECT token FROM revision")
        except DigitpadError:
            return -1
        return rows[0][0] if rows else 0

    def add(self, digit: int, strokes: Strokes = (), ink: Floats | None = None) -> Entry:
        row = _row(Drawing(list(strokes), str(digit), ink))
        with self._changing() as db:
            return self._entry(db.execute(INSERT, (None, *row)).lastrowid or 0, *row)

    def relabel(self, ids: Iterable[int], digit: int) -> None:
        digit = Drawing([], str(digit)).digit()
        with self._changing() as db:
            db.executemany("UPDATE digits SET digit=? WHERE id=?", [(digit, int(i)) for i in ids])

    def delete(self, ids: Iterable[int]) -> list[Entry]:
        """Remove digits, and return them for `restore`."""
        wanted = set(ids)
        with self._changing() as db:
            rows = [row for row in db.execute("SELECT * FROM digits") if row[0] in wanted]
            db.executemany("DELETE FROM digits WHERE id=?", [row[:1] for row in rows])
            return [self._entry(*row) for row in rows]

    def restore(self, entries: Iterable[Entry]) -> None:
        """Put deleted digits back in their places."""
        rows = [(entry.id, *_row(entry.drawing())) for entry in entries]
        with self._changing() as db:
            db.executemany(f"{INSERT} ON CONFLICT (id) DO NOTHING", rows)

    def import_file(self, path: str | os.PathLike[str]) -> int:
        """Add all the drawings of a file or none, and return how many were new."""
        rows = dict.fromkeys(map(_row, labelled_drawings(path, Drawing.digit)))
        with self._changing() as db:
            known = set(db.execute("SELECT digit, mark FROM digits"))
            new = [(None, *row) for row in rows if row not in known]
            db.executemany(INSERT, new)
        return len(new)

    def export_file(self, path: str | os.PathLike[str]) -> None:
        if Path(path).resolve() == self.path.resolve():
            raise DigitpadError(f"{path}: this is the store itself; export under another name")
        write_drawings(path, [entry.drawing() for entry in self.entries()])

    def _entry(self, number: int, digit: int, mark: str) -> Entry:
        with errors_about(f"{self.path}: entry {number} is damaged"):
            drawing = Drawing.from_json(str(mark))
            return Entry(number, Drawing([], str(digit)).digit(), drawing.strokes, drawing.ink)

    def _read(self, query: str) -> list[tuple]:
        with errors_about(self.path):
            if not self.path.exists():
                return []
            with self._transaction("rw", "BEGIN") as db:
                return db.execute(query).fetchall() if _is_set_up(db) else []

    @contextmanager
    def _changing(self) -> Iterator[sqlite3.Connection]:
        with errors_about(self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self._transaction("rwc", "BEGIN IMMEDIATE") as db:
                if not _is_set_up(db):
                    for statement in SCHEMA:
                        db.execute(statement)
                # Writing to a damaged file could destroy what can still be rescued from it.
                if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                    raise _damaged("it fails SQLite's check")
                yield db
                db.execute("UPDATE revision SET token=?", [1 + secrets.randbits(62)])

    @contextmanager
    def _transaction(self, mode: str, begin: str) -> Iterator[sqlite3.Connection]:
        address = f"file:{quote(os.fsencode(self.path.absolute()), safe='')}?mode={mode}"
        try:
            with closing(sqlite3.connect(address, timeout=PATIENCE, uri=True)) as db, db:
                db.execute(begin)
                yield db
        except (sqlite3.Error, UnicodeDecodeError) as error:
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
                raise _damaged(str(error)) from error
            raise DigitpadError(f"{error}; nothing was changed") from error


def _is_set_up(db: sqlite3.Connection) -> bool:
    """False for a new, empty file. Refuses any file that is not a store of this version."""
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version > VERSION:
        raise DigitpadError(f"a newer digitpad wrote this store (format {version}); please upgrade")
    if version < VERSION and db.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise _damaged("it holds another program's tables")
    return bool(version == VERSION)


def _damaged(cause: str) -> DigitpadError:
    return DigitpadError(
        f"the store is damaged ({cause}) and was left as it is; move it away to start a new one"
    )


def _row(drawing: Drawing) -> tuple[int, str]:
    """The digit and the mark as they are stored. What could not be read back is refused now."""
    mark = Drawing(drawing.strokes, None, None if drawing.strokes else drawing.ink).to_json()
    if not Drawing.from_json(mark).has_ink():
        raise DigitpadError("there is no ink to keep")
    return drawing.digit(), mark
