"""A named collection of the user's drawings, and the edits that change it."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from digitpad.base.errors import DigitpadError
from digitpad.base.progress import track
from digitpad.data.shelf import shelf_of
from digitpad.data.store import MY_DIGITS, Edit, Entry, Store
from digitpad.ink.drawings import Drawing, write_drawings

LONGEST_LABEL = 200
LONGEST_TITLE = 80  # of a collection, which is also its model's name


@dataclass(frozen=True)
class Collection:
    """Its edits change nothing until the store applies them."""

    store: Store
    name: str

    def entries(self) -> list[Entry]:
        """Oldest first."""
        return self.store.entries(self.name)

    def classes(self) -> list[str]:
        return list(shelf_of(self.store).collections.get(self.name, ()))

    def label_for(self, text: str) -> str:
        if self.name == MY_DIGITS:
            return str(Drawing([], text).digit())
        return _tidy(text, "a class", LONGEST_LABEL)

    def adding(self, drawings: Iterable[Drawing]) -> Edit:
        return Edit([Entry.of(self.name, self.label_for(one.label()), one) for one in drawings])

    def pooling(self, drawings: Sequence[Drawing]) -> Edit:
        """Adding only those that it does not have yet."""
        offered = self.adding(track(drawings, "Importing")).put
        new = {(entry.label, entry.mark): entry for entry in offered}
        for entry in self.entries():
            new.pop((entry.label, entry.mark), None)
        return Edit(list(new.values()))

    def relabelling(self, entries: Iterable[Entry], label: str) -> Edit:
        label = self.label_for(label)
        return Edit(alter=[replace(entry, label=label) for entry in entries])

    def listing(self, classes: Iterable[str]) -> Edit:
        if self.name == MY_DIGITS:
            raise DigitpadError("My digits always has the ten digits. Start a new collection.")
        return Edit(classes={self.name: tuple(dict.fromkeys(classes))})

    def renaming_class(self, old: str, new: str) -> Edit:
        """Under the name of another class, the two are merged in that one's place."""
        new, classes = self.label_for(new), self.classes()
        if new != old and new in classes:
            classes = [label for label in classes if label != old]
        listed = self.listing(new if label == old else label for label in classes)
        return replace(listed, alter=self.relabelling(self._of_class(old), new).alter)

    def dropping_class(self, old: str) -> Edit:
        listed = self.listing(label for label in self.classes() if label != old)
        return replace(listed, drop=[entry.id for entry in self._of_class(old)])

    def renaming(self, new: str) -> Edit:
        if shelf_of(self.store).find(new) not in (None, self.name):
            raise DigitpadError(f"there already is a collection called {new}")
        if new.casefold() in map(str.casefold, reserved_titles()):
            raise DigitpadError(f"{new} is the name of a built-in data set; choose another")
        classes = {self.name: None, new: self.listing(self.classes()).classes[self.name]}
        moved = [replace(entry, collection=new) for entry in self.entries()]
        return Edit(classes=classes, alter=moved)

    def dropping(self) -> Edit:
        return Edit(drop=[entry.id for entry in self.entries()], classes={self.name: None})

    def export_file(self, path: str | os.PathLike[str]) -> None:
        if Path(path).resolve() == self.store.path.resolve():
            raise DigitpadError(f"{path}: this is the store itself; export under another name")
        write_drawings(path, [entry.drawing() for entry in self.entries()])

    def _of_class(self, label: str) -> list[Entry]:
        return [entry for entry in self.entries() if entry.label == label]


def reserved_titles() -> list[str]:
    """A collection of such a name would be mistaken for a built-in set."""
    from digitpad.data.catalogue import NAMED_SETS  # the window opens without the readers

    return [*NAMED_SETS, "My digits"]


def as_title(text: str) -> str:
    return _tidy(text, "a collection", LONGEST_TITLE)


def unused(wish: str, taken: Iterable[str]) -> str:
    """`wish`, or else that with the first number that makes it new."""
    used = {name.casefold() for name in taken}
    names = (f"{wish} {number}" if number > 1 else wish for number in count(1))
    return next(name for name in names if name.casefold() not in used)


def _tidy(text: str, what: str, longest: int) -> str:
    name = " ".join(text.split())
    # Emoji are joined by U+200D, which on its own would not print.
    if not 0 < len(name) <= longest or not name.replace("\u200d", "").isprintable():
        raise DigitpadError(f"the name of {what} must be 1 to {longest} printable characters")
    return name
