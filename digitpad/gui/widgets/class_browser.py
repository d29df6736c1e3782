"""One class's singular values, with the line at k, and its singular images."""

from PySide6.QtWidgets import QWidget

from digitpad.gui.charts.chart_view import ChartView
from digitpad.gui.widgets.digit_buttons import DigitButtons
from digitpad.gui.widgets.layout import action_button, column, label, panel, row, yielding
from digitpad.gui.workspace import Workspace, delayed
from digitpad.lab import atlas

MOST_IMAGES = 64
SETTLING = 120  # ms; in mid-stroke the answer flickers, and the browser need not


class ClassBrowser(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.session = session = workspace.session
        self._shown: object = None
        self._later = delayed(self, SETTLING, self._display)
        self.classes = DigitButtons("Show class {}")
        self.classes.picked.connect(lambda digit: session.update(pinned=digit))
        self.spectrum, self.images = ChartView(interactive=True), ChartView(interactive=True)
        self.spectrum.dragged.connect(session.set_rank)
        self.images.picked.connect(lambda index: session.set_rank(index + 1))
        self.energy, self.note = yielding(label(role="muted")), label(role="muted", wrap=True)
        follow, log = (action_button(workspace.actions[name]) for name in ("follow", "log"))
        upper = panel(
            row(label("Class", "heading"), (self.classes, 1), follow, gap=4),
            (self.spectrum, 1),
            row((self.energy, 1), log),
        )
        self.setLayout(column((upper, 1), (panel((self.images, 1), self.note), 1)))

    def refresh(self) -> None:
        if not self.session.sketch.pen_is_down:
            self._display()
        elif not self._later.isActive():
            self._later.start()

    def _display(self) -> None:
        session, model, digit = self.session, self.session.model, self.session.shown_class
        self.classes.display([digit], model.classes_ if model else ())
        if model is None:
            self._shown = None
            self.spectrum.clear()
            self.images.clear()
            return
        components = model.components(digit)
        state = model, model.value, components.per_digit and digit, session.log_scale
        if state == self._shown:
            return
        self._shown, rank = state, model.rank_at(model.value)
        self.spectrum.display(atlas.spectra(model, [digit], session.log_scale, rank))
        self.energy.setText(
            f"The first {rank} keep {components.energy_kept(rank):.1%} of the energy"
        )
        title = f"Singular images{atlas.whose(components, [digit])}"
        self.images.display(atlas.singular_images(components, MOST_IMAGES, rank, title))
        self.note.setText(components.note)
        self.note.setVisible(bool(components.note))
