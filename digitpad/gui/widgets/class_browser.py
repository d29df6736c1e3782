"""One class's singular values, with the line at k, and its first singular images."""

from PySide6.QtWidgets import QVBoxLayout

from digitpad.explain import spectra
from digitpad.gui.charts.chart_view import ChartView
from digitpad.gui.kit.layout import ElidedLabel, Panel, action_button, column, row
from digitpad.gui.widgets.class_picker import ClassPicker
from digitpad.gui.workspace import Workspace, delayed

IMAGES = 6
SETTLING = 120  # ms; in mid-stroke the answer flickers, and the browser need not


class ClassBrowser:
    def __init__(self, workspace: Workspace) -> None:
        self.session = session = workspace.session
        self._shown: object = None
        self.picker = ClassPicker(workspace)
        self._later = delayed(self.picker, SETTLING, self._display)
        self.spectrum, self.images = ChartView(interactive=True), ChartView(interactive=True)
        self.spectrum.dragged.connect(session.set_rank)
        self.images.picked.connect(session.open_close_up)
        self.energy, self.note = ElidedLabel("muted"), ElidedLabel("muted")
        self._log = action_button(workspace.actions["log"])
        self._log.setObjectName("quiet")

    def panels(self) -> QVBoxLayout:
        values = Panel(
            "Singular values", self.picker, (self.spectrum, 1), row((self.energy, 1), self._log)
        )
        return column((values, 10), (Panel("Singular images", (self.images, 1), self.note), 9))

    def refresh(self) -> None:
        if not self.session.pen_is_down:
            self._display()
        elif not self._later.isActive():
            self._later.start()

    def _display(self) -> None:
        spectrum, log = self.session.spectrum, self.session.state.log_scale
        self.picker.refresh()
        shows = spectrum, spectrum and spectrum.cut, log, self.images.font()
        if shows == self._shown:
            return
        self._shown = shows
        self.energy.show_text(spectrum.energy() if spectrum else "")
        self.note.show_text(spectrum.note if spectrum else "")
        if spectrum:
            self.spectrum.display(spectra.singular_values([spectrum], log, spectrum.cut))
            self.images.display(spectra.singular_images(spectrum, IMAGES))
        else:
            self.spectrum.clear()
            self.images.clear()
