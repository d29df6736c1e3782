"""The fields that say which images of a set to use, for the Train and the study dialogs."""

from dataclasses import replace

from PySide6.QtWidgets import QFormLayout, QLineEdit, QSpinBox

from digitpad.base.labels import parse_classes
from digitpad.data.choice import DataChoice
from digitpad.gui.kit.layout import GAP, named


class Selection(QFormLayout):
    def __init__(self, data: DataChoice, per_class: int | None) -> None:
        super().__init__()
        self.setSpacing(GAP)
        self.classes = QLineEdit(", ".join(data.classes), placeholderText="all, or 3, 8")
        self.per_class = QSpinBox(maximum=10_000_000, singleStep=100)
        self.per_class.setSpecialValueText("all")
        self.per_class.setValue(per_class or 0)
        self.test_share = QSpinBox(maximum=90, singleStep=10, suffix="%")
        self.test_share.setSpecialValueText("none")
        self.test_share.setValue(round(100 * (data.test_share or 0)))
        self.addRow("C&lasses", named(self.classes, "Only these classes"))
        self.addRow("&Images per class", named(self.per_class, "Train on only the first so many"))
        held_back = named(self.test_share, "The last part of each class, to test on")
        self.addRow("&Hold back to test", held_back)

    def narrowed(self, data: DataChoice) -> DataChoice:
        share = self.test_share.value() / 100 or None
        return replace(data, classes=parse_classes(self.classes.text()), test_share=share)
