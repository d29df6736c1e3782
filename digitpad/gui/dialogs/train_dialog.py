"""Train a model. The form is made from the method's settings."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QLineEdit,
    QSpinBox,
    QStackedLayout,
    QWidget,
)

from digitpad.base.errors import DigitpadError
from digitpad.data.choice import DataChoice
from digitpad.gui.dialogs.data_picker import DataDialog, DataPicker
from digitpad.gui.dialogs.messages import complaints
from digitpad.gui.widgets.layout import choice, label, named, panel, row
from digitpad.gui.workspace import Workspace
from digitpad.lab.experiments import train_on
from digitpad.models.model import Model
from digitpad.models.registry import METHODS, make_model
from digitpad.models.settings import Setting, settings_of


def per_class_box(value: int = 0) -> QSpinBox:
    box = QSpinBox(maximum=10_000_000, singleStep=100, value=value)
    box.setSpecialValueText("all")
    return named(box, "Train on only the first so many images of each digit")


class SettingsForm(QWidget):
    def __init__(self, method: type[Model]) -> None:
        super().__init__()
        self.fields = {setting.name: (setting, _field(setting)) for setting in settings_of(method)}
        form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        form.addRow(label(method.title, "muted", wrap=True))
        for name, (setting, field) in self.fields.items():
            form.addRow(name.replace("_", " "), named(field, setting.help or name))

    def values(self) -> dict[str, Any]:
        return {name: _value(setting, field) for name, (setting, field) in self.fields.items()}


def _field(setting: Setting) -> QWidget:
    if setting.kind is bool:
        box = QCheckBox()
        box.setChecked(setting.default)
        return box
    if setting.choices:
        return choice(setting.name, setting.choices)
    text = "" if setting.default is None else str(setting.default)
    return QLineEdit(text, placeholderText=text or "chosen for you")


def _value(setting: Setting, field: Any) -> Any:
    if isinstance(field, QCheckBox):
        return field.isChecked()
    text = field.currentText() if isinstance(field, QComboBox) else field.text().strip()
    try:
        return setting.kind(text) if text else setting.default
    except ValueError as error:
        raise DigitpadError(
            f"{setting.name} must be a number such as {setting.default or 1}, not {text!r}"
        ) from error


class TrainDialog(DataDialog):
    def __init__(self, workspace: Workspace, data: DataChoice | None = None) -> None:
        super().__init__(workspace, "Train a model", "&Train")
        self.picker = DataPicker(workspace, "Data to train on", data or DataChoice("mnist-train"))
        self.watch(self.picker)
        self.method, self.per_class = choice("Method", METHODS), per_class_box()
        self.forms, stack = (
            {name: SettingsForm(kind) for name, kind in METHODS.items()},
            QStackedLayout(),
        )
        for form in self.forms.values():
            stack.addWidget(form)
        self.method.currentIndexChanged.connect(stack.setCurrentIndex)
        self.method.setCurrentText(workspace.session.method)
        common = QFormLayout()
        common.addRow("&Images per digit", self.per_class)
        common.addRow("&Method", self.method)
        note = label("You can go on drawing while it trains.", "muted", True)
        self.show_with(
            row(
                (self.picker, 3), (panel(label("Settings", "heading"), common, (stack, 1), note), 2)
            )
        )

    def accept(self) -> None:
        if not (data := self.picker.chosen):
            return
        with complaints(self):
            method = self.method.currentText()
            settings = self.forms[method].values()
            make_model(method, **settings).check_settings()
            work = partial(train_on, method, data, self.per_class.value() or None, settings)
            done = partial(_adopt, self.workspace, data.name)
            self.workspace.tasks.run(
                f"train {method}", work, done, label=f"Training {method}", isolated=True
            )
            super().accept()


def _adopt(workspace: Workspace, origin: str, model: Model) -> None:
    workspace.session.use(model, origin)
    workspace.session.update(method=model.name)
    workspace.said.emit(
        f"Trained {model.name} on {model.record.count:,} images. Model ▸ Save keeps it."
    )
