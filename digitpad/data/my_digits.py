"""The digits that the user taught, for scripts: each call changes the store at once."""

import os
from collections.abc import Iterable
from dataclasses import replace

from digitpad.base.arrays import Floats
from digitpad.data.collection import Collection
from digitpad.data.dataset import Dataset
from digitpad.data.readers.ndjson import labelled_drawings
from digitpad.data.shelf import shelf_of
from digitpad.data.store import MY_DIGITS, Edit, Entry, Store
from digitpad.ink.drawings import Drawing
from digitpad.ink.strokes import Strokes


class MyDigits(Collection):
    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        super().__init__(Store(path), MY_DIGITS)
        self.path = self.store.path

    def dataset(self) -> Dataset:
        return shelf_of(self.store).dataset(MY_DIGITS)

    def add(self, digit: int, strokes: Strokes = (), ink: Floats | None = None) -> Entry:
        edit = self.adding([Drawing(list(strokes), str(digit), ink)])
        return replace(edit.put[0], id=self.store.apply(edit).drop[0])

    def relabel(self, ids: Iterable[int], digit: int) -> None:
        self.store.apply(self.relabelling(self._with_ids(ids), str(digit)))

    def delete(self, ids: Iterable[int]) -> list[Entry]:
        """Remove digits, and return them for `restore`."""
        return list(self.store.apply(Edit(drop=[entry.id for entry in self._with_ids(ids)])).put)

    def restore(self, entries: Iterable[Entry]) -> None:
        """Put deleted digits back in their places."""
        self.store.apply(Edit([entry for entry in entries if not self.store.entry(entry.id)]))

    def import_file(self, path: str | os.PathLike[str]) -> int:
        """Add all the drawings of a file or none, and return how many were new."""
        return len(self.store.apply(self.pooling(labelled_drawings(path, Drawing.digit))))

    def _with_ids(self, ids: Iterable[int]) -> list[Entry]:
        wanted = set(ids)
        return [entry for entry in self.entries() if entry.id in wanted]
