"""The Help menu's dialogs."""

import re
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QMainWindow, QMenu, QTextBrowser

from digitpad.gui.kit.layout import column, named
from digitpad.gui.kit.messages import inform

ABOUT = (
    "digitpad reads handwritten digits with classical linear algebra, and shows every step.\n\n"
    "The code is under the MIT licence. The models learned from MNIST (Yann LeCun and Corinna "
    "Cortes, CC BY-SA 3.0), from UCI Multiple Features (Robert Duin, CC BY 4.0) and from "
    "generated digits."
)


def show_about(window: QMainWindow) -> None:
    from importlib.metadata import version

    inform(window, f"{ABOUT}\n\nVersion {version('digitpad')}")


def show_keys(window: QMainWindow) -> None:
    """Read from the menus, so it is never out of date."""
    rows = []
    for menu in window.menuBar().findChildren(QMenu):
        keyed = [action for action in menu.actions() if not action.shortcut().isEmpty()]
        rows += (
            [f"<tr><th colspan=2 align=left><br>{_plain(menu.title())}</th></tr>"] if keyed else []
        )
        for action in keyed:
            keys = escape(action.shortcut().toString(QKeySequence.SequenceFormat.NativeText))
            rows.append(
                f"<tr><td>{keys}&nbsp;&nbsp;&nbsp;</td><td>{_plain(action.text())}</td></tr>"
            )
    dialog, text = QDialog(window), named(QTextBrowser(), "Keyboard shortcuts")
    text.setHtml(f"<table>{''.join(rows)}</table>")
    dialog.setWindowTitle("Keyboard shortcuts")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setLayout(column(text))
    dialog.resize(32 * (line := window.fontMetrics().height()), 34 * line)
    dialog.open()


def _plain(caption: str) -> str:
    return escape(re.sub("&(.)", r"\1", caption))
