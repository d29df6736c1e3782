"""The Evaluate view: accuracy on any data set, and what it depends on."""

from PySide6.QtWidgets import QWidget

from digitpad.gui.dialogs.data_picker import ask_for_data
from digitpad.gui.views.evaluate_errors import ErrorsPage
from digitpad.gui.views.evaluate_page import ExperimentPage
from digitpad.gui.views.evaluate_sweeps import MethodsPage, RobustnessPage, TrainingSizePage
from digitpad.gui.views.view import Pages, View
from digitpad.gui.widgets.layout import column, label, row
from digitpad.gui.workspace import Workspace


class EvaluateView(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        pages = {
            "Errors": ErrorsPage(workspace),
            "Methods": MethodsPage(workspace),
            "Training size": TrainingSizePage(workspace),
            "Robustness": RobustnessPage(workspace),
        }
        self.pages, self.data = Pages(workspace, pages), label()
        corner = QWidget()
        corner.setLayout(row(self.data, self.buttons("test_data", "run")))
        self.pages.setCornerWidget(corner)
        self.setLayout(column(self.pages))

    @property
    def page(self) -> ExperimentPage:
        assert isinstance(self.pages.page, ExperimentPage)
        return self.pages.page

    def choose_data(self) -> None:
        session = self.session
        ask_for_data(
            self.workspace,
            "Data to test on",
            session.test_data,
            lambda c: session.update(test_data=c),
        )

    def refresh(self) -> None:
        self.data.setText(f"Testing on {self.session.test_data.name}")
        for page in self.findChildren(ExperimentPage):
            if page is not self.page:
                page.abandon()
        self.page.refresh()
