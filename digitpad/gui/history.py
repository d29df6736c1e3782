"""Undo and redo. No Qt here."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

DEPTH = 200


class Step(NamedTuple):
    do: Callable[[], object]
    take_back: Callable[[], object]


class History:
    """A step that fails, on a full disk for instance, stays where it was."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self.past: deque[Step] = deque(maxlen=DEPTH)
        self.future: list[Step] = []
        self._changed = changed

    def perform(self, step: Step) -> None:
        step.do()
        self.past.append(step)
        self.future.clear()
        self._changed()

    def undo(self) -> None:
        if self.past:
            self.past[-1].take_back()
            self.future.append(self.past.pop())
            self._changed()

    def redo(self) -> None:
        if self.future:
            self.future[-1].do()
            self.past.append(self.future.pop())
            self._changed()
