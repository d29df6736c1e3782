"""The actions of the Numbers view."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QMenu

from digitpad.gui.actions import Actions

ZOOM_STEP = 1.5


def fill_numbers_menu(actions: Actions, menu: QMenu, view: Callable[[], Any]) -> None:
    """`view` gives the view that is on show."""
    session = actions.session

    def has_page() -> bool:
        return session.state.view == "Numbers" and not session.state.page.blank

    def has_doubts() -> bool:
        return has_page() and bool(view().transcript and view().transcript.doubtful)

    def by_digit() -> bool:
        return session.state.page_setup.by_digit

    def toggle() -> None:
        view().canvas.change(by_digit=not by_digit())

    add = partial(actions.add, menu, when=has_page)
    add("zoom_in", "Zoom &in", "I", lambda: view().canvas.zoom_by(ZOOM_STEP), button=" + ")
    add("zoom_out", "Zoom &out", "O", lambda: view().canvas.zoom_by(1 / ZOOM_STEP), button=" − ")
    add("rotate", "&Turn the page clockwise", "Shift+R", lambda: view().rotate(), button="Turn")
    title = "Read only a &region: drag over it, or click for the whole page"
    actions.switch(
        menu, "region", title, "Shift+S", "choosing_region", when=has_page, button="Region"
    )
    menu.addSeparator()
    add(
        "next_doubtful",
        "&Next doubtful number",
        "F8",
        lambda: view().step(1),
        when=has_doubts,
        button="Next in doubt",
    )
    add(
        "previous_doubtful",
        "&Previous doubtful number",
        "Shift+F8",
        lambda: view().step(-1),
        when=has_doubts,
    )
    menu.addSeparator()
    add("by_digit", "A cell for each &digit", "", toggle, is_on=by_digit, button="A digit a cell")
    add(
        "save_cells",
        "&Save the numbers for a spreadsheet…",
        "",
        lambda: view().save_cells(),
        button="Save…",
    )
