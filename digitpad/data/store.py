"""The user's drawings, kept in SQLite.

Each change is one transaction, so a kill, a full disk or a second window never leaves half of it.
"""

import json
import os
import secrets
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import astuple, dataclass, field
from pathlib import Path
from urllib.parse import quote

from digitpad.base.arrays import Floats
from digitpad.base.errors import DigitpadError, errors_about
from digitpad.base.folders import data_folder
from digitpad.ink.drawings import Drawing
from digitpad.ink.strokes import Stroke

MY_DIGITS = "my-digits"  # the collection that corrects every model of digits
COLLECTION = "collection:"  # before the name of a data set, this says that no file is meant
VERSION = 2
PATIENCE = 10  # seconds to wait while another window writes
PAGE = 64  # ids. Each page has a token, so that a reader fetches only those that changed

# What takes a store from each version to the next. A new store goes through them all.
UPGRADES = (
    (
        "CREATE TABLE digits (id INTEGER PRIMARY KEY AUTOINCREMENT, digit INTEGER, mark TEXT)",
        "CREATE TABLE revision (token INTEGER NOT NULL)",
        "INSERT INTO revision VALUES (0)",
    ),
    (
        # AUTOINCREMENT never hands out an id again, so a deleted example can return to its place.
        "CREATE TABLE examples (id INTEGER PRIMARY KEY AUTOINCREMENT,"
        " collection TEXT NOT NULL, label TEXT NOT NULL, mark TEXT NOT NULL)",
        "UPDATE sqlite_sequence SET name = 'examples'",
        f"INSERT INTO examples SELECT id, '{MY_DIGITS}', digit, mark FROM digits",
        "DROP TABLE digits",
        "CREATE TABLE collections (name TEXT PRIMARY KEY, classes TEXT NOT NULL)",
        "CREATE TABLE pages (page INTEGER PRIMARY KEY, token INTEGER NOT NULL)",
        f"INSERT INTO pages SELECT DISTINCT id / {PAGE}, token FROM examples, revision",
    ),
)
# Reading writes nothing, so until its first change a store of version 1 is seen through these.
VIEWS_OF_VERSION_1 = (
    "CREATE TEMP VIEW examples AS"
    f" SELECT id, '{MY_DIGITS}' AS collection, CAST(digit AS TEXT) AS label, mark FROM digits",
    "CREATE TEMP TABLE collections (name, classes)",
    f"CREATE TEMP VIEW pages AS SELECT DISTINCT id / {PAGE} AS page, token FROM digits, revision",
)
PUT = "INSERT OR REPLACE INTO examples VALUES (?, ?, ?, ?)"

_sound: dict[Path, tuple[int, int]] = {}  # each file's size and time when it was last known good


@dataclass(frozen=True, eq=False)
class Entry:
    id: int  # 0 until it is stored
    collection: str
    label: str
    mark: str  # the drawing as JSON, without its word

    @classmethod
    def of(cls, collection: str, label: str, drawing: Drawing) -> "Entry":
        """What could not be read back is refused now."""
        mark = Drawing(drawing.strokes, None, None if drawing.strokes else drawing.ink).to_json()
        if not Drawing.from_json(mark).has_ink():
            raise DigitpadError("there is no ink to keep")
        return cls(0, collection, label, mark)

    @property
    def digit(self) -> int:
        return Drawing([], self.label).digit()

    @property
    def strokes(self) -> list[Stroke]:
        return self.drawing().strokes

    @property
    def ink(self) -> Floats | None:
        """Set instead of strokes for a mark from a picture: fitted 28×28."""
        return self.drawing().ink

    def drawing(self) -> Drawing:
        with errors_about(f"entry {self.id} is damaged"):
            drawing = Drawing.from_json(str(self.mark))
        return Drawing(drawing.strokes, self.label, drawing.ink)

    def image(self) -> Floats:
        """The fitted 28×28 image."""
        return self.drawing().image()


@dataclass(frozen=True)
class Edit:
    """Any change to the store, as plain data."""

    put: Sequence[Entry] = ()  # new ones, or deleted ones that return under their ids
    drop: Sequence[int] = ()
    classes: Mapping[str, Sequence[str] | None] = field(default_factory=dict)  # None unlists
    alter: Sequence[Entry] = ()  # in the place of those with their ids, unless these have gone

    def __len__(self) -> int:
        return len(self.put) + len(self.drop) + len(self.alter)


