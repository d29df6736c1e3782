"""The slider for k, and the accuracy where it stands."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from digitpad.gui.kit.layout import ElidedLabel, action_button, label, named, row, show_on, slider
from digitpad.gui.workspace import Workspace


class ControlBar(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.session = workspace.session
        self.slider = slider("k", 0, 0, self.session.set_step)
        self.setting, self.accuracy = label(role="heading"), ElidedLabel()
        self.setting.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        experiment = action_button(workspace.actions["experiment"])
        self.setLayout(row(self.setting, (self.slider, 4), (self.accuracy, 5), experiment))

    def refresh(self) -> None:
        opened = self.session.opened
        # A fixed width keeps the slider still under the mouse while the number changes.
        self.setting.setFixedWidth(self.setting.fontMetrics().horizontalAdvance("c = 30,000,000 "))
        self.slider.setEnabled(opened is not None and len(opened.stops) > 1)
        if opened is None:
            self.setting.clear()
            self.accuracy.clear()
            return
        model, control, accuracy = opened.model, opened.model.control, opened.accuracy
        self.setting.setText(control.describe(model.value))
        show_on(self.slider, self.session.step, len(opened.stops) - 1)
        named(self.slider, f"{control.name}: {control.meaning}" if control.name else "No setting")
        if accuracy is not None:
            self.accuracy.show_text(f"{accuracy:.2%} right on {model.record.tested_on}")
        elif test := opened.self_test:
            self.accuracy.show_text(
                f"{test.confusions[model.value].accuracy:.0%} right, {test.kind}"
            )
        else:
            self.accuracy.show_text(
                "not tested; see Evaluate" if opened.is_complete else "testing…"
            )
