"""Which of the open models take part in a comparison."""

from functools import partial

from PySide6.QtWidgets import QMenu, QToolButton

from digitpad.gui.kit.layout import named, plain_caption
from digitpad.state.session import Session


class ModelTicks(QToolButton):
    def __init__(self, session: Session) -> None:
        super().__init__(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        self.session = session
        self.setText("Models…")
        self.setMenu(QMenu(self))
        self.menu().aboutToShow.connect(self._list)
        named(self, "Which of the open models to compare")

    def _list(self) -> None:
        menu, session = self.menu(), self.session
        taking_part = session.models.keys() - set(session.state.left_out)
        menu.clear()
        for name, opened in session.models.items():
            action = menu.addAction(
                plain_caption(opened.title), partial(session.toggle, "left_out", name)
            )
            action.setCheckable(True)
            action.setChecked(name in taking_part)
            action.setEnabled(taking_part != {name})
