"""The store as it stands, in memory. Catching up with it costs only as much as has changed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from digitpad.base.arrays import Array
from digitpad.base.errors import errors_about
from digitpad.base.labels import DIGIT_NAMES
from digitpad.base.progress import track
from digitpad.data.dataset import Dataset
from digitpad.data.store import MY_DIGITS, Entry, Store
from digitpad.ink.fit import SIDE
from digitpad.ink.levels import to_bytes


class Example(NamedTuple):
    entry: Entry
    image: Array  # fitted, (28, 28) uint8


@dataclass(frozen=True, eq=False)
class Drawn(Dataset):
    """A collection as a data set, with its oldest example first."""

    order: tuple[str, ...] = ()  # of its classes, if they are words: a new name moves none


@dataclass(frozen=True, eq=False)
class Page:
    token: int
    examples: dict[str, list[Example]]  # by collection

    @classmethod
    def of(cls, token: int, entries: list[Entry], before: "Page | None") -> "Page":
        known = before.examples.values() if before else ()
        images = {one.entry.mark: one.image for some in known for one in some}
        examples: dict[str, list[Example]] = {}
        for entry in entries:
            image = images[entry.mark] if entry.mark in images else to_bytes(entry.image())
            examples.setdefault(entry.collection, []).append(Example(entry, image))
        return cls(token, examples)

    @cached_property
    def by_class(self) -> dict[tuple[str, str], list[Example]]:
        found: dict[tuple[str, str], list[Example]] = {}
        for name, examples in self.examples.items():
            for one in examples:
                found.setdefault((name, one.entry.label), []).append(one)
        return found

    @cached_property
    def editions(self) -> dict[str, int]:
        return {
            name: hash(tuple((one.entry.id, one.entry.label) for one in examples))
            for name, examples in self.examples.items()
        }


@dataclass(frozen=True, eq=False)
class Shelf:
    revision: int | None = None  # None until the store has been read
    pages: Mapping[int, Page] = field(default_factory=dict)
    listed: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    @cached_property
    def collections(self) -> dict[str, dict[str, list[Example]]]:
        """Each one's classes in their order, with their examples, oldest first."""
        listed = {MY_DIGITS: DIGIT_NAMES, **self.listed}
        found: dict[str, dict[str, list[Example]]] = {
            name: {label: [] for label in labels} for name, labels in listed.items()
        }
        for page in self.pages.values():
            for (name, label), examples in page.by_class.items():
                found.setdefault(name, {}).setdefault(label, []).extend(examples)
        return found

    def examples(self, name: str) -> list[Example]:
        return [one for page in self.pages.values() for one in page.examples.get(name, ())]

    def edition(self, name: str) -> int:
        """Changes with the collection's examples, and with nothing else."""
        return hash(tuple(p.editions[name] for p in self.pages.values() if name in p.editions))

    def find(self, name: str) -> str | None:
        """A collection's name, given in any letter case."""
        return next((one for one in self.collections if one.casefold() == name.casefold()), None)

    def dataset(self, name: str) -> Drawn:
        examples = self.examples(name)
        labels = [one.entry.label for one in examples]
        are_numbers = all(one.isdecimal() and str(int(one[:9])) == one for one in set(labels))
        images = np.array([one.image for one in examples], np.uint8).reshape(-1, SIDE, SIDE)
        if are_numbers:
            return Drawn(name, images, np.array(labels).astype(np.int64))
        return Drawn(name, images, np.array(labels), tuple(self.collections[name]))


_latest: dict[Path, Shelf] = {}


def shelf_of(store: Store) -> Shelf:
    """As the store is now; another window may have changed it."""
    shelf, revision = _latest.get(store.path, Shelf()), store.revision()
    if revision == shelf.revision:
        return shelf
    tokens = store.page_tokens()
    pages = {number: shelf.pages[number] for number in tokens if number in shelf.pages}
    stale = [n for n, token in tokens.items() if n not in pages or pages[n].token != token]
    for number in track(stale, "Loading your drawings"):
        entries = store.page(number)
        with errors_about(store.path):
            pages[number] = Page.of(tokens[number], entries, pages.get(number))
    _latest.clear()  # one store at a time is enough to remember
    shelf = _latest[store.path] = Shelf(
        revision, dict(sorted(pages.items())), store.listed_classes()
    )
    return shelf
