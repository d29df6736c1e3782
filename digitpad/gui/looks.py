"""The window's size, theme and text size. They are the viewer's own, so no scene changes them."""

from PySide6.QtCore import QByteArray, QObject, QSize, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QMainWindow

from digitpad.gui.kit.preferences import recall, remember
from digitpad.gui.kit.theme import TEXT_SIZES, THEMES, apply_theme, text_scale
from digitpad.gui.workspace import Workspace, delayed

SETTLING = 150  # ms; restyling is too slow to follow a window's edge


class Looks(QObject):
    def __init__(self, window: QMainWindow, workspace: Workspace) -> None:
        super().__init__(window)
        self.window, self.session = window, workspace.session
        self.theme, self.text_size = recall("theme", THEMES[0]), recall("text", 0)
        self.after_resizing = delayed(window, SETTLING, self.apply)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_the_system)
        if not window.restoreGeometry(QByteArray.fromHex(recall("geometry", "").encode())):
            room = window.screen().availableSize() - QSize(4, 36)  # less the frame and title bar
            window.resize(room.boundedTo(QSize(1360, 800)))
        self.apply()

    def _follow_the_system(self) -> None:
        self.apply()

    def set_theme(self, theme: str) -> None:
        self.theme = theme
        self.apply()

    def change_text_size(self, by: int) -> None:
        self.text_size += by
        self.apply()

    def toggle_full_screen(self) -> None:
        self.window.setWindowState(self.window.windowState() ^ Qt.WindowState.WindowFullScreen)

    def apply(self) -> None:
        self.theme = self.theme if self.theme in THEMES else THEMES[0]
        self.text_size = min(max(self.text_size, TEXT_SIZES[0]), TEXT_SIZES[-1])
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        apply_theme(app, self.theme, text_scale(self.window.size(), self.text_size))
        self.session.changed()

    def remember(self) -> None:
        remember("geometry", self.window.saveGeometry().toHex().toStdString())
        remember("theme", self.theme)
        remember("text", self.text_size)
