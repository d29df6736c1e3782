"""The row that says whose singular values and images are on show."""

from PySide6.QtWidgets import QWidget

from digitpad.gui.kit.layout import action_button, row
from digitpad.gui.widgets.class_buttons import ClassButtons
from digitpad.gui.workspace import Workspace


class ClassPicker(QWidget):
    def __init__(self, workspace: Workspace, with_shared: bool = True) -> None:
        super().__init__()
        self.session, self._with_shared = workspace.session, with_shared
        self.classes = ClassButtons("Show the singular values and images of {}")
        self.classes.picked.connect(lambda name: self.session.update(pinned=name, shared=False))
        follow, self.shared = (action_button(workspace.actions[n]) for n in ("follow", "shared"))
        self.setLayout(row((self.classes, 1), self.shared, follow, gap=4))

    def refresh(self) -> None:
        opened = self.session.opened
        offers_shared = bool(self._with_shared and opened and opened.has_shared_components)
        self.shared.setVisible(offers_shared)
        names = opened.model.record.names if opened else []
        shows_class = opened and not (offers_shared and self.session.state.shared)
        self.classes.display(names, [names[self.session.shown_class]] if shows_class else [])
