"""The principal angles between the digits' subspaces."""

from dataclasses import replace

from digitpad.base.arrays import DIGITS, Floats
from digitpad.gui.charts.chart_view import ChartView
from digitpad.gui.views.view import View
from digitpad.gui.widgets.layout import label, panel, row
from digitpad.gui.workspace import Workspace
from digitpad.lab import atlas
from digitpad.models.subspace_model import SubspaceModel


class AnglesPage(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.pair = (4, 9)
        self.table, self.plot = ChartView(interactive=True), ChartView()
        self.table.picked.connect(self._pick)
        self.note = label(role="muted", wrap=True)
        self._angles: dict[tuple[int, int], Floats] = {}
        self._measured: object = None
        meaning = label(
            "An angle near 0° is a direction that both subspaces share. Two digits with many small "
            "angles can draw each other well, so their residuals are close and they get confused.",
            "muted",
            wrap=True,
        )
        self.setLayout(
            row((panel((self.table, 1), self.note), 1), (panel((self.plot, 1), meaning), 1))
        )

    def _pick(self, cell: int) -> None:
        first, second = sorted(divmod(cell, DIGITS))
        if (first, second) in self._angles:
            self.pair = first, second
            self.session.changed()

    def refresh(self) -> None:
        model = self.session.model_that(lambda one: isinstance(one, SubspaceModel))
        if model is None:
            return
        k = int(model.value)
        if self._measured != (model, k):
            self._measured, self._angles = (model, k), atlas.angles(model, k)
        if self.pair not in self._angles:
            self.pair = next(iter(self._angles))
        self.table.display(replace(atlas.angle_heatmap(self._angles, k), marked=self.pair))
        self.plot.display(atlas.angle_plot(self._angles, self.pair))
        self.note.setText(
            f"The subspaces of {model.name}. Click a pair of digits to see all its angles."
        )
