"""Stepping through a lesson, and making one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from digitpad.base.errors import DigitpadError
from digitpad.state.lesson_file import write_lesson
from digitpad.state.session import Session
from digitpad.state.shown import MOST_SCENES, OpenLesson, Scene, State


@dataclass(frozen=True)
class SetScenes:
    """A step of the history. Once another lesson is open, it does nothing."""

    before: State  # tells which lesson
    scenes: tuple[Scene, ...]
    place: int

    def take(self, session: Session) -> "SetScenes":
        lesson = session.state.lesson
        if not lesson or lesson.before is not self.before:
            return self
        _change(session, scenes=self.scenes, place=self.place, is_saved=False)
        return SetScenes(self.before, lesson.scenes, lesson.place)


def begin(session: Session, name: str, scenes: Sequence[Scene] = (), file: str = "") -> None:
    """Open a lesson; one with no scenes is opened for editing."""
    state = session.state
    before = replace(state.lesson.before if state.lesson else state, lesson=None)
    session.update(lesson=OpenLesson(name, tuple(scenes), before, 0, file, True, not scenes))
    go_to(session, 0)


def end(session: Session) -> None:
    """Back to the window as it was before."""
    if lesson := session.state.lesson:
        session.restore(lesson.before)


def go_to(session: Session, place: int) -> None:
    lesson = session.state.lesson
    if lesson and 0 <= place < len(lesson.scenes):
        session.restore(replace(lesson.scenes[place].state, lesson=replace(lesson, place=place)))


def turn(session: Session, by: int) -> None:
    if lesson := session.state.lesson:
        go_to(session, lesson.place + by)


def set_editing(session: Session, on: bool) -> None:
    _change(session, is_editing=on)


def add_scene(session: Session) -> None:
    """The window as it is now, after the current scene."""
    if not session.state.lesson:
        begin(session, "New lesson")
    scenes, place = _scenes(session)
    if len(scenes) >= MOST_SCENES:
        raise DigitpadError(f"a lesson may have {MOST_SCENES} scenes at most")
    place = min(place + 1, len(scenes))
    scenes.insert(place, Scene(f"Scene {len(scenes) + 1}", "", _now(session)))
    _set(session, scenes, place)
    set_editing(session, True)


def record_again(session: Session) -> None:
    scenes, place = _scenes(session)
    if scenes:
        scenes[place] = replace(scenes[place], state=_now(session))
        _set(session, scenes, place)


def reword(session: Session, title: str, text: str) -> None:
    """The fields that these are typed in have an Undo of their own."""
    scenes, place = _scenes(session)
    if scenes and (title, text) != (scenes[place].title, scenes[place].text):
        scenes[place] = replace(scenes[place], title=title, text=text)
        _change(session, scenes=tuple(scenes), is_saved=False)


def move_scene(session: Session, by: int) -> None:
    scenes, place = _scenes(session)
    if 0 <= place + by < len(scenes):
        scenes.insert(place + by, scenes.pop(place))
        _set(session, scenes, place + by)


def remove_scene(session: Session) -> None:
    scenes, place = _scenes(session)
    if scenes:
        del scenes[place]
        _set(session, scenes, max(min(place, len(scenes) - 1), 0))


def save(session: Session, path: Path) -> list[str]:
    """Returns what the author should know about the file."""
    if not (scenes := _scenes(session)[0]):
        raise DigitpadError("the lesson has no scene yet")
    notes = write_lesson(path, scenes)
    _change(session, name=path.stem, file=str(path), is_saved=True)
    return notes


def _now(session: Session) -> State:
    return replace(session.state, lesson=None)


def _scenes(session: Session) -> tuple[list[Scene], int]:
    lesson = session.state.lesson
    return (list(lesson.scenes), lesson.place) if lesson and lesson.scene else ([], 0)


def _set(session: Session, scenes: list[Scene], place: int) -> None:
    if lesson := session.state.lesson:
        session.history.perform(SetScenes(lesson.before, tuple(scenes), place))


def _change(session: Session, **changes: Any) -> None:
    if lesson := session.state.lesson:
        session.update(lesson=replace(lesson, **changes))
