"""The My digits menu: teaching, and the collection on show."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QMenu

from digitpad.base.labels import DIGIT_NAMES
from digitpad.data.store import MY_DIGITS
from digitpad.gui.actions import Actions
from digitpad.gui.kit.layout import plain_caption
from digitpad.gui.kit.messages import complaints
from digitpad.state import collecting, teaching
from digitpad.state.canvas_ink import Ink
from digitpad.state.history import Assign


def fill_collection_menu(actions: Actions, window: Any, menu: QMenu) -> None:
    _teaching(actions, menu)
    menu.addSeparator()
    _examples(actions, window, menu)
    menu.addSeparator()
    _classes_and_collections(actions, window, menu)
    menu.addSeparator()
    view = partial(window.go_to, "My digits")
    title = "&Import drawings, or a photo of a sheet…"
    actions.add(menu, "import", title, "", lambda: view().importer.ask(), button="Import…")
    actions.add(menu, "export", "&Export…", "", lambda: view().export_drawings())


def _teaching(actions: Actions, menu: QMenu) -> None:
    session = actions.session

    def can_teach() -> bool:
        has_digits = session.model is not None and session.model.record.has_digits
        is_drawn = not session.sketch.ink.blank
        return has_digits and is_drawn and session.state.view in ("Draw", "Atlas")

    def teach(digit: str) -> None:
        teaching.teach(session, digit)
        kept = f"Kept as {digit}, in My digits. Undo takes it back."
        actions.workspace.said.emit(teaching.objection(session) or kept)

    digits = menu.addMenu("&That was a")
    actions.register(digits.menuAction(), "teach", can_teach, "That was a…")
    for digit in DIGIT_NAMES:
        do = partial(teach, digit)
        actions.add(digits, f"teach {digit}", f"&{digit}", f"T, {digit}", do, when=can_teach)
    title = "&Use my digits to correct the answers"
    actions.switch(menu, "lessons", title, "U", "uses_lessons", button="My digits")


def _examples(actions: Actions, window: Any, menu: QMenu) -> None:
    session, add = actions.session, partial(actions.add, menu)

    def has_class() -> bool:
        return session.state.view == "My digits" and collecting.class_in_hand(session) is not None

    def skip() -> None:
        following = {"practised": teaching.next_class(session), "practice": Ink()}
        session.practice.history.perform(Assign(dict(following)))

    add(
        "keep",
        "&Keep this example",
        ["K", "Ctrl+Return"],
        partial(teaching.keep, session),
        when=lambda: has_class() and not session.practice.ink.blank,
        button="Keep",
    )
    title = "Keep each example when the &pen lifts"
    actions.switch(menu, "at_lift", title, "", "keeps_at_lift", button="Auto")
    add("skip", "&Skip to the next class", "S", skip, when=has_class, button="Next class")
    add(
        "delete",
        "&Delete the selected examples",
        ["Del", "Ctrl+Backspace"],  # a Mac's delete key sends Backspace
        lambda: window.current_view.examples.delete(),
        when=lambda: has_class() and window.current_view.examples.selection(),
        button="Delete",
    )


def _classes_and_collections(actions: Actions, window: Any, menu: QMenu) -> None:
    session, add = actions.session, partial(actions.add, menu)

    def is_own() -> bool:
        return session.state.view == "My digits" and collecting.current(session).name != MY_DIGITS

    def has_class() -> bool:
        return is_own() and bool(collecting.classes_of(session))

    def can_merge() -> bool:
        return is_own() and len(collecting.classes_of(session)) > 1

    def rename_class() -> None:
        window.current_view.classes.rename_class()

    def rename_collection() -> None:
        window.current_view.classes.rename_collection()

    def undoable(do: Callable[..., None], done: str, *arguments: str) -> Callable[[], None]:
        def run() -> None:
            with complaints(window):
                do(session, *arguments)
                actions.workspace.said.emit(f"{done} Undo brings it back.")

        return run

    def offer_merges(targets: QMenu) -> None:
        own = collecting.class_in_hand(session)
        for label in collecting.classes_of(session):
            if own is not None and label != own:
                merge = undoable(collecting.rename_class, f"{own} is now {label}.", own, label)
                targets.addAction(plain_caption(label), merge)

    def add_collection() -> None:
        window.go_to("My digits")
        collecting.add_collection(session)

    add_class = partial(collecting.add_class, session)
    add("add_class", "&Add a class", "C", add_class, when=is_own, button="Add")
    add("rename_class", "&Rename the class", "", rename_class, when=has_class, button="Rename")
    merges = actions.filled_when_shown(menu, "&Merge the class into", offer_merges)
    actions.register(merges.menuAction(), "merge_class", can_merge, "Merge")
    delete = undoable(collecting.delete_class, "The class is deleted.")
    add("delete_class", "Delete the c&lass", "", delete, when=has_class, button="Delete")
    menu.addSeparator()
    add("add_collection", "&New collection of symbols", "", add_collection, button="New symbols")
    add("rename_collection", "Rename the &collection", "", rename_collection, when=is_own)
    delete = undoable(collecting.delete_collection, "The collection is deleted.")
    add("delete_collection", "Delete the c&ollection", "", delete, when=is_own)
