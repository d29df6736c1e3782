"""A row of ten buttons, one for each digit."""

from collections.abc import Container

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from digitpad.base.arrays import DIGITS
from digitpad.gui.widgets.layout import named, row, tool_button


class DigitButtons(QWidget):
    picked = Signal(int)

    def __init__(self, purpose: str, checkable: bool = True) -> None:
        """`purpose` says what a button does, with {} for its digit."""
        super().__init__()
        self.buttons = [named(tool_button(), purpose.format(digit)) for digit in range(DIGITS)]
        for digit, button in enumerate(self.buttons):
            button.setText(str(digit))
            button.setObjectName("digit")
            button.setCheckable(checkable)
            button.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
            button.clicked.connect(lambda _=False, digit=digit: self.picked.emit(digit))
        self.setLayout(row(*self.buttons, gap=2))

    def display(self, checked: Container[int], enabled: Container[int]) -> None:
        for digit, button in enumerate(self.buttons):
            button.setChecked(digit in checked)
            button.setEnabled(digit in enabled)
