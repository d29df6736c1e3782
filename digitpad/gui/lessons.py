"""The user's own digits, as the window holds them. No Qt here."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from digitpad.base.arrays import Floats
from digitpad.base.progress import track
from digitpad.data.my_digits import Entry, MyDigits
from digitpad.reading.personal import Personal

Step = tuple[Callable[[], object], Callable[[], object]]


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


class Edits:
    """Deleting and relabelling, with a history. Each step is a pair: do it, and take it back."""

    def __init__(self, store: MyDigits, changed: Callable[[], None]) -> None:
        self._store, self._changed = store, changed
        self._past: list[Step] = []
        self._future: list[Step] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def delete(self, entries: list[Entry]) -> None:
        ids = [entry.id for entry in entries]
        self._begin((lambda: self._store.delete(ids), lambda: self._store.restore(entries)))

    def relabel(self, entries: list[Entry], digit: int) -> None:
        def take_back() -> None:
            for old in {entry.digit for entry in entries}:
                self._store.relabel([entry.id for entry in entries if entry.digit == old], old)

        self._begin((lambda: self._store.relabel([e.id for e in entries], digit), take_back))

    def undo(self) -> None:
        if self._past:
            self._past[-1][1]()  # if the disk refuses, the step stays where it is
            self._future.append(self._past.pop())
            self._changed()

    def redo(self) -> None:
        if self._future:
            self._future[-1][0]()
            self._past.append(self._future.pop())
            self._changed()

    def _begin(self, step: Step) -> None:
        self._future = [step]
        self.redo()
