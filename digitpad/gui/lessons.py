"""The user's own digits, as the window holds them. No Qt here."""

from dataclasses import dataclass, field

import numpy as np

from digitpad.base.arrays import Floats
from digitpad.base.progress import track
from digitpad.data.my_digits import Entry, MyDigits
from digitpad.gui.history import Step
from digitpad.reading.personal import Personal


@dataclass(frozen=True, eq=False)
class Lessons:
    entries: list[Entry] = field(default_factory=list)
    images: dict[int, Floats] = field(default_factory=dict)  # fitted, by entry id
    personal: Personal | None = None
    revision: int | None = None
    problem: str = ""  # why the store cannot be read

    def reloaded(self, store: MyDigits) -> "Lessons":
        """As the store is now; another window may have changed it."""
        revision = store.revision()
        if revision == self.revision:
            return self
        entries = store.entries()
        images = {entry.id: entry.image() for entry in track(entries, "Loading your digits")}
        if not entries:
            return Lessons(revision=revision)
        digits = np.array([entry.digit for entry in entries])
        return Lessons(entries, images, Personal(np.stack([*images.values()]), digits), revision)


def deleting(store: MyDigits, entries: list[Entry]) -> Step:
    return Step(lambda: store.delete(entry.id for entry in entries), lambda: store.restore(entries))


def relabelling(store: MyDigits, entries: list[Entry], digit: int) -> Step:
    def take_back() -> None:
        for old in {entry.digit for entry in entries}:
            store.relabel([entry.id for entry in entries if entry.digit == old], old)

    return Step(lambda: store.relabel([entry.id for entry in entries], digit), take_back)
