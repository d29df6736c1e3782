"""How a collection's model does on examples that were left out, and what to do about it."""

from collections.abc import Sequence
from copy import copy
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from digitpad.base.labels import shortened
from digitpad.data.shelf import Example
from digitpad.explain.charts import Gallery, Tile
from digitpad.gui.charts.chart_view import ChartView
from digitpad.gui.kit.layout import ElidedLabel, choice, column, offer, row, yielding
from digitpad.gui.kit.messages import complaints
from digitpad.gui.workspace import Workspace, delayed
from digitpad.lab.self_test import SelfTest, self_test
from digitpad.models.registry import METHODS
from digitpad.state import collecting
from digitpad.state.opened import QUICK_IMAGES, Opened

LANE = "self-test"
SETTLING = 250  # ms; a slider on its way starts nothing
MOST_SUSPECTS = 4
MOST_CONFUSED = 8


class SelfTestPanel(QWidget):
    suspect_picked = Signal(object)  # an Entry

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace, self.session = workspace, workspace.session
        self.read_as: dict[int, str] = {}  # by id, for the examples that look mislabelled
        self._asked: object = None
        self._shown: tuple[str, SelfTest] | None = None  # stays until the next is there
        self._problem = ""
        self._suspects: list[Example] = []
        self._soon = delayed(self, SETTLING, self._start)
        self.score, self.advice = ElidedLabel("heading"), ElidedLabel("muted")
        self.methods = yielding(choice("The method of this collection's model", ()))
        self.methods.setPlaceholderText("Train a model…")
        self.methods.activated.connect(self._pick_method)
        self.confusion, self.suspects = ChartView(), ChartView(interactive=True)
        self.suspects.picked.connect(lambda i: self.suspect_picked.emit(self._suspects[i].entry))
        top = row((self.score, 2), (self.methods, 1))
        charts = row((self.confusion, 3), (self.suspects, 2))
        self.setLayout(column(top, self.advice, (charts, 1), gap=4))

    def refresh(self) -> None:
        session, card = self.session, collecting.card_of(self.session)
        titles = {name: method.title for name, method in METHODS.items()}
        offer(self.methods, titles, card and card.recipe and card.recipe.method)
        self.methods.setEnabled(collecting.can_train(session))
        opened, name = self._ready(), collecting.current(session).name
        if self._asked != (question := opened and (opened, opened.model.value)):
            self._asked, self._problem = question, ""
            self.workspace.tasks.cancel(LANE)
            self._soon.start()
        if not collecting.can_train(session):
            self._clear("A model appears once two classes have an example.")
        elif not card:
            self._clear("Choose a method to train a model on these alone.")
        elif opened and opened.self_test:
            self._display(name, opened.self_test)
        elif self._problem or not (self._shown and self._shown[0] == name):
            self._clear(self._problem or self.workspace.loader.status(card) or "Testing…")

    def _ready(self) -> Opened | None:
        """The collection's model, if it has learned from just what is there now."""
        opened, shelf = collecting.opened_of(self.session), self.session.taught.shelf
        card = collecting.card_of(self.session)
        if not (opened and card and opened.is_complete and opened.card.has_model_of(card)):
            return None
        return opened if card.edition == shelf.edition(card.collection) else None

    def _start(self) -> None:
        if not (opened := self._ready()) or opened.self_test:
            return
        model, data = copy(opened.model), self.session.taught.shelf.dataset(opened.card.collection)

        def take(test: SelfTest) -> None:
            opened.results[SelfTest, model.value] = test
            self.session.changed()

        def fail(error: Exception) -> None:
            self._problem = str(error)
            self.session.changed()

        is_heavy = not model.classes_apart or len(data) > QUICK_IMAGES
        work = partial(self_test, model, data)
        self.workspace.tasks.run(LANE, work, take, fail, "Testing" * is_heavy, is_heavy)

    def _clear(self, advice: str) -> None:
        self._shown, self.read_as = None, {}
        self.score.show_text("Self-test")
        self.advice.show_text(advice)
        self.confusion.clear("Its confusions appear here.")
        self.suspects.clear()

    def _display(self, name: str, test: SelfTest) -> None:
        classes = collecting.classes_of(self.session)
        empty = [label for label, examples in classes.items() if not examples]
        needy = empty or [test.names[i] for i in [test.neediest()] if i is not None]
        self.advice.show_text(
            f"Most in need of examples: {needy[0]}" if needy else "Every class has enough examples."
        )
        if self._shown and self._shown[1] is test:
            return
        self._shown, (confusion,) = (name, test), test.confusions.values()
        right = f"{confusion.total - confusion.errors:,} of {confusion.total:,}"
        self.score.show_text(f"{confusion.accuracy:.0%} right, {test.kind} ({right})")
        self.confusion.display(confusion.heatmap("Confusions", MOST_CONFUSED))
        examples, places = self.session.taught.shelf.examples(name), test.suspects()
        self._suspects = [examples[row] for row in test.rows[places]]
        answers = [test.names[answer] for answer in test.answers[places, 0]]
        self.read_as = {e.entry.id: one for e, one in zip(self._suspects, answers, strict=True)}
        self._show_suspects(self._suspects[:MOST_SUSPECTS])

    def _show_suspects(self, suspects: Sequence[Example]) -> None:
        tiles = [
            Tile(
                f"{shortened(entry.label, 5)} → {shortened(self.read_as[entry.id], 5)}", image / 255
            )
            for entry, image in suspects
        ]
        if tiles:
            self.suspects.display(Gallery("Mislabelled?", tiles))
        else:
            self.suspects.clear("No example looks mislabelled.")

    def _pick_method(self) -> None:
        with complaints(self):
            collecting.show_card(self.session, self.methods.currentData())
