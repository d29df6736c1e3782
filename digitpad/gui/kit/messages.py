"""Message boxes. They never block, and they never take a file's name for markup."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from digitpad.base.errors import DigitpadError

Button = QMessageBox.StandardButton


def _box(parent: QWidget, icon: QMessageBox.Icon, text: str, buttons: Button) -> QMessageBox:
    box = QMessageBox(icon, "digitpad", text, buttons, parent.window())
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()
    return box


def warn(parent: QWidget, text: str) -> None:
    """Once: a fault that repeats on every pen move must not bury the window."""
    shown = parent.window().findChildren(QMessageBox)
    if not any(box.isVisible() and box.text() == text for box in shown):
        _box(parent, QMessageBox.Icon.Warning, text, Button.Ok)


def inform(parent: QWidget, text: str) -> None:
    _box(parent, QMessageBox.Icon.Information, text, Button.Ok)


def confirm(parent: QWidget, question: str, then: Callable[[], object]) -> None:
    box = _box(parent, QMessageBox.Icon.Question, question, Button.Yes | Button.Cancel)
    box.setDefaultButton(Button.Cancel)
    box.button(Button.Yes).clicked.connect(lambda: then())


@contextmanager
def complaints(parent: QWidget) -> Iterator[None]:
    """Show bad input as a message."""
    try:
        yield
    except DigitpadError as error:
        warn(parent, str(error))
