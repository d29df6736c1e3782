"""The principal angles between the classes' subspaces."""

from digitpad.explain.angles import Angles
from digitpad.explain.charts import MOST_CURVES, Heatmap
from digitpad.gui.charts.chart_view import ChartView
from digitpad.gui.kit.layout import ElidedLabel, Panel, column, label, row
from digitpad.gui.views.view import ModelPage
from digitpad.gui.workspace import Workspace
from digitpad.state.opened import Opened

MEANING = (
    "An angle near 0° is a direction that both subspaces share. Two classes with many small "
    "angles can draw each other well, so their residuals are close and they get confused."
)


class AnglesPage(ModelPage):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.table = ChartView(interactive=True)
        self.plot = ChartView()
        self.directions = ChartView()
        self.table.picked.connect(self._pick)
        self.note = ElidedLabel("muted")
        left = Panel("All pairs", (self.table, 1), label(MEANING, "muted", wrap=True), self.note)
        right = column(
            (Panel("Shared directions", (self.directions, 1)), 6),
            (Panel("Angles", (self.plot, 1)), 5),
        )
        self.setLayout(row((left, 1), (right, 1)))

    def _pick(self, cell: int) -> None:
        if isinstance(table := self.table.chart, Heatmap):
            first, second = sorted(divmod(cell, len(table.names)))
            if first != second:
                self.session.update(pair=(table.names[first], table.names[second]))

    def display(self, opened: Opened) -> None:
        classes = self.session.some_classes(MOST_CURVES)
        spectra = [opened.spectrum(index) for index in classes]
        angles = opened.once(("angles", Angles.rank_of(spectra), *classes), lambda: Angles(spectra))
        names = [spectrum.name for spectrum in spectra]
        places = sorted(
            {names.index(name) for name in self.session.state.pair or () if name in names}
        )
        pair = (places[0], places[1]) if len(places) == 2 else angles.closest()
        self.table.display(angles.heatmap(pair))
        self.plot.display(angles.plot(pair))
        self.directions.display(angles.shared_directions(pair))
        unused = f"These are subspaces of the pixels, which {opened.model.method} does not use."
        self.note.show_text("Click a pair." if spectra[0].is_used else unused)
