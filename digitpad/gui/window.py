"""The main window: tabs, the cards, the slider, and whichever view is on show."""

from functools import cached_property
from importlib import import_module
from typing import Any

from PySide6.QtCore import QEvent, QMimeData
from PySide6.QtGui import (
    QCloseEvent,
    QCursor,
    QDragEnterEvent,
    QDropEvent,
    QGuiApplication,
    QIcon,
    QResizeEvent,
)
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QTabBar, QWidget

from digitpad.base.assets import asset
from digitpad.base.errors import DigitpadError
from digitpad.data.choice import DataChoice
from digitpad.gui.files import Files
from digitpad.gui.kit.layout import GAP, action_button, column, row
from digitpad.gui.kit.messages import complaints, confirm
from digitpad.gui.looks import Looks
from digitpad.gui.menus import Menus
from digitpad.gui.views.view import View
from digitpad.gui.widgets.card_row import CardRow
from digitpad.gui.widgets.control_bar import ControlBar
from digitpad.gui.widgets.experiment_bar import ExperimentBar
from digitpad.gui.widgets.lesson_bar import LessonBar
from digitpad.gui.widgets.status_line import StatusLine
from digitpad.gui.workspace import Workspace
from digitpad.state import presenting
from digitpad.state.shown import VIEWS, ViewName
from digitpad.state.storage import last_window, save_window

