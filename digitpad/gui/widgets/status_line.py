"""The status bar: what k is, or the latest message; running work; and the offer of the tour."""

from PySide6.QtWidgets import QStatusBar, QWidget

from digitpad.gui.kit.layout import GAP, ElidedLabel, action_button, button, label, row
from digitpad.gui.kit.preferences import recall, remember
from digitpad.gui.widgets.task_bar import TaskBar
from digitpad.gui.workspace import Workspace, delayed

MESSAGE_TIME = 8000  # ms


class StatusLine(QStatusBar):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(sizeGripEnabled=False)
        self.session, self.line, self._message = workspace.session, ElidedLabel("muted"), ""
        self.setContentsMargins(GAP, 0, GAP, 0)
        self._forget = delayed(self, MESSAGE_TIME, lambda: self.say(""))
        workspace.said.connect(self.say)
        self.offer = QWidget()
        tour = action_button(workspace.actions["tour"])
        self.offer.setLayout(row(label("New here?"), tour, button("Not now", self.offer.hide)))
        self.addPermanentWidget(self.line, 1)
        self.addPermanentWidget(TaskBar(workspace.tasks))
        self.addPermanentWidget(self.offer)
        self.offer.setVisible(not recall("welcomed", 0))
        remember("welcomed", 1)

    def say(self, message: str) -> None:
        self._message = message
        if message:
            self._forget.start()
        self.refresh()

    def refresh(self) -> None:
        if self.session.state.lesson:
            self.offer.hide()
        about = ""
        if model := self.session.model:
            control = model.control
            about = f"{model.title} ({model.method})."
            about += f" {control.name} is the {control.meaning}." * bool(control.name)
        self.line.show_text(self._message or about)
