"""The menus that choose a class, and those that choose and look after models."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QMenu

from digitpad.base.labels import DIGIT_NAMES
from digitpad.gui.actions import Actions
from digitpad.gui.files import MODELS
from digitpad.gui.workspace import Workspace
from digitpad.models.registry import METHODS
from digitpad.state.cards import CloseCard
from digitpad.state.shown import Card


def fill_class_menu(actions: Actions, menu: QMenu) -> None:
    session, add = actions.session, partial(actions.add, menu)
    add("previous_class", "&Previous class", "B", partial(session.step_class, -1))
    add("next_class", "&Next class", "N", partial(session.step_class, 1))
    add(
        "follow",
        "The class &follows the answer",
        "F",
        session.toggle_following,
        is_on=lambda: session.state.pinned is None,
        button="Follow",
    )
    actions.switch(
        menu,
        "shared",
        "Show the components that &all classes share",
        "A",
        "shared",
        when=lambda: session.opened and session.opened.has_shared_components,
        button="Shared",
    )
    actions.switch(menu, "log", "&Logarithmic singular values", "L", "log_scale", button="Log")
    for title, field, keys in (
        ("Show a &digit", "pinned", "{}"),
        ("Explain against a &rival", "rival", "V, {}"),
    ):
        digits = menu.addMenu(title)
        for digit in DIGIT_NAMES:
            actions.add(
                digits,
                f"{field} {digit}",
                f"&{digit}",
                keys.format(digit),
                partial(session.update, **{field: digit}),
            )


def fill_model_menu(actions: Actions, window: Any, menu: QMenu) -> None:
    session, add, files = actions.session, partial(actions.add, menu), window.files

    def shows_experiment() -> bool:
        return session.state.experimenting and not session.state.enlarged

    for number, (name, method) in enumerate(METHODS.items(), start=1):
        is_on = partial(lambda name: session.card.id == name, name)
        add(
            name,
            f"&{number} {method.title} ({name})",
            f"F{number}",
            partial(session.show_card, Card(name)),
            is_on=is_on,
        )
    add("next_model", "&Next open model", "M", session.choose_next)
    add(
        "close_model",
        "&Close this model",
        "Ctrl+W",
        lambda: session.history.perform(CloseCard(session.card.id)),
        when=lambda: len(session.state.cards) > 1,
    )
    menu.addSeparator()
    add("lower", "&Lower k or c", "-", lambda: session.set_step(session.step - 1))
    add("higher", "&Higher k or c", ["+", "="], lambda: session.set_step(session.step + 1))
    add(
        "experiment",
        "E&xperiment with the training",
        "X",
        lambda: session.update(experimenting=not shows_experiment(), enlarged=""),
        is_on=shows_experiment,
        button="Experiment",
    )
    menu.addSeparator()
    add("train", "&Train…", "Ctrl+T", window.ask_to_train)
    add("library", "&Your models…", "Ctrl+L", partial(_show_library, actions.workspace))
    add("open_model", "&Open a file…", "Ctrl+Shift+O", partial(files.ask_and_open, MODELS))
    add("save_model", "&Save a copy…", "Ctrl+Shift+S", files.save_model)
    add("export_model", "&Export bases and weights…", "Ctrl+E", files.export_model)


def _show_library(workspace: Workspace) -> None:
    from digitpad.gui.dialogs.library_dialog import LibraryDialog  # not needed to launch

    LibraryDialog(workspace)
