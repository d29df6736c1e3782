"""Undo and redo. A step is plain data, and taking it returns the step that takes it back."""

from collections import deque
from dataclasses import dataclass
from typing import Any, Protocol

DEPTH = 200


class Step(Protocol):
    def take(self, session: Any) -> "Step": ...


class History:
    """A step that fails, on a full disk for instance, stays where it was."""

    def __init__(self, session: Any) -> None:
        self.past: deque[Step] = deque(maxlen=DEPTH)
        self.future: list[Step] = []
        self._session = session

    def perform(self, step: Step) -> None:
        self.record(step.take(self._session))

    def record(self, way_back: Step) -> None:
        self.past.append(way_back)
        self.future.clear()
        self._session.changed()

    def undo(self) -> None:
        if self.past:
            self.future.append(self.past[-1].take(self._session))
            self.past.pop()

    def redo(self) -> None:
        if self.future:
            self.past.append(self.future[-1].take(self._session))
            self.future.pop()


@dataclass(frozen=True)
class Assign:
    """Give some fields of the state other values."""

    values: dict[str, object]

    def take(self, session: Any) -> "Assign":
        back = Assign({name: getattr(session.state, name) for name in self.values})
        session.pen_is_down = False
        session.update(**self.values)
        return back
