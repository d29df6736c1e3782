"""Stepping through a lesson, and making one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from digitpad.base.errors import DigitpadError
from digitpad.state.cards import EXPERIMENT, ReopenCard
from digitpad.state.history import History
from digitpad.state.lesson_file import write_lesson
from digitpad.state.session import Session
from digitpad.state.shown import MOST_CARDS, MOST_SCENES, OpenLesson, Scene, State


@dataclass(frozen=True)
class Insert:
    place: int
    scene: Scene

    def take(self, session: Session) -> "Remove":
        scenes = _scenes(session)[0]
        scenes.insert(self.place, self.scene)
        _set(session, scenes, self.place)
        return Remove(self.place)


@dataclass(frozen=True)
class Remove:
    place: int

    def take(self, session: Session) -> Insert:
        scenes = _scenes(session)[0]
        scene = scenes.pop(self.place)
        _set(session, scenes, max(min(self.place, len(scenes) - 1), 0))
        return Insert(self.place, scene)


@dataclass(frozen=True)
class Move:
    start: int
    end: int

    def take(self, session: Session) -> "Move":
        scenes = _scenes(session)[0]
        scenes.insert(self.end, scenes.pop(self.start))
        _set(session, scenes, self.end)
        return Move(self.end, self.start)


@dataclass(frozen=True)
class Record:
    place: int
    state: State

    def take(self, session: Session) -> "Record":
        scenes = _scenes(session)[0]
        back = Record(self.place, scenes[self.place].state)
        scenes[self.place] = replace(scenes[self.place], state=self.state)
        _set(session, scenes, self.place)
        return back


def begin(session: Session, name: str, scenes: Sequence[Scene] = (), file: str = "") -> None:
    """Open a lesson; one with no scenes is opened for editing."""
    _keep_own_models(session)
    state, session.scene_history = session.state, History(session)
    before = replace(state.lesson.before if state.lesson else state, lesson=None)
    lesson = OpenLesson(name, tuple(scenes), before, 0, file, True, not scenes)
    session.restore(replace(scenes[0].state if scenes else state, lesson=lesson))


def end(session: Session) -> None:
    """Back to the window as it was before."""
    _keep_own_models(session)
    if lesson := session.state.lesson:
        session.scene_history = History(session)
        session.restore(lesson.before)


def go_to(session: Session, place: int) -> None:
    if 0 <= place < len(_scenes(session)[0]):
        _keep_own_models(session)
        if lesson := session.state.lesson:
            state = lesson.scenes[place].state
            session.restore(replace(state, lesson=replace(lesson, place=place)))


def _keep_own_models(session: Session) -> None:
    """Those made during a scene are open again after the lesson; an experiment is one Undo away."""
    if not (lesson := session.state.lesson):
        return
    shown = lesson.scene.state.cards if lesson.scene else lesson.before.cards
    cards = list(lesson.before.cards)
    for place, card in enumerate(session.state.cards):
        if card.id == EXPERIMENT and card not in shown:
            session.sketch.history.record(ReopenCard(card, place))
        elif card.id in session.added and card.id not in [one.id for one in cards]:
            cards.append(card)
    _change(session, before=replace(lesson.before, cards=tuple(cards[-MOST_CARDS:])))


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
    scene = Scene(f"Scene {len(scenes) + 1}", "", _now(session))
    session.scene_history.perform(Insert(min(place + 1, len(scenes)), scene))
    set_editing(session, True)


def record_again(session: Session) -> None:
    session.scene_history.perform(Record(_scenes(session)[1], _now(session)))


def reword(session: Session, title: str, text: str) -> None:
    """The fields that these are typed in have an Undo of their own."""
    scenes, place = _scenes(session)
    if scenes and (title, text) != (scenes[place].title, scenes[place].text):
        scenes[place] = replace(scenes[place], title=title, text=text)
        _set(session, scenes, place)


def move_scene(session: Session, by: int) -> None:
    place = _scenes(session)[1]
    session.scene_history.perform(Move(place, place + by))


def remove_scene(session: Session) -> None:
    session.scene_history.perform(Remove(_scenes(session)[1]))
    go_to(session, _scenes(session)[1])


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
    _change(session, scenes=tuple(scenes), place=place, is_saved=False)


def _change(session: Session, **changes: Any) -> None:
    if lesson := session.state.lesson:
        session.update(lesson=replace(lesson, **changes))
