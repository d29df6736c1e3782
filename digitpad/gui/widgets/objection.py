"""Stands beside Undo, and speaks up when the last lesson contradicted a sure answer."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from digitpad.gui.kit.layout import yielding
from digitpad.state import teaching
from digitpad.state.session import Session


class Objection(QLabel):
    def __init__(self, session: Session) -> None:
        super().__init__(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        self.session = session
        self.setObjectName("warning")
        yielding(self).hide()

    def refresh(self) -> None:
        # Its going would move the canvas under the pen.
        if not self.session.pen_is_down:
            self.setText(teaching.objection(self.session))
            self.setVisible(bool(self.text()))