class Store:
    """Holds no connection between calls, so any thread may use it."""

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self.path = data_folder() / "my-digits.sqlite" if path is None else Path(path)

    def revision(self) -> int:
        """Changes whenever any process changes the store."""
        return max((token for (token,) in self._read("SELECT token FROM revision")), default=0)

    def page_tokens(self) -> dict[int, int]:
        return dict(self._read("SELECT page, token FROM pages ORDER BY page"))

    def page(self, number: int) -> list[Entry]:
        return self._entries("id >= ? AND id < ?", number * PAGE, (number + 1) * PAGE)

    def entries(self, collection: str = MY_DIGITS) -> list[Entry]:
        """Oldest first."""
        return self._entries("collection = ?", collection)

    def entry(self, number: int) -> Entry | None:
        return next(iter(self._entries("id = ?", number)), None)

    def listed_classes(self) -> dict[str, tuple[str, ...]]:
        """By collection. A class may be listed before it has examples."""
        rows = self._read("SELECT name, classes FROM collections ORDER BY name")
        with errors_about(self.path):
            return {name: _class_list(classes) for name, classes in rows}

    def apply(self, edit: Edit) -> Edit:
        """Make all of a change or none of it, and return the one that takes it back."""
        token, classes = 1 + secrets.randbits(62), {}
        with self._changing() as db:
            dropped = _stored(db, edit.drop)
            altered = _stored(db, (entry.id for entry in (*edit.put, *edit.alter) if entry.id))
            written = [*edit.put, *(entry for entry in edit.alter if entry.id in altered)]
            db.executemany("DELETE FROM examples WHERE id = ?", [[one] for one in edit.drop])
            ids = [db.execute(PUT, (e.id or None, *astuple(e)[1:])).lastrowid or 0 for e in written]
            for name, listed in edit.classes.items():
                row = db.execute("SELECT classes FROM collections WHERE name=?", [name]).fetchone()
                classes[name] = _class_list(row[0]) if row else None
                db.execute("DELETE FROM collections WHERE name = ?", [name])
                if listed is not None:
                    db.execute("INSERT INTO collections VALUES (?, ?)", [name, json.dumps(listed)])
            pages = {(number // PAGE, token) for number in (*edit.drop, *ids)}
            db.executemany("INSERT OR REPLACE INTO pages VALUES (?, ?)", pages)
            db.execute("UPDATE revision SET token = ?", [token])
        added = sorted(set(ids) - altered.keys())
        return Edit(list(dropped.values()), added, classes, list(altered.values()))

    def _entries(self, condition: str, *values: object) -> list[Entry]:
        rows = self._read(f"SELECT * FROM examples WHERE {condition} ORDER BY id", *values)
        return [Entry(*row) for row in rows]

    def _read(self, query: str, *values: object) -> list[tuple]:
        with errors_about(self.path):
            if not self.path.exists():
                return []
            with self._transaction("rw", "BEGIN") as db:
                version = _version(db)
                for statement in VIEWS_OF_VERSION_1 if version == 1 else ():
                    db.execute(statement)
                return db.execute(query, values).fetchall() if version else []

    @contextmanager
    def _changing(self) -> Iterator[sqlite3.Connection]:
        with errors_about(self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self._transaction("rwc", "BEGIN IMMEDIATE") as db:
                version = _version(db)
                # Writing to a damaged file could destroy what can still be rescued from it. The
                # check reads all of it, so it is spared while nobody else has touched the file.
                is_sound = _sound.get(self.path) == self._stamp()
                if not is_sound and db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                    raise _damaged("it fails SQLite's check")
                for upgrade in UPGRADES[version:]:
                    for statement in (*upgrade, f"PRAGMA user_version = {VERSION}"):
                        db.execute(statement)
                yield db
            _sound[self.path] = self._stamp()

    def _stamp(self) -> tuple[int, int]:
        status = self.path.stat()
        return status.st_size, status.st_mtime_ns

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


def _stored(db: sqlite3.Connection, ids: Iterable[int]) -> dict[int, Entry]:
    """Those of the ids that exist."""
    rows = (db.execute("SELECT * FROM examples WHERE id = ?", [one]).fetchone() for one in ids)
    return {row[0]: Entry(*row) for row in rows if row}


def _version(db: sqlite3.Connection) -> int:
    """0 for a new, empty file. Refuses any file that is not a store, or is a newer one."""
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version > VERSION:
        raise DigitpadError(f"a newer digitpad wrote this store (format {version}); please upgrade")
    if version < 1 and db.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise _damaged("it holds another program's tables")
    return max(version, 0)


def _class_list(text: str) -> tuple[str, ...]:
    try:
        return tuple(map(str, json.loads(text)))
    except (ValueError, TypeError) as error:
        raise _damaged("a list of classes cannot be read") from error


def _damaged(cause: str) -> DigitpadError:
    return DigitpadError(
        f"the store is damaged ({cause}) and was left as it is; move it away to start a new one"
    )
