"""Why this answer: each of the method's explanations, and how the method works."""

from PySide6.QtWidgets import QStackedLayout, QTabBar, QTextBrowser, QWidget

from digitpad.gui.charts.chart_view import ChartView
from digitpad.gui.session import Session
from digitpad.gui.widgets.layout import column, named

FORMULA = "Formula"


class WhyPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.tabs = QTabBar(expanding=False)
        self.tabs.setAccessibleName("Why this answer")
        self.tabs.currentChanged.connect(lambda _: session.changed())
        self.chart, self.text = ChartView(), named(QTextBrowser(), "How it works")
        self._titles: list[str] = []
        self._stack = QStackedLayout()
        self._stack.addWidget(self.chart)
        self._stack.addWidget(self.text)
        self.setLayout(column(self.tabs, (self._stack, 1), gap=4))

    def refresh(self) -> None:
        model, case = self.session.model, self.session.case
        explanations = model.explanations() if model else {}
        self._offer([*explanations, FORMULA])
        explain = explanations.get(self._titles[self.tabs.currentIndex()])
        self._stack.setCurrentWidget(self.text if case and not explain else self.chart)
        if model is None or case is None:
            self.chart.clear("Once you draw, the reasons for the answer appear here.")
        elif explain:
            self.chart.display(explain(case))
        else:
            scrolled = self.text.verticalScrollBar().value()
            self.text.setHtml(f"<b>{model.title}</b>{model.how_it_works(case)}")
            self.text.verticalScrollBar().setValue(scrolled)

    def _offer(self, titles: list[str]) -> None:
        if titles == self._titles:
            return
        # Whoever compares methods on one tab stays on it, if the next method has it too.
        before = self._titles[self.tabs.currentIndex()] if len(self._titles) > 1 else ""
        self._titles = titles
        self.tabs.blockSignals(True)
        while self.tabs.count():
            self.tabs.removeTab(0)
        for title in titles:
            self.tabs.addTab(title)
        self.tabs.setCurrentIndex(titles.index(before) if before in titles else 0)
        self.tabs.blockSignals(False)
