"""The Evaluate view: accuracy on any data set, and what it depends on."""

from digitpad.gui.dialogs.data_picker import ask_for_data
from digitpad.gui.kit.layout import action_button, label, row
from digitpad.gui.views.evaluate_compare import ComparePage
from digitpad.gui.views.evaluate_errors import ErrorsPage
from digitpad.gui.views.evaluate_page import ExperimentPage
from digitpad.gui.views.evaluate_sweeps import RobustnessPage, TrainingSizePage
from digitpad.gui.views.view import PagedView
from digitpad.gui.workspace import Workspace

PAGES = {
    "Errors": ErrorsPage,
    "Compare": ComparePage,
    "Training size": TrainingSizePage,
    "Robustness": RobustnessPage,
}


class EvaluateView(PagedView):
    shows_answers = False

    def __init__(self, workspace: Workspace) -> None:
        data = label()
        buttons = (action_button(workspace.actions[name]) for name in ("test_data", "run"))
        super().__init__(workspace, "Evaluate", PAGES, row(data, *buttons))
        self.data = data

    def choose_data(self) -> None:
        session, title = self.session, "Data to test on"
        ask_for_data(
            self.workspace, title, session.test_data, lambda c: session.update(test_data=c)
        )

    def refresh(self) -> None:
        data = self.session.test_data
        self.data.setText(
            f"Testing on {'the held-back part of ' * bool(data.test_share)}{data.name[:40]}"
        )
        for page in self.pages.values():
            if isinstance(page, ExperimentPage) and page is not self.page:
                page.abandon()
