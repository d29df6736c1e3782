"""Making an action once, for its menu, its shortcut and any button that shows it."""

from collections.abc import Callable
from typing import Any

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from digitpad.gui.kit.messages import complaints
from digitpad.gui.workspace import Workspace

Question = Callable[[], object]


class Actions:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.session = workspace, workspace.session
        self._ticks: dict[QAction, Question] = {}
        self._conditions: dict[QAction, Question] = {}

    def refresh(self) -> None:
        for action, is_on in self._ticks.items():
            action.setChecked(bool(is_on()))
        for action, applies in self._conditions.items():
            action.setEnabled(bool(applies()))

    def add(
        self,
        menu: QMenu,
        name: str,
        text: str,
        keys: Any,
        do: Callable[[], object],
        *,
        is_on: Question | None = None,
        when: Question | None = None,
        button: str = "",
    ) -> None:
        def run() -> None:
            with complaints(self.workspace.window):
                if when is None or when():  # two keys can come before the next refresh
                    do()
            self.session.changed()

        action = menu.addAction(text)
        if isinstance(keys, QKeySequence.StandardKey):
            action.setShortcuts(keys)
        else:
            action.setShortcuts(
                [QKeySequence(key) for key in ([keys] if isinstance(keys, str) else keys) if key]
            )
        action.triggered.connect(run)
        self.register(action, name, when, button)
        if is_on:
            action.setCheckable(True)
            self._ticks[action] = is_on

    def register(self, action: QAction, name: str, when: Question | None, button: str) -> None:
        self.workspace.actions[name], text = action, action.text().replace("&", "")
        hint = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip(text + (f" ({hint})" if hint else ""))
        action.setIconText(button or text)
        if when:
            self._conditions[action] = when

    def switch(
        self, menu: QMenu, name: str, text: str, keys: str, field: str, **options: Any
    ) -> None:
        """An action that turns one of the state's flags on and off."""

        def is_on() -> bool:
            return getattr(self.session.state, field)

        self.add(
            menu,
            name,
            text,
            keys,
            lambda: self.session.update(**{field: not is_on()}),
            is_on=is_on,
            **options,
        )

    def filled_when_shown(self, menu: QMenu, title: str, fill: Callable[[QMenu], None]) -> QMenu:
        def refill() -> None:
            listing.clear()
            fill(listing)

        listing = menu.addMenu(title)
        listing.aboutToShow.connect(refill)
        return listing
