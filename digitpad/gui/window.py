"""The main window: tabs, the method bar, and whichever view is on show."""

from importlib import import_module
from typing import Any

from PySide6.QtCore import QByteArray, QEvent, QSize
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QIcon
from PySide6.QtWidgets import QApplication, QMainWindow, QStackedWidget, QTabBar, QWidget

from digitpad.base.assets import asset
from digitpad.data.choice import DataChoice
from digitpad.gui.files import Files
from digitpad.gui.menus import Menus
from digitpad.gui.preferences import recall, remember
from digitpad.gui.session import SHIPPED
from digitpad.gui.sketch import Sketch
from digitpad.gui.theme import THEMES, apply_theme
from digitpad.gui.views.view import View
from digitpad.gui.widgets.layout import GAP, column, label, yielding
from digitpad.gui.widgets.method_bar import MethodBar
from digitpad.gui.widgets.task_bar import TaskBar
from digitpad.gui.workspace import Workspace
from digitpad.models.registry import METHODS

# Each view is imported and built when it is first opened, so that launching waits for one only.
VIEWS = {
    "Draw": ("draw_view", "DrawView"),
    "Numbers": ("numbers_view", "NumbersView"),
    "Atlas": ("atlas_view", "AtlasView"),
    "Evaluate": ("evaluate_view", "EvaluateView"),
    "My digits": ("my_digits_view", "MyDigitsView"),
}
FLAGS = ("show_pixels", "log_scale")


class MainWindow(QMainWindow):
    titles = tuple(VIEWS)

    def __init__(self) -> None:
        super().__init__()
        self.workspace = Workspace(self)
        self.session = self.workspace.session
        self.files = Files(self.workspace)
        self._views: dict[str, View] = {}
        self._restore()

        self.tabs = QTabBar(expanding=False)
        self.tabs.setObjectName("views")
        self.tabs.setAccessibleName("Views")
        for title in VIEWS:
            self.tabs.addTab(title)
        self.method_bar, self._stack = MethodBar(self.session), QStackedWidget()
        self.setCentralWidget(central := QWidget())
        central.setLayout(box := column(self.tabs, self.method_bar, (self._stack, 1), gap=6))
        box.setContentsMargins(GAP, 0, GAP, 0)
        self.statusBar().setSizeGripEnabled(False)
        self.about_method = yielding(label(role="muted"))
        self.about_method.setIndent(GAP)
        self.statusBar().addWidget(self.about_method, 1)
        self.statusBar().addPermanentWidget(TaskBar(self.workspace.tasks))
        self.menus = Menus(self)
        self.setWindowIcon(QIcon(str(asset("icon.svg"))))
        self.setAcceptDrops(True)

        self.tabs.currentChanged.connect(lambda _: self.go_to(self.current_title))
        self.workspace.changed.connect(self.refresh)
        self.workspace.said.connect(lambda text: self.statusBar().showMessage(text, 8000))
        self.workspace.data_opened.connect(self.ask_to_train)
        self.workspace.draw_requested.connect(lambda: self.go_to("Draw"))
        self.workspace.numbers_requested.connect(lambda ink: self.go_to("Numbers").sketch.load(ink))
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_system)
        self.go_to("Draw").setFocus()
        self.refresh()
        self.files.load_shipped_models()
        self.workspace.reload_lessons()

    @property
    def current_title(self) -> str:
        return self.titles[self.tabs.currentIndex()]

    @property
    def current_view(self) -> View:
        return self._views[self.current_title]

    @property
    def sketch(self) -> Sketch:
        return self.current_view.sketch or self.session.sketch

    def go_to(self, title: str) -> Any:
        """Show a view, and return it."""
        if title not in self._views:
            module, name = VIEWS[title]
            view = getattr(import_module(f"digitpad.gui.views.{module}"), name)(self.workspace)
            self._views[title] = view
            self._stack.addWidget(view)
        self.tabs.setCurrentIndex(self.titles.index(title))
        if self._stack.currentWidget() is not self._views[title]:
            self._stack.setCurrentWidget(self._views[title])
            if not self.tabs.hasFocus():  # or Qt would put a focus ring on the view's first button
                self._views[title].setFocus()
        self.session.changed()
        return self._views[title]

    def refresh(self) -> None:
        origin = self.session.origins.get(self.session.method, SHIPPED)
        self.setWindowTitle(
            "digitpad" if origin == SHIPPED else f"digitpad: {self.session.method} from {origin}"
        )
        self.method_bar.refresh(with_answers=self.current_view.sketch is self.session.sketch)
        method = METHODS[self.session.method]
        self.about_method.setText(
            f"{method.title}. {method.control.name} sets the {method.control.meaning}."
        )
        self.menus.refresh()
        self.current_view.refresh()

    def set_theme(self, theme: str) -> None:
        self.theme = theme if theme in THEMES else THEMES[0]
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        apply_theme(app, self.theme)
        self.session.changed()

    def load_test_digit(self) -> None:
        self.session.load_test_digit()
        if self.current_view.sketch is not self.session.sketch:
            self.go_to("Draw")

    def copy_text(self) -> None:
        if text := self.current_view.text():
            QGuiApplication.clipboard().setText(text)
        self.workspace.said.emit(
            "The text is on the clipboard." if text else "There is no text to copy here."
        )

    def ask_to_train(self, data: DataChoice | None = None) -> None:
        from digitpad.gui.dialogs.train_dialog import TrainDialog  # slow to import

        TrainDialog(self.workspace, data)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasImage():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.files.accept(event.mimeData())

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.workspace.reload_lessons()  # another window may have taught some

    def closeEvent(self, event: QCloseEvent) -> None:
        self.workspace.tasks.close()
        session = self.session
        remember("geometry", self.saveGeometry().toHex().toStdString())
        remember("theme", self.theme)
        remember("method", session.method)
        remember("pen", session.pen)
        for flag in FLAGS:
            remember(flag, int(getattr(session, flag)))
        for name, model in session.models.items():
            if session.origins[name] == SHIPPED:
                remember(f"value/{name}", model.value)

    def _restore(self) -> None:
        session = self.session
        self.set_theme(recall("theme", THEMES[0]))
        if (method := recall("method", session.method)) in METHODS:
            session.method = method
        session.set_pen(recall("pen", session.pen))
        session.update(**{flag: bool(recall(flag, 0)) for flag in FLAGS})
        if not self.restoreGeometry(QByteArray.fromHex(recall("geometry", "").encode())):
            room = self.screen().availableSize() - QSize(4, 36)  # less the frame and title bar
            self.resize(room.boundedTo(QSize(1360, 800)))

    def _follow_system(self) -> None:
        self.set_theme(self.theme)
