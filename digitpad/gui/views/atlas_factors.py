"""The SVD itself: images as the columns of A, and A = UΣVᵀ cut at k."""

from digitpad.explain.factorisation import Factorisation
from digitpad.gui.charts.chart_view import ChartView
from digitpad.gui.kit.layout import ElidedLabel, Panel, column, row
from digitpad.gui.views.view import ModelPage
from digitpad.gui.widgets.class_picker import ClassPicker
from digitpad.gui.workspace import Workspace
from digitpad.state.opened import Opened


class FactorsPage(ModelPage):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.picker, self.note = ClassPicker(workspace, with_shared=False), ElidedLabel("muted")
        self.factors = ChartView(interactive=True)
        self.rebuilding = ChartView()
        self.terms = ChartView()
        self.factors.pointed.connect(self._point)
        self.factors.picked.connect(self._point)
        right = column(
            (Panel("A column", self.picker, (self.rebuilding, 1)), 1),
            (Panel("Its terms", (self.terms, 1)), 1),
        )
        self.setLayout(row((Panel("The matrices", (self.factors, 1), self.note), 2), (right, 1)))

    def display(self, opened: Opened) -> None:
        model, spectrum = opened.model, opened.spectrum(self.session.shown_class)
        svd = opened.once(
            ("factors", spectrum.index),
            lambda: Factorisation(spectrum.members.images(model.straighten), spectrum.name),
        )
        rank = model.rank_at(model.learned_, model.value) if model.control.name else len(svd.s)
        k = min(max(rank, 1), len(svd.s))
        column = min(self.session.state.column, len(svd.images) - 1)
        self.picker.refresh()
        self.factors.display(svd.factors(k, column))
        self.rebuilding.display(svd.rebuilding(k, column))
        self.terms.display(svd.terms(k, column))
        self.note.show_text(
            "A column is an image's rows, end to end. Point at one. "
            f"The cut keeps {svd.energy_kept(k):.1%} of the energy."
        )

    def _point(self, column: int) -> None:
        if column != self.session.state.column:
            self.session.update(column=column)
