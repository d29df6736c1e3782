"""The test digits on two principal components, with the drawing moving among them."""

from dataclasses import replace

import numpy as np
from PySide6.QtWidgets import QSpinBox

from digitpad.base.arrays import DIGITS
from digitpad.explain.charts import PLAIN, Plot, Series
from digitpad.gui.charts.chart_view import ChartView
from digitpad.gui.session import test_batch
from digitpad.gui.views.view import View
from digitpad.gui.widgets.canvas import Canvas
from digitpad.gui.widgets.layout import label, named, panel, row
from digitpad.gui.workspace import Workspace
from digitpad.lab import atlas
from digitpad.reading.verdict import in_frame


class MapPage(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.canvas = Canvas(
            self.session, self.session.sketch, "Draw a digit here\nand watch the star move"
        )
        self.map, self.note = ChartView(), label(role="muted", wrap=True)
        self.axes = [
            named(QSpinBox(minimum=1, value=n), f"Component {way}")
            for n, way in ((1, "across"), (2, "up"))
        ]
        for box in self.axes:
            box.valueChanged.connect(lambda _: self.session.changed())
        self._cloud: tuple[object, Plot | None] = (None, None)
        left = panel(
            (self.canvas, 1), row(self.buttons("undo", "clear"), None, self.buttons("random"))
        )
        tools = row(
            (self.note, 1), label("Component across"), self.axes[0], label("up"), self.axes[1]
        )
        self.setLayout(row((left, 1), (panel((self.map, 1), tools), 2)))

    def refresh(self) -> None:
        self.canvas.refresh()
        model = self.session.model_that(lambda one: not one.components(one.classes_[0]).per_digit)
        if model is None:
            return
        for box in self.axes:
            box.setMaximum(len(model.components(0).images))
        axes = [box.value() - 1 for box in self.axes]
        shows, plot = self._cloud
        if plot is None or shows != (model, axes):
            clouds = [model.coefficients(in_frame(model, test_batch(d)), d) for d in range(DIGITS)]
            plot = atlas.digit_map(clouds, axes)
            self._cloud = (model, axes), plot
        answer = self.session.answer
        here = (
            model.coefficients(in_frame(model, answer.fitted), 0)[:, axes]
            if answer
            else np.empty((0, 2))
        )
        star = Series("your digit", here[:, 0], here[:, 1], "star", PLAIN)
        self.map.display(replace(plot, series=[*plot.series, star]))
        self.note.setText(f"In the components of {model.name}")
