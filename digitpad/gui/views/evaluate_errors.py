"""Accuracy against k, the confusion matrix, and the images behind each of its cells."""

from dataclasses import replace
from typing import Any

from digitpad.explain.charts import Figures, Heatmap
from digitpad.gui.charts.chart_view import ChartView
from digitpad.gui.kit.layout import Panel, column, row
from digitpad.gui.views.evaluate_page import ExperimentPage
from digitpad.gui.widgets.image_gallery import ImageGallery
from digitpad.gui.workspace import Workspace
from digitpad.lab import experiments
from digitpad.state.opened import Opened


class ErrorsPage(ExperimentPage):
    doing = "Evaluating"
    experiment = experiments.at_every_step
    is_heavy = False

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.curve, self.confusion = ChartView(interactive=True), ChartView(interactive=True)
        self.table, self.images = ChartView(), ImageGallery(workspace)
        self.curve.dragged.connect(self._drag)
        self.confusion.picked.connect(self._pick_cell)
        right = column(
            (Panel("Each class", (self.table, 1)), 5), (Panel("The images", (self.images, 1)), 4)
        )
        charts = row(
            (Panel("Accuracy", (self.curve, 1)), 8),
            (Panel("Confusion", (self.confusion, 1)), 7),
            (right, 7),
        )
        self.setLayout(column(self.warning, (charts, 1)))

    def subjects(self) -> list[Opened]:
        return [opened] if (opened := self.session.opened) else []

    def depends_on(self, opened: Opened) -> None:
        """One run answers every k."""

    def display(self, results: list[tuple[Opened, Any]]) -> None:
        ((opened, tested),) = results
        model, evaluation = opened.model, tested.evaluation
        confusion, stops = evaluation.confusions[model.value], len(opened.stops)
        self.warn(evaluation.warning)
        plot = tested.plot
        series = [replace(one, x=one.x[:stops], y=one.y[:stops]) for one in plot.series]
        self.curve.display(replace(plot, series=series, marker=model.value))
        title = (
            f"{confusion.accuracy:.2%} right: {confusion.errors:,} errors in {confusion.total:,}"
        )
        self.table.display(Figures(title, confusion.table()))

        setting = model.control.describe(model.value)
        heatmap = confusion.heatmap("Confusion" + f" at {setting}" * bool(setting))
        y, x = self._cell(heatmap)
        self.confusion.display(replace(heatmap, marked=(y, x)))
        label, answer = (evaluation.names.index(heatmap.names[place]) for place in (y, x))
        rows = evaluation.rows[(confusion.labels == label) & (confusion.answers == answer)]
        self.images.show_rows(self.test_set, rows, f"{heatmap.names[y]} read as {heatmap.names[x]}")

    def _cell(self, heatmap: Heatmap) -> tuple[int, int]:
        """The picked one, or else the one with the most errors."""
        cell, names = self.session.state.cell, heatmap.names
        if cell and set(cell) <= set(names):
            return names.index(cell[0]), names.index(cell[1])
        counts = heatmap.strength if heatmap.strength.any() else heatmap.values
        return divmod(int(counts.argmax()), len(names))

    def _drag(self, value: float) -> None:
        if opened := self.session.opened:
            self.session.set_step(opened.stop_near(value))

    def _pick_cell(self, index: int) -> None:
        if isinstance(heatmap := self.confusion.chart, Heatmap):
            self.session.update(
                cell=tuple(heatmap.names[i] for i in divmod(index, len(heatmap.names)))
            )
