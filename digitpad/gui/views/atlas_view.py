"""The Atlas view: what the models have learned, for all the digits at once."""

from digitpad.gui.charts.chart_view import ChartView
from digitpad.gui.views.atlas_angles import AnglesPage
from digitpad.gui.views.atlas_map import MapPage
from digitpad.gui.views.atlas_rebuild import RebuildPage
from digitpad.gui.views.view import Pages, View
from digitpad.gui.widgets.digit_buttons import DigitButtons
from digitpad.gui.widgets.layout import column, label, panel, row
from digitpad.gui.workspace import Workspace
from digitpad.lab import atlas

COLUMNS = 12


class SingularPage(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.picked = {3, 8}
        self.grid, self.spectra = ChartView(), ChartView(interactive=True)
        self.spectra.dragged.connect(self.session.set_rank)
        self.classes = DigitButtons("Show or hide the singular values of {}")
        self.classes.picked.connect(self._toggle)
        self.note, self.advice = label(role="muted", wrap=True), label(role="muted", wrap=True)
        tools = row(label("Compare"), (self.classes, 1), self.buttons("log"))
        left, right = panel((self.grid, 1), self.note), panel((self.spectra, 1), self.advice, tools)
        self.setLayout(row((left, 1), (right, 1)))

    def _toggle(self, digit: int) -> None:
        self.picked = self.picked ^ {digit} or self.picked
        self.session.changed()

    def refresh(self) -> None:
        if not (model := self.session.model):
            return
        known, rank = model.classes_.tolist(), model.rank_at(model.value)
        picked, components = (
            sorted(self.picked & set(known)) or known[:1],
            model.components(known[0]),
        )
        self.classes.display(picked, known if components.per_digit else ())
        self.grid.display(atlas.singular_grid(model, known, COLUMNS, rank))
        self.spectra.display(atlas.spectra(model, picked, self.session.log_scale, rank))
        self.note.setText(f"Blue is positive, orange negative. {components.note}")
        shared = (
            f"{model.name} has one spectrum for all digits; a subspace method has one for each."
        )
        self.advice.setText("Drag the upright line to move k." if components.per_digit else shared)


class AtlasView(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.sketch = self.session.sketch
        pages = {
            "Singular images": SingularPage(workspace),
            "Rebuild a digit": RebuildPage(workspace),
            "Map": MapPage(workspace),
            "Angles": AnglesPage(workspace),
        }
        self.pages = Pages(workspace, pages)
        self.setLayout(column(self.pages))

    def refresh(self) -> None:
        self.pages.page.refresh()
