"""The user's own drawings as the window holds them, and the step that changes them."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress
from typing import Any

from digitpad.data.shelf import Shelf, shelf_of
from digitpad.data.store import MY_DIGITS, Edit, Store
from digitpad.reading.personal import Personal
from digitpad.reading.stored_lessons import personal_of
from digitpad.state.history import Assign


@dataclass(frozen=True, eq=False)
class Taught:
    shelf: Shelf = field(default_factory=Shelf)
    personal: Personal | None = None
    problem: str = ""  # why the store cannot be read

    @cached_property
    def slips(self) -> dict[int, str]:
        """The labels, by id, of the digits that contradict a sure answer."""
        odd = compress(
            self.shelf.examples(MY_DIGITS), self.personal.are_odd if self.personal else ()
        )
        return {example.entry.id: example.entry.label for example in odd}

    @property
    def is_loaded(self) -> bool:
        return self.shelf.revision is not None

    def reloaded(self, store: Store) -> "Taught":
        """As the store is now; another window may have changed it."""
        shelf = shelf_of(store)
        return self if shelf.revision == self.shelf.revision else Taught(shelf, personal_of(shelf))


@dataclass(frozen=True)
class Change:
    """Edit the store, and give some fields of the state the values that go with that."""

    edit: Edit
    values: dict[str, object] = field(default_factory=dict)
    objection: str = ""  # why one might want to take this step back

    def take(self, session: Any) -> "Change":
        back = Change(session.store.apply(self.edit), Assign(self.values).take(session).values)
        session.store_changed(len(self.edit))
        return back
