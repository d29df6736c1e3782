"""The user's own digits, as the window holds them."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from digitpad.base.arrays import Floats
from digitpad.base.progress import track
from digitpad.data.my_digits import Entry, MyDigits
from digitpad.reading.personal import Personal


@dataclass(frozen=True, eq=False)
class Taught:
    entries: list[Entry] = field(default_factory=list)
    images: dict[int, Floats] = field(default_factory=dict)  # fitted, by entry id
    personal: Personal | None = None
    revision: int | None = None
    problem: str = ""  # why the store cannot be read

    def reloaded(self, store: MyDigits) -> "Taught":
        """As the store is now; another window may have changed it."""
        revision = store.revision()
        if revision == self.revision:
            return self
        entries = store.entries()
        images = {entry.id: entry.image() for entry in track(entries, "Loading your digits")}
        if not entries:
            return Taught(revision=revision)
        digits = np.array([entry.digit for entry in entries])
        return Taught(entries, images, Personal(np.stack([*images.values()]), digits), revision)


@dataclass(frozen=True)
class Forget:
    entries: list[Entry]

    def take(self, session: Any) -> "Recall":
        session.store.delete(entry.id for entry in self.entries)
        session.store_changed()
        return Recall(self.entries)


@dataclass(frozen=True)
class Recall:
    entries: list[Entry]

    def take(self, session: Any) -> Forget:
        session.store.restore(self.entries)
        session.store_changed()
        return Forget(self.entries)


@dataclass(frozen=True)
class Relabel:
    before: dict[int, int]  # the digits, by entry id
    after: dict[int, int]

    @classmethod
    def as_digit(cls, entries: list[Entry], digit: int) -> "Relabel":
        return cls({e.id: e.digit for e in entries}, {e.id: digit for e in entries})

    def take(self, session: Any) -> "Relabel":
        for digit in set(self.after.values()):
            session.store.relabel([i for i, new in self.after.items() if new == digit], digit)
        session.store_changed()
        return Relabel(self.after, self.before)
