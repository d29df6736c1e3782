"""Train a model. The form is made from the method's settings."""

from contextlib import suppress
from typing import Any

from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QLabel,
    QLineEdit,
    QStackedWidget,
    QWidget,
)

from digitpad.base.errors import DigitpadError
from digitpad.data.choice import DataChoice
from digitpad.gui.dialogs.data_picker import DataDialog, DataPicker
from digitpad.gui.dialogs.selection import Selection
from digitpad.gui.kit.layout import Panel, choice, label, named, offer, row
from digitpad.gui.kit.messages import complaints
from digitpad.gui.kit.preferences import recall, remember
from digitpad.gui.workspace import Workspace
from digitpad.lab.training import Recipe
from digitpad.models.library import LONGEST_NAME
from digitpad.models.model import Model
from digitpad.models.registry import DEFAULT_METHOD, METHODS
from digitpad.models.settings import Setting, settings_of
from digitpad.state.opened import USUAL_TRAINING
from digitpad.state.storage import decode, encode


class SettingsForm(QWidget):
    def __init__(self, method: type[Model], chosen: dict[str, Any]) -> None:
        super().__init__()
        self.fields = {
            one.name: (one, _field(one, chosen.get(one.name, one.default)))
            for one in settings_of(method)
        }
        form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        for name, (setting, field) in self.fields.items():
            form.addRow(name.replace("_", " "), named(field, setting.help or name))

    def values(self) -> dict[str, Any]:
        return {name: _value(setting, field) for name, (setting, field) in self.fields.items()}


def _field(setting: Setting, value: Any) -> QWidget:
    if setting.kind is bool:
        box = QCheckBox()
        box.setChecked(bool(value))
        return box
    if setting.choices:
        (options := choice(setting.name, setting.choices)).setCurrentText(str(value))
        return options
    usual = "chosen for you" if setting.default is None else str(setting.default)
    return QLineEdit("" if value is None else str(value), placeholderText=usual)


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
        last = _last_recipe()
        self.picker = DataPicker(workspace, "Data to train on", data or last.data)
        self.watch(self.picker)
        self.selection = Selection(data or last.data, None if data else last.per_class)
        self.name = named(
            QLineEdit(maxLength=LONGEST_NAME, placeholderText="chosen for you"), "Name"
        )
        self.method, stack = choice("Method", ()), QStackedWidget()
        self.forms = {
            name: SettingsForm(kind, last.settings if name == last.method else {})
            for name, kind in METHODS.items()
        }
        for form in self.forms.values():
            stack.addWidget(form)
        self.method.currentIndexChanged.connect(stack.setCurrentIndex)
        offer(
            self.method,
            {name: f"{kind.title} ({name})" for name, kind in METHODS.items()},
            last.method,
        )
        self.selection.insertRow(0, "&Name", self.name)
        self.selection.addRow("&Method", self.method)
        note = label(
            "You can go on drawing while it trains. It gets a card, and a place in your library.",
            "muted",
            True,
        )
        settings = Panel("", label("Settings", "heading"), self.selection, (stack, 1), note)
        captions = [one for one in settings.findChildren(QLabel) if one.buddy()]
        widest = max(one.sizeHint().width() for one in captions)
        for caption in captions:  # so that the fields of the two forms line up
            caption.setMinimumWidth(widest)
        self.show_with(row((self.picker, 3), (settings, 2)))

    def accept(self) -> None:
        if not (data := self.picker.chosen):
            return
        with complaints(self):
            method, per_class = self.method.currentData(), self.selection.per_class.value() or None
            recipe = Recipe(
                method, self.selection.narrowed(data), per_class, self.forms[method].values()
            )
            recipe.untrained()  # a bad setting is refused while it can still be put right
            remember("training", encode(recipe).decode())
            self.workspace.loader.train(recipe, self.name.text().strip() or recipe.suggested_name)
            super().accept()


def _last_recipe() -> Recipe:
    with suppress(DigitpadError):
        if (recipe := decode(recall("training", "").encode(), Recipe)).method in METHODS:
            return recipe
    return Recipe(DEFAULT_METHOD, USUAL_TRAINING)
