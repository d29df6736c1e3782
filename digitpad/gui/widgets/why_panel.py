"""Why this answer: each of the method's explanations, and how the method works."""

from html import escape

from PySide6.QtWidgets import QStackedWidget, QTextBrowser, QWidget

from digitpad.explain.reasons import explainer_of
from digitpad.gui.charts.chart_view import ChartView
from digitpad.gui.kit.layout import column, named
from digitpad.gui.widgets.page_tabs import PageTabs
from digitpad.state.session import Session

FORMULA = "Formula"


class WhyPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.tabs = session, PageTabs(session, "Draw")
        self.chart, self.text = ChartView(), named(QTextBrowser(), "How it works")
        self._stack = QStackedWidget()
        self._stack.addWidget(self.chart)
        self._stack.addWidget(self.text)
        self.setLayout(column(self.tabs, (self._stack, 1), gap=4))

    def refresh(self) -> None:
        model, case = self.session.model, self.session.case
        explainer = explainer_of(model) if model else None
        page = self.tabs.offer([*(explainer.charts if explainer else ()), FORMULA])
        self._stack.setCurrentWidget(self.text if case and page == FORMULA else self.chart)
        if model is None or explainer is None or case is None:
            self.chart.clear("Once you draw, the reasons for the answer appear here.")
        elif page in explainer.charts:
            self.chart.display(explainer.charts[page](case))
        else:
            scrolled = self.text.verticalScrollBar().value()
            heading = escape(f"{model.title} ({model.method})")
            self.text.setHtml(f"<b>{heading}</b>{explainer.formula(case)}")
            self.text.verticalScrollBar().setValue(scrolled)
