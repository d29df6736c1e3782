"""An image rebuilt at rising k, and moved along its singular images."""

from functools import partial

from PySide6.QtWidgets import QGridLayout

from digitpad.explain import spectra
from digitpad.explain.charts import subscript
from digitpad.features.batch import Batch
from digitpad.gui.charts.chart_view import ChartView
from digitpad.gui.kit.layout import ElidedLabel, Panel, button, column, label, row, show_on, slider
from digitpad.gui.views.view import ModelPage
from digitpad.gui.widgets.class_picker import ClassPicker
from digitpad.gui.workspace import Workspace
from digitpad.reading.verdict import in_frame
from digitpad.state.opened import Opened
from digitpad.state.shown import SLIDERS

REACH = 30  # tenths of a standard deviation


class RebuildPage(ModelPage):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.picker, self.source = ClassPicker(workspace), ElidedLabel("muted")
        self.rising, self.moved = ChartView(), ChartView()
        self.sliders, grid = [], QGridLayout()
        for j in range(SLIDERS):
            name = f"u{subscript(j + 1)}"
            self.sliders.append(
                slider(f"Move along {name}", -REACH, REACH, partial(self._shift, j))
            )
            grid.addLayout(row(label(name), (self.sliders[j], 1)), j % 4, j // 4)
        grid.setHorizontalSpacing(20)
        advice = label("Each adds up to three standard deviations of one.", "muted")
        reset = button("Reset", partial(self.session.update, shifts=()))
        moving = column(
            label("Move it along the singular images", "heading"),
            (grid, 1),
            row((advice, 1), reset),
        )
        choosing = row((self.source, 1), self.buttons("random"), (self.picker, 1))
        self.setLayout(
            column(
                (Panel("Rising k", (self.rising, 1), choosing), 1),
                (Panel("Sliders", row((moving, 1), (self.moved, 1), gap=24)), 1),
            )
        )

    @property
    def _shifts(self) -> list[int]:
        return [*self.session.state.shifts, *[0] * SLIDERS][:SLIDERS]

    def _shift(self, j: int, value: int) -> None:
        self.session.update(shifts=(*self._shifts[:j], value, *self._shifts[j + 1 :]))

    def display(self, opened: Opened) -> None:
        spectrum = opened.spectrum(self.session.shown_class, self.session.state.shared)
        fitted = self.session.fitted
        batch = in_frame(opened.model, fitted) if fitted else Batch(spectrum.members.plain[:1])
        self.picker.refresh()
        self.source.show_text(
            "The drawing on the canvas" if fitted else "An example, until you draw"
        )
        for j, (one, shift) in enumerate(zip(self.sliders, self._shifts, strict=True)):
            show_on(one, shift)
            one.setEnabled(j < spectrum.components.rank)
        self.rising.display(spectra.rebuilt(spectrum, batch))
        self.moved.display(spectra.moved(spectrum, batch, [shift / 10 for shift in self._shifts]))
