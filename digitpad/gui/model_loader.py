"""Gets each card its model, in the background, and puts newly trained ones in the library."""

from collections.abc import Callable
from copy import copy
from functools import partial
from math import inf
from pathlib import Path

from digitpad.base.errors import DigitpadError
from digitpad.gui.kit.tasks import Tasks
from digitpad.lab.training import Recipe, usual_test_data, with_test_accuracy
from digitpad.models.library import Library, shown_name
from digitpad.models.model import Model
from digitpad.state import opened
from digitpad.state.cards import EXPERIMENT, CloseCard, wished_value
from digitpad.state.opened import Opened, Stage
from digitpad.state.session import Session
from digitpad.state.shown import Card

FEW_IMAGES = 5000  # a model of so few is trained for the whole slider


class ModelLoader:
    def __init__(
        self,
        session: Session,
        tasks: Tasks,
        say: Callable[[str], None],
        warn: Callable[[str], None],
    ) -> None:
        self.session, self.tasks, self.say, self.warn = session, tasks, say, warn
        self.problems: dict[str, str] = {}  # why a card has no model
        self._asked: dict[str, Card] = {}
        self._trainings = 0

    def follow_cards(self) -> None:
        """Start on whatever the state names and the session lacks, the chosen card first."""
        session, cards = self.session, {card.id: card for card in self.session.state.cards}
        for name in self._asked.keys() - cards.keys():
            del self._asked[name]
            self.tasks.cancel(f"card {name}")
        for card in (session.card, *cards.values()):
            if card.collection and not (session.taught.is_loaded or session.taught.problem):
                continue
            if not (asked := self._asked.get(card.id)) or not asked.has_model_of(card):
                self._asked[card.id] = card
                self._start(card)

    def status(self, card: Card) -> str:
        """Why the card's own model is not there; empty if it is."""
        have = self.session.models.get(card.id)
        if have and have.card.has_model_of(card):
            return ""
        if f"card {card.id}" in self.tasks.jobs or card != self._asked.get(card.id):
            return "Training…" if card.needs_training else "Loading…"
        return self.problems.get(card.id, "Stopped. Click its card to start again.")

    def choose(self, card: Card) -> None:
        """And try again, if its model was cancelled or could not be had."""
        have = self.session.models.get(card.id)
        is_whole = have and have.is_complete and have.card.has_model_of(card)
        if not is_whole and f"card {card.id}" not in self.tasks.jobs:
            self._asked.pop(card.id, None)
        self.session.choose(card.id)

    def _start(self, card: Card) -> None:
        session, lane = self.session, f"card {card.id}"
        self.problems.pop(card.id, None)
        for have in (session.models.get(card.id), *session.spare):
            if have and have.is_complete and have.card.has_model_of(card):
                self.tasks.cancel(lane)
                session.open(have)
                return

        def fail(error: Exception) -> None:
            self.problems[card.id] = str(error)
            if (have := session.models.get(card.id)) and not have.card.has_model_of(card):
                del session.models[card.id]  # an earlier recipe's must not pass for it
            self.say(str(error))
            session.changed()

        def take(result: tuple[Model, Stage]) -> None:
            session.open(Opened(card, *result))

        if card.recipe and card.needs_training:
            work = partial(opened.train, card.recipe, session.state.values.get(card.id))
            classes = session.taught.shelf.collections.get(card.collection, {}).values()
            is_quick = bool(card.collection) and sum(map(len, classes)) <= opened.QUICK_IMAGES
            is_heavy = not (is_quick or opened.is_light(card.recipe))
            self.tasks.run(lane, work, take, fail, "Training" * (not is_quick), is_heavy)
        else:
            self.tasks.run(lane, partial(_load, card), take, fail)

    def open_file(self, path: Path, name: str = "") -> None:
        """A model file gets a card only once it is known to open."""
        path = path.absolute()

        def show(model: Model) -> None:
            model.name = name or shown_name(model.name, path)
            for card in self.session.state.cards:
                if card.file == str(path):
                    CloseCard(card.id).take(self.session)
            self.session.add(model, str(path))
            self.say(
                f"Opened {model.name}: {model.method}, trained on {model.record.count:,} images."
            )

        work = partial(_load, Card("", file=str(path)))
        self.tasks.run(f"open {path}", work, lambda result: show(result[0]), label="Opening")

    def train(self, recipe: Recipe, name: str) -> None:
        """A new model for the library, with a card of its own."""
        self._trainings += 1
        self._train(str(self._trainings), recipe, name, FEW_IMAGES, None)

    @property
    def can_keep(self) -> bool:
        is_keeping = self.tasks.jobs.keys() & {f"train {EXPERIMENT}", f"keep {EXPERIMENT}"}
        return (
            self.session.card.id == EXPERIMENT
            and self.session.opened is not None
            and not is_keeping
        )

    def keep_experiment(self, name: str) -> None:
        card, have, value = self.session.card, self.session.opened, wished_value(self.session)
        if self.can_keep and card.recipe and have:
            name = name.strip() or card.recipe.suggested_name
            if have.is_complete and have.card.has_model_of(card):
                (model := copy(have.model)).value = have.usual_value
                self._keep(EXPERIMENT, card.recipe, name, value, model)
            else:
                self._train(EXPERIMENT, card.recipe, name, inf, value)
            self.session.changed()

    def _train(
        self, lane: str, recipe: Recipe, name: str, widest_up_to: float, value: float | None
    ) -> None:
        work = partial(recipe.train, widest_up_to=widest_up_to)
        done = partial(self._keep, lane, recipe, name, value)
        self.tasks.run(f"train {lane}", work, done, None, f"Training {recipe.method}", True)

    def _keep(
        self, lane: str, recipe: Recipe, name: str, value: float | None, model: Model
    ) -> None:
        session = self.session

        def save() -> tuple[str, str]:
            model.name = name
            if value is not None and value in model.values:
                model.value = model.values[list(model.values).index(value)]
            try:
                return str(Library().add(opened.warmed_up(model), name)), ""
            except DigitpadError as error:
                return "", str(error)

        def show(result: tuple[str, str]) -> None:
            file, problem = result
            session.add(model, file, recipe)
            if any(one.id == EXPERIMENT and one.recipe == recipe for one in session.state.cards):
                CloseCard(EXPERIMENT).take(session)
            if problem:
                self.warn(
                    f"“{name}” is trained and open, but could not be saved in your library: "
                    f"{problem}\n\nModel ▸ Save a copy can put it elsewhere."
                )
            else:
                self.say(f"“{model.name}” is in your library.")

        self.tasks.run(f"keep {lane}", save, show)


def _load(card: Card) -> tuple[Model, Stage]:
    model = opened.load(card)
    if len(model.record.test_accuracy) != len(model.values) and (test := usual_test_data(model)):
        with_test_accuracy(model, test)
    return model, "complete"
