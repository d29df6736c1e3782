"""The Draw view: the canvas, the answer with its reasons, and one class's singular images."""

from PySide6.QtWidgets import QToolButton

from digitpad.explain.case import Case, score_bars
from digitpad.explain.charts import Gallery, Scores, Tile
from digitpad.gui.charts.chart_view import ChartView
from digitpad.gui.kit.layout import Panel, action_button, column, row
from digitpad.gui.views.view import View
from digitpad.gui.widgets.answer_box import AnswerBox
from digitpad.gui.widgets.canvas import Canvas
from digitpad.gui.widgets.class_browser import ClassBrowser
from digitpad.gui.widgets.objection import Objection
from digitpad.gui.widgets.why_panel import WhyPanel
from digitpad.gui.workspace import Workspace


class DrawView(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.canvas, self.steps = Canvas(self.session, self.session.sketch), ChartView()
        self.answer, self.scores = AnswerBox(), ChartView(interactive=True)
        self.scores.picked.connect(self._pick_rival)
        self.why, self.browser = WhyPanel(self.session), ClassBrowser(workspace)
        # A menu, so that it takes two deliberate clicks to teach.
        self.teach = action_button(workspace.actions["teach"])
        self.teach.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.lessons = action_button(workspace.actions["lessons"])
        self.objection = Objection(self.session)

        tools = row(self.buttons("eraser", "undo", "clear"), None, self.buttons("random"))
        drawing = column(
            (Panel("Canvas", (self.canvas, 1), self.objection, tools), 18),
            (Panel("Normalising", (self.steps, 1)), 7),
        )
        own = column(self.teach, self.lessons, gap=3)
        answering = Panel("Answer", row((self.answer, 1), own), (self.scores, 1))
        middle = column((answering, 1), (Panel("Reasons", (self.why, 1)), 1))
        self.setLayout(row((drawing, 29), (middle, 38), (self.browser.panels(), 33)))

    def text(self) -> str:
        verdict = self.session.verdict
        return (self.session.number or verdict.label) if verdict else ""

    def refresh(self) -> None:
        session = self.session
        verdict, case = session.verdict, session.case
        self.canvas.refresh()
        self.teach.setVisible(self.teach.isEnabled())
        self.objection.refresh()
        self.lessons.setVisible(self.teach.isEnabled() and session.taught.personal is not None)
        if verdict and case:
            if session.number:
                self.answer.display_number(session.number)
            elif session.opened and session.opened.stage == "scores":
                self.answer.display_guess(verdict.label)
            else:
                self.answer.display(verdict)
            self.steps.display(self._normalising(case))
            self.scores.display(score_bars(case))
        else:
            status = self.workspace.loader.status(session.card)
            self.answer.display_hint("No answer yet", "It follows your pen." * (not status))
            self.steps.clear("What the classifier sees appears here.")
            self.scores.clear(status or "Each class's score appears here.")
        self.why.refresh()
        self.browser.refresh()

    def _pick_rival(self, place: int) -> None:
        if isinstance(bars := self.scores.chart, Scores):
            name = bars.names[place]
            self.session.update(rival=None if name == self.session.state.rival else name)

    def _normalising(self, case: Case) -> Gallery:
        state = self.session.state
        images = {"drawn": state.drawing.as_drawn(state.pen), "fitted": case.batch.plain[0]}
        if case.model.straighten:
            images["straightened"] = case.image
        tiles = [Tile(caption, image) for caption, image in images.items()]
        return Gallery(state.drawing.caption or "What the classifier sees", tiles, len(tiles))
