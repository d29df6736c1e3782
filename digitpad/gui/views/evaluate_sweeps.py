"""The pages that follow each model's accuracy as the training or the images change."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from digitpad.data.choice import DataChoice
from digitpad.explain.charts import Plot, Series
from digitpad.gui.charts.chart_view import ChartView
from digitpad.gui.dialogs.data_picker import ask_for_data
from digitpad.gui.kit.layout import ElidedLabel, Panel, button, column, row
from digitpad.gui.views.evaluate_page import ExperimentPage
from digitpad.gui.widgets.model_ticks import ModelTicks
from digitpad.gui.workspace import Workspace
from digitpad.lab import experiments, sweeps
from digitpad.lab.evaluation import familiarity
from digitpad.state.opened import USUAL_TRAINING, Opened

TESTED = f"up to {sweeps.TESTED:,} test images of its classes"


class SweepPage(ExperimentPage):
    def curves(self, found: Sequence[tuple[Opened, sweeps.Curve]]) -> list[Series]:
        """A model keeps its colour, however many others have arrived."""
        cards = [card.id for card in self.session.state.cards]
        self.warn(familiarity([opened.title for opened, curve in found if curve.familiar]))
        return [
            Series(
                opened.title, np.array(curve.x), curve.accuracy, "bold", cards.index(opened.card.id)
            )
            for opened, curve in found
        ]


class TrainingSizePage(SweepPage):
    doing = "Training on more and more images"
    experiment = sweeps.learning_curve

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.chart, self.source = ChartView(), ElidedLabel("muted")
        tools = row(
            (self.source, 1), ModelTicks(self.session), button("Training data…", self._choose_data)
        )
        self.setLayout(column(self.warning, (Panel("Training size", (self.chart, 1), tools), 1)))

    @property
    def train_data(self) -> DataChoice:
        opened = self.session.opened
        return self.session.state.train_data or (opened.train_data if opened else USUAL_TRAINING)

    def _choose_data(self) -> None:
        session, start = self.session, self.train_data
        ask_for_data(
            self.workspace, "Data to train on", start, lambda data: session.update(train_data=data)
        )

    def choices(self) -> tuple[DataChoice, ...]:
        train, test = self.train_data, self.session.test_data
        if train.collection and train == test:  # it has to spare some of its own examples
            return replace(train, test_share=1 / 3), replace(test, part="test", test_share=1 / 3)
        return train, test

    def display(self, results: list[tuple[Opened, Any]]) -> None:
        name = self.train_data.name
        self.source.show_text(
            f"Each is trained afresh on the first images of {name}, and reads {TESTED}."
        )
        axes = "training images per class", "accuracy (%)"
        self.chart.display(
            Plot("Accuracy against training size", *axes, self.curves(results), log_x=True)
        )


class RobustnessPage(SweepPage):
    doing = "Testing on changed images"
    experiment = experiments.under_stress

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.plots = {kind: ChartView() for kind in sweeps.STRESSES}
        self.examples = {kind: ChartView() for kind in sweeps.STRESSES}
        panels = [
            Panel(kind.capitalize(), (plot, 4), (self.examples[kind], 1))
            for kind, plot in self.plots.items()
        ]
        note = ElidedLabel("muted")
        note.show_text(f"Each model reads {TESTED}, which are not cleaned or fitted again.")
        self.setLayout(
            column(
                self.warning,
                (row(*((p, 1) for p in panels)), 1),
                row((note, 1), ModelTicks(self.session)),
            )
        )

    def display(self, results: list[tuple[Opened, Any]]) -> None:
        for kind, stress in sweeps.STRESSES.items():
            series = self.curves([(opened, curves[kind]) for opened, curves in results])
            axes = f"{kind} ({stress.unit})", "accuracy (%)"
            self.plots[kind].display(Plot(f"Accuracy against {kind}", *axes, series))
            self.examples[kind].display(sweeps.stress_examples(self.test_set.image(0), kind))
