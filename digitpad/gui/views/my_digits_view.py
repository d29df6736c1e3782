"""The My digits view: collections of the user's own drawings, and the model that each trains."""

from PySide6.QtCore import QMimeData

from digitpad.base.labels import shortened
from digitpad.data.store import Entry
from digitpad.explain import spectra
from digitpad.explain.case import Case, score_bars
from digitpad.features.batch import Batch
from digitpad.gui.charts.chart_view import ChartView
from digitpad.gui.importer import DRAWINGS, Importer
from digitpad.gui.kit.layout import ElidedLabel, Panel, column, row
from digitpad.gui.kit.paths import file_to_save
from digitpad.gui.views.view import View
from digitpad.gui.widgets.class_list import ClassList
from digitpad.gui.widgets.example_list import ExampleList
from digitpad.gui.widgets.practice import Practice
from digitpad.gui.widgets.self_test_panel import SelfTestPanel
from digitpad.gui.workspace import Workspace
from digitpad.reading.verdict import in_frame
from digitpad.state import collecting
from digitpad.state.opened import Opened

IMAGES = 4
BARS = 6
LETTERS = 15  # of a class's name


class MyDigitsView(View):
    shows_answers = False

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.importer, self.practice = Importer(workspace), Practice(workspace)
        self.classes, self.examples = ClassList(workspace), ExampleList(workspace)
        self.test = SelfTestPanel(workspace)
        self.test.suspect_picked.connect(self._go_to)
        self.answer, self.scores, self.images = ElidedLabel("muted"), ChartView(), ChartView()
        self._images_show: object = None
        self._scores_show: object = None

        drawing = column(
            (Panel("Canvas", (self.practice, 1)), 2), (Panel("Examples", (self.examples, 1)), 1)
        )
        inside = row(
            (Panel("Answer", (self.scores, 1), self.answer), 3),
            (Panel("Singular images", (self.images, 1)), 2),
        )
        model = column((inside, 4), (Panel("Self-test", (self.test, 1)), 5))
        self.setLayout(row((Panel("Classes", (self.classes, 1)), 23), (drawing, 30), (model, 47)))

    def takes(self, mime: QMimeData) -> bool:
        return self.importer.takes(mime)

    def export_drawings(self) -> None:
        collection = collecting.current(self.session)
        name = f"{collection.name}.ndjson"
        if path := file_to_save(self, "Export the collection", name, DRAWINGS):
            collection.export_file(path)
            self.workspace.said.emit(f"Exported to {path}")

    def refresh(self) -> None:
        self.practice.refresh()
        if not self.session.pen_is_down:
            self.classes.refresh()
            self.test.refresh()
            self.examples.refresh(self.test.read_as)
        opened = collecting.opened_of(self.session)
        self._show_scores(opened)
        self._show_images(opened)

    def _show_scores(self, opened: Opened | None) -> None:
        """Of the canvas or, while that is blank, of an example."""
        ink, examples = self.session.practice.ink, self.examples
        example = [*examples.model.examples[-1:], *examples.selected()[:1]]
        shows = opened, opened and opened.model.value, ink, [one.entry for one in example]
        if shows == self._scores_show:
            return
        self._scores_show = shows
        if not opened or (ink.blank and not example):
            self.answer.show_text("")
            self.scores.clear("Each class's score appears here.")
            return
        image = (
            example[-1].image.astype("f4") / 255
            if ink.blank
            else ink.fitted(self.session.state.pen)
        )
        verdict = opened.verdict(fitted := Batch(image[None]), None)
        self.scores.display(
            score_bars(Case.of(opened.model, in_frame(opened.model, fitted), verdict.scores), BARS)
        )
        if ink.blank:
            self.answer.show_text(
                f"For the {'selected' if examples.selected() else 'newest'} example"
            )
        elif not verdict.is_known:
            self.answer.show_text("Your drawing is like none of the classes")
        elif verdict.sure:
            self.answer.show_text(f"Your drawing: {shortened(verdict.label, 2 * LETTERS)}")
        else:
            best, second = (shortened(str(n), LETTERS) for n in (verdict.label, verdict.runner_up))
            self.answer.show_text(f"Not sure: {best} or {second}")

    def _show_images(self, opened: Opened | None) -> None:
        label = collecting.class_in_hand(self.session)
        shows = opened, opened and opened.model.value, label
        if shows == self._images_show:
            return
        self._images_show = shows
        if opened and label in opened.model.record.names:
            spectrum = opened.spectrum(opened.model.record.index_of(label))
            self.images.display(spectra.singular_images(spectrum, IMAGES))
        else:
            self.images.clear("The class's singular images appear here.")

    def _go_to(self, entry: Entry) -> None:
        self.session.update(practised=entry.label)
        self.refresh()
        self.examples.select(entry)
