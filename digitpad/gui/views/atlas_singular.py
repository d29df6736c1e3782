"""The singular images of all the classes, and one of them close up."""

from digitpad.explain import spectra
from digitpad.explain.charts import MOST_CURVES, Gallery
from digitpad.gui.charts.chart_view import ChartView
from digitpad.gui.kit.layout import (
    ElidedLabel,
    Panel,
    action_button,
    column,
    label,
    row,
    show_on,
    slider,
)
from digitpad.gui.views.view import ModelPage
from digitpad.gui.widgets.class_buttons import ClassButtons
from digitpad.gui.widgets.class_picker import ClassPicker
from digitpad.gui.workspace import Workspace
from digitpad.state.opened import Opened

COLUMNS = 12
SHARED = 48


class SingularPage(ModelPage):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.grid, self.spectra = ChartView(interactive=True), ChartView(interactive=True)
        self.grid.picked.connect(self._open)
        self.spectra.dragged.connect(self.session.set_rank)
        self.classes = ClassButtons("Show or hide the singular values of {}")
        self.classes.picked.connect(self._toggle)
        self.note, self.shared = ElidedLabel("muted"), action_button(workspace.actions["shared"])
        tools = row(label("Compare"), (self.classes, 1), self.shared, self.buttons("log"))
        left = Panel("Singular images", (self.grid, 1), self.note)
        self.setLayout(row((left, 1), (Panel("Singular values", (self.spectra, 1), tools), 1)))

    def display(self, opened: Opened) -> None:
        state, names = self.session.state, opened.model.record.names
        first = opened.spectrum(self.session.shown_class, state.shared)
        self.shared.setVisible(opened.has_shared_components)
        self.note.show_text(f"{first.note} Click one to see it close up.")
        if first.is_shared:
            picked = [first]
            self.grid.display(spectra.singular_images(first, SHARED))
        else:
            picked = [opened.spectrum(names.index(name)) for name in self._compared(opened)]
            rows = [opened.spectrum(index) for index in self.session.some_classes(MOST_CURVES)]
            self.grid.display(spectra.singular_grid(rows, COLUMNS))
        self.classes.display(names, [one.name for one in picked])
        self.spectra.display(spectra.singular_values(picked, state.log_scale, picked[0].cut))

    def _compared(self, opened: Opened) -> list[str]:
        names = opened.model.record.names
        return [name for name in names if name in self.session.state.compared] or names[:2]

    def _toggle(self, name: str) -> None:
        if opened := self.session.opened:
            before = self._compared(opened)
            after = [one for one in before if one != name] if name in before else [*before, name]
            self.session.update(compared=tuple(after or before)[-MOST_CURVES:], shared=False)

    def _open(self, place: int) -> None:
        if isinstance(grid := self.grid.chart, Gallery) and grid.row_labels and grid.columns:
            line, place = divmod(place, grid.columns)
            self.session.update(pinned=grid.row_labels[line])
        self.session.open_close_up(place)


class CloseUpPage(ModelPage):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.picker, self.note = ClassPicker(workspace), ElidedLabel("muted")
        self.image, self.extremes, self.moving = ChartView(), ChartView(), ChartView()
        self.which = slider("Which singular image", 0, 0, lambda j: self.session.update(singular=j))
        left = Panel(
            "Singular image",
            self.picker,
            (self.image, 1),
            row(label("Which one"), (self.which, 1)),
            self.note,
        )
        right = column(
            (Panel("Extremes", (self.extremes, 1)), 3),
            (Panel("Moving along it", (self.moving, 1)), 2),
        )
        self.setLayout(row((left, 2), (right, 3)))

    def display(self, opened: Opened) -> None:
        spectrum = opened.spectrum(self.session.shown_class, self.session.state.shared)
        last = max(spectrum.components.rank - 1, 0)
        j = min(self.session.state.singular, last)
        self.picker.refresh()
        show_on(self.which, j, last)
        self.note.show_text(spectrum.note)
        self.image.display(spectra.close_up(spectrum, j))
        self.extremes.display(spectra.extremes(spectrum, j))
        self.moving.display(spectra.moving_along(spectrum, j))
