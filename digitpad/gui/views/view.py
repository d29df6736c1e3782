"""What the window expects of a tab."""

from collections.abc import Callable, Mapping
from functools import cached_property, partial

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QLayout, QMenu, QStackedWidget, QWidget

from digitpad.gui.charts.chart_menu import fill_chart_menu
from digitpad.gui.charts.chart_view import ChartView
from digitpad.gui.kit.layout import Panel, action_button, column, row
from digitpad.gui.widgets.page_tabs import PageTabs
from digitpad.gui.workspace import Workspace
from digitpad.state.opened import Opened
from digitpad.state.shown import ViewName


class View(QWidget):
    """Shows the session's state, and keeps none of its own."""

    shows_answers = True  # whether the cards answer the square canvas meanwhile

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace, self.session = workspace, workspace.session
        self._enlarged: Panel | None = None

    def refresh(self) -> None:
        """Show the session as it is now. Only the visible view is asked."""

    def text(self) -> str:
        """What Copy takes."""
        return ""

    def takes(self, mime: QMimeData) -> bool:
        """Use what was dropped or pasted, if the view has a use of its own for it."""
        return False

    @property
    def page(self) -> "View":
        """The part that is on show, in a view of several pages."""
        return self

    @cached_property
    def panels(self) -> dict[str, Panel]:
        return {panel.name: panel for panel in self.findChildren(Panel) if panel.name}

    @cached_property
    def charts(self) -> list[ChartView]:
        charts = self.findChildren(ChartView)
        for chart in charts:
            chart.legend_picked.connect(partial(self.session.toggle, "isolated"))
            chart.menu_wanted.connect(partial(self._offer_menu, chart))
        return charts

    def show_state(self) -> None:
        state = self.session.state
        enlarged = self.panels.get(state.enlarged)
        if enlarged is not self._enlarged:
            self._enlarge(enlarged)
        for chart in self.charts:
            chart.isolated = state.isolated
        self.refresh()

    @cached_property
    def _shares(self) -> dict[QBoxLayout, tuple[QBoxLayout, int]]:
        """For each layout inside another: that one, and its share of the room there."""
        return {
            inner: (outer, outer.stretch(outer.indexOf(inner)))
            for inner in self.findChildren(QBoxLayout)
            if isinstance(outer := inner.parent(), QBoxLayout) and outer.parentWidget() is self
        }

    def _enlarge(self, enlarged: Panel | None) -> None:
        self._enlarged = enlarged
        for panel in self.panels.values():
            panel.setVisible(enlarged in (None, panel))
        for inner, (outer, share) in self._shares.items():  # hidden panels would keep their room
            outer.setStretchFactor(inner, 0 if enlarged and inner.isEmpty() else share)

    def turn_page(self) -> None:
        for tabs in self.findChildren(PageTabs):
            tabs.turn()

    def buttons(self, *actions: str) -> QHBoxLayout:
        return row(*(action_button(self.workspace.actions[name]) for name in actions), gap=3)

    def clear(self, hint: str) -> None:
        for chart in self.charts:
            chart.clear(hint if chart is self.charts[0] else "")

    def _offer_menu(self, view: ChartView) -> None:
        menu, session = QMenu(self), self.session
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        name = next(name for name, panel in self.panels.items() if panel.isAncestorOf(view))
        if session.state.enlarged == name:
            menu.addAction("&Back to all panels", partial(session.update, enlarged=""))
        else:
            menu.addAction("&Enlarge", partial(session.update, enlarged=name))
        if view.chart:
            fill_chart_menu(menu, self.window(), view.chart)
        menu.popup(view.more.mapToGlobal(view.more.rect().bottomLeft()))


class ModelPage(View):
    """A page about the chosen model, which says why if that is not there."""

    def display(self, opened: Opened) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        if opened := self.session.opened:
            self.display(opened)
        else:
            self.clear(self.workspace.loader.status(self.session.card))


class PagedView(View):
    """Tabs inside a view. Each page is built when it is first opened."""

    def __init__(
        self,
        workspace: Workspace,
        name: ViewName,
        kinds: Mapping[str, Callable[[Workspace], View]],
        corner: QLayout | None = None,
    ) -> None:
        super().__init__(workspace)
        self.tabs, self._kinds = PageTabs(self.session, name), kinds
        self.tabs.setObjectName("pages")
        self.pages: dict[str, View] = {}
        self._stack, self._top = QStackedWidget(), QWidget()
        self._top.setLayout(row((self.tabs, 1), *([corner] if corner else [])))
        self.setLayout(column(self._top, (self._stack, 1), gap=6))

    @property
    def page(self) -> View:
        title = self.tabs.offer(list(self._kinds))
        if title not in self.pages:
            self.pages[title] = self._kinds[title](self.workspace)
            self._stack.addWidget(self.pages[title])
        return self.pages[title]

    def show_state(self) -> None:
        page = self.page
        self._top.setVisible(self.session.state.enlarged not in page.panels)
        self._stack.setCurrentWidget(page)
        self.refresh()
        page.show_state()
