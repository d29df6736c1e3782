"""The actions for giving a lesson and for making one."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QMenu

from digitpad.gui.actions import Actions
from digitpad.gui.files import LESSONS
from digitpad.state import presenting


def fill_lesson_menu(actions: Actions, window: Any, menu: QMenu) -> None:
    session, files, add = actions.session, window.files, partial(actions.add, menu)

    def is_open() -> bool:
        return session.state.lesson is not None

    def has_scene(offset: int) -> Callable[[], bool]:
        return lambda: (
            (one := session.state.lesson) is not None and 0 <= one.place + offset < len(one.scenes)
        )

    def is_editing() -> bool:
        return bool(session.state.lesson and session.state.lesson.is_editing)

    add("new_lesson", "&New lesson", "Ctrl+N", files.new_lesson)
    add("open_lesson", "&Open…", "", partial(files.ask_and_open, LESSONS))
    add("save_lesson", "&Save…", "Ctrl+Alt+S", files.save_lesson, when=has_scene(0))
    add("close_lesson", "&Close the lesson", "", files.close_lesson, when=is_open, button="Close")
    menu.addSeparator()
    for name, text, keys, by, sign in (
        ("next_scene", "Ne&xt scene", "PgDown", 1, "Next"),
        ("previous_scene", "&Previous scene", "PgUp", -1, "Back"),
    ):
        add(
            name, text, keys, partial(presenting.turn, session, by), when=has_scene(by), button=sign
        )
    menu.addSeparator()
    add(
        "edit_lesson",
        "&Edit the lesson",
        "",
        lambda: presenting.set_editing(session, not is_editing()),
        is_on=is_editing,
        when=is_open,
        button="Edit",
    )
    add("add_scene", "&Add the window as a scene", "Ctrl+M", window.add_scene, button="Add scene")
    for name, text, step, offset, sign in (
        ("record_again", "&Record this scene again", presenting.record_again, 0, "Record again"),
        ("scene_earlier", "Move it &up", partial(presenting.move_scene, by=-1), -1, "Up"),
        ("scene_later", "Move it &down", partial(presenting.move_scene, by=1), 1, "Down"),
        ("remove_scene", "Re&move it", presenting.remove_scene, 0, "Remove"),
    ):
        add(name, text, "", partial(step, session), when=has_scene(offset), button=sign)
    add(
        "undo_scene",
        "Undo the &last of these",
        "",
        lambda: session.scene_history.undo(),
        when=lambda: session.scene_history.past,
        button="Undo",
    )
