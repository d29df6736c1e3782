"""Tabs whose choice is kept in the state."""

from collections.abc import Sequence

from PySide6.QtWidgets import QTabBar

from digitpad.state.session import Session
from digitpad.state.shown import ViewName


class PageTabs(QTabBar):
    def __init__(self, session: Session, view: ViewName) -> None:
        super().__init__(expanding=False)
        self.session, self.view = session, view
        self.titles: list[str] = []
        self.setAccessibleName(f"Pages of {view}")
        self.currentChanged.connect(lambda place: session.turn_to(self.titles[place], view))

    def offer(self, titles: Sequence[str]) -> str:
        """Show these, and return the open one: the state's if it is among them, else the first."""
        chosen = self.session.state.pages.get(self.view)
        page = chosen if chosen and chosen in titles else titles[0]
        self.blockSignals(True)
        if list(titles) != self.titles:
            self.titles = list(titles)
            while self.count():
                self.removeTab(0)
            for title in titles:
                self.addTab(title)
        self.setCurrentIndex(titles.index(page))
        self.blockSignals(False)
        return page

    def turn(self) -> None:
        self.setCurrentIndex((self.currentIndex() + 1) % max(self.count(), 1))
