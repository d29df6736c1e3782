"""The Draw view: the canvas, the answer with its reasons, and the class browser."""

import numpy as np
from PySide6.QtWidgets import QSizePolicy

from digitpad.explain.charts import GREY, RIVAL, Gallery, Plot, Series, Tile
from digitpad.gui.charts.chart_view import ChartView
from digitpad.gui.charts.score_bars import ScoreBars
from digitpad.gui.dialogs.messages import complaints
from digitpad.gui.session import PEN_WIDTHS
from digitpad.gui.views.view import View
from digitpad.gui.widgets.answer_box import AnswerBox
from digitpad.gui.widgets.canvas import Canvas
from digitpad.gui.widgets.class_browser import ClassBrowser
from digitpad.gui.widgets.digit_buttons import DigitButtons
from digitpad.gui.widgets.layout import column, label, panel, row, show_on, slider, yielding
from digitpad.gui.widgets.why_panel import WhyPanel
from digitpad.gui.workspace import Workspace
from digitpad.models.explanation import Case
from digitpad.models.model import Model


class DrawView(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        session = self.session
        self.sketch = session.sketch

        self.canvas = Canvas(session, session.sketch)
        self.pen = slider("Pen width", PEN_WIDTHS[0], PEN_WIDTHS[-1], session.set_pen)
        self.steps = ChartView()
        self.steps.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.steps.setFixedHeight(int(7.5 * self.fontMetrics().height()))
        self.answer = AnswerBox()
        self.scores = ChartView(interactive=True, bodies={Plot: ScoreBars})
        self.scores.picked.connect(self._pick_rival)
        self.teach = DigitButtons("That was a {}: keep this drawing and learn from it", False)
        self.teach.picked.connect(self.teach_as)
        self.why, self.browser = WhyPanel(session), ClassBrowser(workspace)

        drawing = panel(
            (self.canvas, 1),
            row(
                self.buttons("pen", "eraser"),
                label("Width", "muted"),
                (self.pen, 1),
                self.buttons("pixels"),
            ),
            row(self.buttons("undo", "redo", "clear"), None, self.buttons("random")),
            self.steps,
        )
        answering = panel(self.answer, (self.scores, 1), row(label("That was a"), (self.teach, 1)))
        middle = column((answering, 1), (panel((self.why, 1)), 1))
        self.setLayout(row((yielding(drawing), 31), (middle, 37), (yielding(self.browser), 32)))
        yielding(answering)

    def text(self) -> str:
        verdict = self.session.verdict
        return (self.session.number or str(verdict.digit)) if verdict else ""

    def teach_as(self, digit: int) -> None:
        with complaints(self):
            self.workspace.teach(digit, self.session.sketch)

    def refresh(self) -> None:
        session = self.session
        model, verdict, case = session.model, session.verdict, session.case
        self.canvas.refresh()
        show_on(self.pen, session.pen)
        self.teach.setEnabled(verdict is not None)
        if model and verdict and case:
            if session.number:
                self.answer.display_number(session.number)
            else:
                self.answer.display(verdict)
            self.steps.display(self._normalising(model, case))
            self.scores.display(_score_bars(model, case))
        else:
            waiting = session.absent.get(session.method, "Loading the models…")
            self.answer.display_hint(
                "No digit yet", "The answer follows your pen." if model else waiting
            )
            self.steps.clear(
                "The steps from your drawing to\nwhat the classifier sees appear here."
            )
            self.scores.clear("Each digit's score appears here.")
        self.why.refresh()
        self.browser.refresh()

    def _pick_rival(self, digit: int) -> None:
        self.session.update(rival=None if digit == self.session.rival else digit)

    def _normalising(self, model: Model, case: Case) -> Gallery:
        ink = self.session.sketch.ink
        images = {"drawn": ink.as_drawn(self.session.pen), "→ fitted": case.batch.plain[0]}
        if model.straighten:
            images["→ straightened"] = case.batch.images(True)[0]
        tiles = [Tile(caption, image) for caption, image in images.items()]
        return Gallery(ink.caption or "What the classifier sees", tiles, len(tiles))


def _score_bars(model: Model, case: Case) -> Plot:
    others = np.array([digit for digit in model.classes_.tolist() if digit not in case.pair], int)
    groups = {
        "winner": (np.array([case.winner]), None),
        "rival": (np.array([case.rival]), RIVAL),
        "others": (others, GREY),
    }
    series = [
        Series(name, x, case.scores[x], "bars", colour) for name, (x, colour) in groups.items()
    ]
    direction = "lowest" if model.lowest_wins else "highest"
    title = f"The {direction} {model.score_name} wins. Click a rival"
    return Plot(title, "digit", model.score_name, series, ticks=list("0123456789"))
