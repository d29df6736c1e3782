"""Accuracy against k, the confusion matrix, and the digits behind each of its cells."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace
from functools import partial

import numpy as np

from digitpad.base.arrays import DIGITS, Floats
from digitpad.data.dataset import Dataset
from digitpad.explain.charts import Gallery, Tile
from digitpad.gui.charts.chart_view import ChartView
from digitpad.gui.sketch import Ink
from digitpad.gui.views.evaluate_page import ExperimentPage
from digitpad.gui.widgets.figure_table import FigureTable
from digitpad.gui.widgets.layout import column, label, panel, row, yielding
from digitpad.gui.workspace import Workspace
from digitpad.lab import experiments
from digitpad.lab.evaluation import Evaluation

MOST_SHOWN = 60


class ErrorsPage(ExperimentPage):
    doing = "Evaluating"
    result: tuple[Dataset, Evaluation] | None

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.cell: tuple[int, int] | None = None
        self._shown: list[tuple[Floats, str]] = []
        self.curve, self.confusion, self.digits = (ChartView(interactive=True) for _ in range(3))
        self.curve.dragged.connect(self._drag)
        self.confusion.picked.connect(self._pick_cell)
        self.digits.picked.connect(self._open)
        self.summary = yielding(label(role="heading"))
        self.table = FigureTable("Precision, recall and F1")
        right = column((panel(self.summary, (self.table, 1)), 5), (panel((self.digits, 1)), 4))
        charts = row((panel((self.curve, 1)), 1), (panel((self.confusion, 1)), 1), (right, 1))
        self.setLayout(column(self.warning, (charts, 1)))

    def inputs(self) -> object:
        return self.session.model  # one run answers every k

    def work(self) -> Callable[[], object]:
        assert self.session.model
        return partial(experiments.at_every_step, copy(self.session.model), self.session.test_data)

    def clear(self, hint: str) -> None:
        super().clear(hint)
        self.summary.setText("Precision, recall and F1")
        self.table.display([])

    def display(self) -> None:
        assert self.result and self.session.model
        (test, evaluation), model = self.result, self.session.model
        confusion = evaluation.confusions[model.value]
        wrong = confusion.counts * (1 - np.eye(DIGITS))
        digit, answer = self.cell or divmod(
            int((wrong if wrong.any() else confusion.counts).argmax()), DIGITS
        )
        self.warn(evaluation.warning)
        self.curve.display(evaluation.accuracy_plot(model.value))
        heatmap = confusion.heatmap(f"Confusion at {model.setting}. Click a cell")
        self.confusion.display(replace(heatmap, marked=(digit, answer)))
        self.summary.setText(
            f"{confusion.accuracy:.2%} right: {confusion.errors:,} errors in {confusion.total:,}"
        )
        self.table.display(confusion.table())

        rows = evaluation.rows_in(model.value, digit, answer)
        self._shown = [
            (test.image(i), f"Test image {i:,}, a {digit}") for i in rows[:MOST_SHOWN].tolist()
        ]
        if not len(rows):
            self.digits.clear(f"No {digit} was read as {answer}.")
            return
        count = f"{MOST_SHOWN} of {len(rows):,}" if len(rows) > MOST_SHOWN else len(rows)
        tiles = [Tile("", image) for image, _ in self._shown]
        self.digits.display(Gallery(f"{digit} read as {answer} ({count}). Click one", tiles))

    def _drag(self, value: float) -> None:
        if model := self.session.model:
            self.session.set_step(int(np.abs(np.log(np.array(model.values) / value)).argmin()))

    def _pick_cell(self, index: int) -> None:
        self.cell = divmod(index, DIGITS)
        self.session.changed()

    def _open(self, index: int) -> None:
        self.workspace.open_in_draw(Ink.of_image(*self._shown[index]))
