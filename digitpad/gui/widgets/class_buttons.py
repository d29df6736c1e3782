"""Picking a class: a button for each of a few, and a list for many."""

from collections.abc import Container, Sequence
from functools import partial

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QComboBox, QSizePolicy, QToolButton, QWidget

from digitpad.explain.charts import class_colours
from digitpad.gui.kit.layout import named, plain_caption, row, yielding
from digitpad.gui.kit.theme import colours

MOST_LETTERS = 36  # on all the buttons together, counting two for each one's frame


class ClassButton(QToolButton):
    def __init__(self, name: str, colour: int) -> None:
        super().__init__()
        self.colour = colour
        self.setText(plain_caption(name))
        self.setObjectName("class")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        chip = QRectF(0.25 * self.width(), self.height() - 4, 0.5 * self.width(), 2)
        with QPainter(self) as painter:
            painter.fillRect(chip, QColor(colours().of_series(self.colour)))


class ClassButtons(QWidget):
    picked = Signal(str)

    def __init__(self, purpose: str, checkable: bool = True) -> None:
        """`purpose` says what a button does, with {} for its class."""
        super().__init__()
        self.buttons: dict[str, ClassButton] = {}
        self._purpose, self._checkable = purpose, checkable
        self._names: Sequence[str] = ()
        self.list = named(yielding(QComboBox()), purpose.format("…"))
        self.list.textActivated.connect(self.picked)
        self._row = row((self.list, 1), gap=2)
        self.setLayout(self._row)

    def display(self, names: Sequence[str], checked: Container[str] = ()) -> None:
        if names != self._names:
            self._offer(names)
        for name, button in self.buttons.items():
            button.setChecked(name in checked)
        if not self.buttons:
            self.list.setCurrentIndex(next((i for i, n in enumerate(names) if n in checked), -1))

    def _offer(self, names: Sequence[str]) -> None:
        for button in self.buttons.values():
            button.hide()
            button.deleteLater()
        self._names, self.buttons = names, {}
        are_few = sum(len(name) + 2 for name in names) <= MOST_LETTERS
        self.list.clear()
        self.list.addItems([] if are_few else names)
        self.list.setVisible(not are_few)
        for name, colour in zip(names, class_colours(names), strict=True) if are_few else ():
            button = self.buttons[name] = named(
                ClassButton(name, colour), self._purpose.format(name)
            )
            button.setCheckable(self._checkable)
            button.clicked.connect(partial(self._pick, name))
            self._row.addWidget(button, len(name) + 2)

    def _pick(self, name: str, *_: object) -> None:
        self.picked.emit(name)