# Each view is imported and built when it is first opened, so that launching waits for one only.
VIEW_CLASSES = {
    "Draw": ("draw_view", "DrawView"),
    "Numbers": ("numbers_view", "NumbersView"),
    "Atlas": ("atlas_view", "AtlasView"),
    "Evaluate": ("evaluate_view", "EvaluateView"),
    "My digits": ("my_digits_view", "MyDigitsView"),
}


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.workspace = workspace = Workspace(self, last_window())
        self.session, self.files = workspace.session, Files(workspace)
        self.looks = Looks(self, workspace)
        self.menus = Menus(self)
        self._views: dict[str, View] = {}
        self._agreed_to_quit = False
        self._card_lanes: set[str] = set()

        self.tabs = QTabBar(expanding=False, usesScrollButtons=False)
        self.tabs.setObjectName("views")
        self.tabs.setAccessibleName("Views")
        for title in VIEWS:
            self.tabs.addTab(title)
        self.tabs.currentChanged.connect(self._follow_tabs)
        self._back = action_button(workspace.actions["back"])
        self.control_bar, self.card_row = ControlBar(workspace), CardRow(workspace)
        self._stack, self._above, self._below = QStackedWidget(), column(), column()
        top = row(self.tabs, self._back, (self.control_bar, 1))
        self.setCentralWidget(central := QWidget())
        central.setLayout(
            box := column(top, self.card_row, self._above, (self._stack, 1), self._below, gap=6)
        )
        box.setContentsMargins(GAP, 2, GAP, 0)
        self.setStatusBar(status := StatusLine(workspace))
        self.status = status
        self.setWindowIcon(QIcon(str(asset("icon.svg"))))
        self.setMinimumSize(640, 400)  # whatever the text size, which itself follows the window's
        self.setAcceptDrops(True)

        workspace.changed.connect(self.refresh)
        workspace.tasks.changed.connect(self._show_training)
        workspace.data_opened.connect(self.ask_to_train)
        self.refresh()
        self.current_view.setFocus()
        workspace.reload_taught()

    @property
    def current_view(self) -> Any:
        title = self.session.state.view
        if title not in self._views:
            module, name = VIEW_CLASSES[title]
            view = getattr(import_module(f"digitpad.gui.views.{module}"), name)(self.workspace)
            self._views[title] = view
            self._stack.addWidget(view)
        return self._views[title]

    @cached_property
    def experiment_bar(self) -> ExperimentBar:
        self._above.addWidget(bar := ExperimentBar(self.workspace))
        return bar

    @cached_property
    def lesson_bar(self) -> LessonBar:
        self._below.addWidget(bar := LessonBar(self.workspace))
        return bar

    def go_to(self, title: ViewName) -> Any:
        """Show a view, and return it."""
        if title != self.session.state.view:
            self.session.update(view=title, enlarged="")
            self.refresh()
        return self.current_view

    def refresh(self) -> None:
        state, view = self.session.state, self.current_view
        self.setWindowTitle(f"{state.lesson.name} – digitpad" if state.lesson else "digitpad")
        self.tabs.setCurrentIndex(VIEWS.index(state.view))
        is_enlarged = state.enlarged in view.page.panels
        self.tabs.setVisible(not is_enlarged)
        self._back.setVisible(is_enlarged)
        if self._stack.currentWidget() is not view:
            self._stack.setCurrentWidget(view)
            if not self.tabs.hasFocus():  # or Qt would put a focus ring on the view's first button
                view.setFocus()
        self.menus.refresh()
        self.control_bar.refresh()
        self.card_row.setVisible(not is_enlarged)
        self.card_row.refresh(view.shows_answers)
        if state.experimenting or self._above.count():
            self.experiment_bar.setVisible(state.experimenting and not is_enlarged)
            self.experiment_bar.refresh()
        if state.lesson:
            self.lesson_bar.refresh(state.lesson)
        if self._below.count():
            self.lesson_bar.setVisible(state.lesson is not None)
        self.status.refresh()
        view.show_state()

    def _follow_tabs(self, place: int) -> None:
        self.go_to(VIEWS[place])

    def _show_training(self) -> None:
        """A card says whether its model is on its way."""
        lanes = {
            lane
            for lane in self.workspace.tasks.jobs
            if lane.split()[0] in ("card", "train", "keep")
        }
        if lanes != self._card_lanes:
            self._card_lanes = lanes
            self.session.changed()

    def enlarge_pointed(self) -> None:
        panels = self.current_view.page.panels
        under = [
            n
            for n, p in panels.items()
            if p.isVisible() and p.rect().contains(p.mapFromGlobal(QCursor.pos()))
        ]
        is_enlarged = self.session.state.enlarged in panels
        self.session.update(enlarged="" if is_enlarged else (under or list(panels))[0])

    def step_back(self) -> None:
        if self.session.state.enlarged:
            self.session.update(enlarged="")
        elif self.isFullScreen():
            self.looks.toggle_full_screen()

    def add_scene(self) -> None:
        presenting.add_scene(self.session)
        self.refresh()
        self.lesson_bar.start_typing()

    def load_example(self) -> None:
        if not self.current_view.shows_answers:
            self.go_to("Draw")
        self.session.load_example()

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
        with complaints(self):
            self.accept(event.mimeData())

    def accept(self, mime: QMimeData | None) -> None:
        """Whatever was dropped or pasted goes first to the view on show."""
        if not (mime and self.current_view.takes(mime)):
            self.files.accept(mime)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.looks.after_resizing.start()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.workspace.reload_taught()  # another window may have taught some

    def closeEvent(self, event: QCloseEvent) -> None:
        if (question := self._save_and_look_for_losses()) and not self._agreed_to_quit:
            event.ignore()
            confirm(self, question, self.quit_anyway)
            return
        self.workspace.tasks.close()
        self.looks.remember()

    def _save_and_look_for_losses(self) -> str:
        """A question, if quitting now would lose something even so."""
        try:
            save_window(self.session.state)
        except DigitpadError as error:
            return f"The window could not be saved as it is now: {error}\n\nQuit anyway?"
        jobs = self.workspace.tasks.jobs.values()
        running = [
            job.label or "Saving"
            for job in jobs
            if job.lane.split()[0] in ("train", "keep", "study")
        ]
        return f"{running[0]} is not finished. Stop it and quit?" if running else ""

    def quit_anyway(self) -> None:
        self._agreed_to_quit = True
        self.close()
