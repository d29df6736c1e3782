"""A page that runs an experiment in the background, and runs it again when its inputs change."""

from collections.abc import Callable
from copy import copy
from typing import Any

from digitpad.gui.charts.chart_view import ChartView
from digitpad.gui.views.view import View
from digitpad.gui.widgets.layout import label
from digitpad.gui.workspace import Workspace, delayed
from digitpad.models.model import Model

SETTLING = 250  # ms; a slider on its way starts nothing


class ExperimentPage(View):
    doing: str  # for the status bar

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.result: Any = None
        self.warning = label(role="warning", wrap=True)
        self.warning.hide()
        self._asked: object = None
        self._problem = ""
        self._soon = delayed(self, SETTLING, self._start)
        workspace.tasks.changed.connect(self._show_waiting)

    def inputs(self) -> object:
        """All that the result depends on, besides the test data."""
        return [(model, model.value) for model in self.session.models.values()]

    def work(self) -> Callable[[], Any]:
        raise NotImplementedError

    def display(self) -> None:
        """Show `self.result`."""
        raise NotImplementedError

    def clear(self, hint: str) -> None:
        self.warn("")
        for chart in self.findChildren(ChartView):
            chart.clear(hint)

    def models(self) -> list[Model]:
        """As they are now; the slider may move meanwhile."""
        return [copy(model) for model in self.session.ordered_models()]

    def warn(self, text: str) -> None:
        self.warning.setText(text)
        self.warning.setVisible(bool(text))

    def abandon(self) -> None:
        """The user has turned to another page, which should not have to wait for this one."""
        if self.result is None:
            self._asked = None
            self.workspace.tasks.cancel(self.doing)

    def run(self) -> None:
        self._asked = None
        self.refresh()

    def refresh(self) -> None:
        if self._question() != self._asked and self.session.model:
            self._asked, self.result, self._problem = self._question(), None, ""
            self._soon.start()
            self.workspace.tasks.cancel(self.doing)
        if self.result is None:
            self._show_waiting()
        else:
            self.display()

    def _question(self) -> object:
        data = self.session.test_data
        return data, self.session.lessons if data.source == "my-digits" else None, self.inputs()

    def _start(self) -> None:
        if self._asked == self._question() and self.session.model:
            self.workspace.tasks.run(
                self.doing, self.work(), self._done, self._failed, self.doing, True
            )
        else:
            self._asked = None  # the inputs changed while this page was hidden

    def _done(self, result: Any) -> None:
        self.result = result
        self.session.changed()

    def _failed(self, error: Exception) -> None:
        self._problem = str(error)
        self._show_waiting()

    def _show_waiting(self) -> None:
        if self.result is None:
            busy = self._soon.isActive() or self.doing in self.workspace.tasks.jobs
            self.clear(
                f"{self.doing}…" if busy else self._problem or "Stopped. Press Run to start again."
            )
