"""The canvas on which examples are drawn."""

from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QWidget

from digitpad.base.labels import shortened
from digitpad.data.store import MY_DIGITS
from digitpad.gui.kit.layout import ElidedLabel, action_button, column, row
from digitpad.gui.kit.messages import complaints
from digitpad.gui.widgets.canvas import Canvas
from digitpad.gui.widgets.objection import Objection
from digitpad.gui.workspace import Workspace
from digitpad.state import collecting, teaching


class PracticeCanvas(Canvas):
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        has_drawn = self.sketch.pen_is_down and not self._erasing
        super().mouseReleaseEvent(event)
        if has_drawn and self.session.state.keeps_at_lift:
            with complaints(self):
                teaching.keep(self.session)


class Practice(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.session = session = workspace.session
        self.canvas = PracticeCanvas(session, session.practice, "Draw it here,\nthen press Keep")
        self.prompt, self.objection = ElidedLabel("title"), Objection(session)
        skip, undo, clear, auto, keep = (
            action_button(workspace.actions[name])
            for name in ("skip", "undo", "clear", "at_lift", "keep")
        )
        tools = row(undo, clear, None, auto, keep, gap=3)
        top = row((self.prompt, 1), skip)
        self.setLayout(column(top, (self.canvas, 1), self.objection, tools, gap=6))

    def refresh(self) -> None:
        label = collecting.class_in_hand(self.session)
        if collecting.current(self.session).name == MY_DIGITS:
            self.prompt.show_text(f"Write {'an' if label == '8' else 'a'} {label}")
        else:
            self.prompt.show_text(
                "Add a class first" if label is None else f"Draw {shortened(label, 14)}"
            )
        self.canvas.refresh()
        self.objection.refresh()
