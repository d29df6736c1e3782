"""The pages that put all the methods side by side."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QPushButton

from digitpad.data.choice import DataChoice
from digitpad.gui.charts.chart_view import ChartView
from digitpad.gui.dialogs.data_picker import ask_for_data
from digitpad.gui.views.evaluate_page import ExperimentPage
from digitpad.gui.widgets.figure_table import FigureTable
from digitpad.gui.widgets.layout import column, label, panel, row
from digitpad.gui.workspace import Workspace
from digitpad.lab import experiments, sweeps
from digitpad.lab.evaluation import familiarity


class MethodsPage(ExperimentPage):
    doing = "Comparing the methods"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.chart, self.table = ChartView(), FigureTable("Error and time of each method")
        note = label(
            "Seconds are for reading the whole test set, features included.", "muted", True
        )
        figures = panel(label("Error and time", "heading"), (self.table, 1), note)
        self.setLayout(column(self.warning, (row((panel((self.chart, 1)), 1), (figures, 1)), 1)))

    def work(self) -> Callable[[], object]:
        return partial(experiments.side_by_side, self.models(), self.session.test_data)

    def clear(self, hint: str) -> None:
        super().clear(hint)
        self.table.display([])

    def display(self) -> None:
        self.warn(familiarity([one.method for one in self.result if one.familiar]))
        self.chart.display(sweeps.comparison_plot(self.result))
        self.table.display(sweeps.comparison_table(self.result))


class TrainingSizePage(ExperimentPage):
    doing = "Training on more and more images"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.train_data = DataChoice("mnist-train")
        self.chart, self.source = ChartView(), label(role="muted")
        choose = QPushButton("Tr&aining data…")
        choose.clicked.connect(
            lambda: ask_for_data(workspace, "Data to train on", self.train_data, self._use)
        )
        self.setLayout(
            column(self.warning, (panel((self.chart, 1), row((self.source, 1), choose)), 1))
        )

    def _use(self, data: DataChoice) -> None:
        self.train_data = data
        self.session.changed()

    def inputs(self) -> object:
        self.source.setText(
            f"Trained afresh on the first images of {self.train_data.name}, and tested on "
            f"{sweeps.TESTED_PER_DIGIT} of each digit."
        )
        return super().inputs(), self.train_data

    def work(self) -> Callable[[], object]:
        return partial(
            experiments.against_size, self.models(), self.train_data, self.session.test_data
        )

    def display(self) -> None:
        plot, familiar = self.result
        self.warn(familiarity(familiar))
        self.chart.display(plot)


class RobustnessPage(ExperimentPage):
    doing = "Testing on changed images"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.charts = [ChartView() for _ in sweeps.STRESSES]
        note = (
            f"On the first {sweeps.TESTED_PER_DIGIT} test images of each digit, not fitted again."
        )
        charts = row(*((panel((chart, 1)), 1) for chart in self.charts))
        self.setLayout(column(self.warning, (charts, 1), label(note, "muted")))

    def work(self) -> Callable[[], object]:
        return partial(experiments.under_stress, self.models(), self.session.test_data)

    def display(self) -> None:
        plots, familiar = self.result
        self.warn(familiarity(familiar))
        for chart, plot in zip(self.charts, plots, strict=True):
            chart.display(plot)
