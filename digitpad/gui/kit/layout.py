"""Short words for building a screen."""

from collections.abc import Callable, Iterable, Mapping
from html import escape
from typing import Any, TypeAlias, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QSizePolicy,
    QSlider,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

# A widget or a layout, perhaps with its share of the spare room; None is a stretching gap.
Item: TypeAlias = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
Box = TypeVar("Box", bound=QBoxLayout)
W = TypeVar("W", bound=QWidget)

GAP = 8


def _filled(box: Box, items: Iterable[Item], gap: int) -> Box:
    box.setContentsMargins(0, 0, 0, 0)
    box.setSpacing(gap)
    for item in items:
        part, share = item if isinstance(item, tuple) else (item, 0)
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QLayout):
            box.addLayout(part, share)
        else:
            box.addWidget(part, share)
    return box


def row(*items: Item, gap: int = GAP) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, gap)


def column(*items: Item, gap: int = GAP) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, gap)


class Panel(QFrame):
    """A column on a card. One with a name can be enlarged to the whole window."""

    def __init__(self, name: str, *items: Item) -> None:
        super().__init__()
        self.name = name
        self.setObjectName("panel")
        self.setLayout(box := column(*items, gap=6))
        box.setContentsMargins(10, GAP, 10, GAP)
        if name:  # its share of the view decides its size, and not what is in it
            self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)


def named(widget: W, name: str) -> W:
    """For screen readers, and for whoever hovers."""
    widget.setAccessibleName(name)
    widget.setToolTip(plain_tip(name))
    return widget


def plain_tip(text: str) -> str:
    """Qt would take a class called <b> for markup."""
    return f"<p>{escape(text)}</p>" if text else ""


def plain_caption(text: str) -> str:
    """Buttons and menus would take & for a mnemonic."""
    return text.replace("&", "&&")


class ElidedLabel(QLabel):
    """One line that never widens the window, and ends in … if it must."""

    def __init__(self, role: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setObjectName(role)
        yielding(self)

    def show_text(self, text: str) -> None:
        if text != self.text():
            self.setText(text)
            self.setToolTip(plain_tip(text))

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), text)


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """Plain text. `role` is a style, such as "heading" or "muted"; see style.qss."""
    widget = QLabel(text, wordWrap=wrap, textFormat=Qt.TextFormat.PlainText)
    widget.setObjectName(role)
    return widget


def yielding(widget: W) -> W:
    """Never widen the window, whatever the text becomes."""
    widget.setSizePolicy(QSizePolicy.Policy.Ignored, widget.sizePolicy().verticalPolicy())
    return widget


def scaled(font: QFont, factor: float, bold: bool = False) -> QFont:
    larger = QFont(font)
    larger.setPointSizeF(font.pointSizeF() * factor)
    larger.setBold(bold)
    return larger


def tool_button() -> QToolButton:
    button = QToolButton()
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves no focus ring behind
    return button


def action_button(action: QAction) -> QToolButton:
    button = tool_button()
    button.setDefaultAction(action)
    return button


def slider(name: str, low: int, high: int, moved: Callable[[int], object]) -> QSlider:
    widget = named(QSlider(Qt.Orientation.Horizontal), name)
    widget.setRange(low, high)
    widget.setPageStep(1)
    widget.valueChanged.connect(moved)
    return widget


def show_on(widget: QSlider, value: int, high: int | None = None) -> None:
    """Move a slider without its taking that for the user's doing."""
    widget.blockSignals(True)
    widget.setMaximum(widget.maximum() if high is None else high)
    widget.setValue(value)
    widget.blockSignals(False)


def button(text: str, clicked: Callable[[], object], tip: str = "") -> QToolButton:
    widget = tool_button()
    widget.setText(text)
    widget.clicked.connect(lambda: clicked())
    return named(widget, tip) if tip else widget


def choice(name: str, options: Iterable[str]) -> QComboBox:
    widget = named(QComboBox(), name)
    widget.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
    widget.addItems(list(options))
    return widget


def offer(box: QComboBox, options: Mapping[Any, str], chosen: object) -> None:
    """Fill a list with values and their names, and leave it alone if it has them."""
    if list(options.items()) != [(box.itemData(i), box.itemText(i)) for i in range(box.count())]:
        box.clear()
        for value, text in options.items():
            box.addItem(text, value)
    box.setCurrentIndex(list(options).index(chosen) if chosen in options else -1)
