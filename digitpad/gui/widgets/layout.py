"""Short words for building a screen."""

from collections.abc import Callable, Iterable
from typing import TypeAlias, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QFont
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


def panel(*items: Item) -> QFrame:
    """A column on a card."""
    frame = QFrame()
    frame.setObjectName("panel")
    frame.setLayout(box := column(*items, gap=6))
    box.setContentsMargins(10, GAP, 10, GAP)
    return frame


def named(widget: W, name: str) -> W:
    """For screen readers, and for whoever hovers."""
    widget.setAccessibleName(name)
    widget.setToolTip(name)
    return widget


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """Plain text. `role` is "heading", "muted" or "warning"; see style.qss."""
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
    widget.valueChanged.connect(moved)
    return widget


def show_on(widget: QSlider, value: int, high: int | None = None) -> None:
    """Move a slider without its taking that for the user's doing."""
    widget.blockSignals(True)
    widget.setMaximum(widget.maximum() if high is None else high)
    widget.setValue(value)
    widget.blockSignals(False)


def choice(name: str, options: Iterable[str]) -> QComboBox:
    widget = named(QComboBox(), name)
    widget.addItems(list(options))
    return widget
