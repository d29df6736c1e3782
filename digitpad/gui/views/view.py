"""What the window expects of a tab."""

from collections.abc import Mapping

from PySide6.QtWidgets import QHBoxLayout, QTabBar, QTabWidget, QWidget

from digitpad.gui.sketch import Sketch
from digitpad.gui.widgets.layout import action_button, row
from digitpad.gui.workspace import Workspace


class View(QWidget):
    sketch: Sketch | None = None  # what Clear, Undo and Redo act on

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace, self.session = workspace, workspace.session

    def refresh(self) -> None:
        """Show the session as it is now. Only the visible view is asked."""

    def text(self) -> str:
        """What Copy takes."""
        return ""

    def turn_page(self) -> None:
        for tabs in self.findChildren(QTabBar):
            tabs.setCurrentIndex((tabs.currentIndex() + 1) % tabs.count())

    def buttons(self, *actions: str) -> QHBoxLayout:
        return row(*(action_button(self.workspace.actions[name]) for name in actions), gap=3)


class Pages(QTabWidget):
    """Tabs inside a view."""

    def __init__(self, workspace: Workspace, pages: Mapping[str, View]) -> None:
        super().__init__()
        self.tabBar().setObjectName("pages")
        for title, page in pages.items():
            page.setContentsMargins(0, 6, 0, 0)
            self.addTab(page, title)
        self.currentChanged.connect(lambda _: workspace.session.changed())

    @property
    def page(self) -> View:
        page = self.currentWidget()
        assert isinstance(page, View)
        return page
