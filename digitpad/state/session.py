"""The state, with the models that it names and what they answer."""

import secrets
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from digitpad.base.errors import DigitpadError
from digitpad.data.choice import DataChoice
from digitpad.data.store import Store
from digitpad.explain.case import Case
from digitpad.explain.spectra import Spectrum, members, mnist_test
from digitpad.features.batch import Batch
from digitpad.lab.training import MNIST_TEST, Recipe
from digitpad.models.model import Model
from digitpad.reading.personal import Personal
from digitpad.reading.verdict import Verdict, in_frame
from digitpad.state.canvas_ink import Ink
from digitpad.state.history import History
from digitpad.state.opened import Opened
from digitpad.state.shown import MOST_CARDS, PEN_WIDTHS, Card, State, ViewName
from digitpad.state.sketch import Sketch
from digitpad.state.taught import Taught

SPARE = 8  # models that left the window stay ready, with their results, for a scene that returns


class Session:
    def __init__(self, state: State | None = None) -> None:
        self.state = state or State()
        self.changed: Callable[[], object] = lambda: None
        self.store_changed: Callable[[int], object] = lambda count: self.reload_taught()
        self.models: dict[str, Opened] = {}  # by card
        self.spare: deque[Opened] = deque(maxlen=SPARE)
        self.added: set[str] = set()  # the cards that the user made, as against a scene's
        self.scene_history = History(self)
        self.store, self.taught = Store(), Taught()
        self.sketch, self.page = Sketch(self, "drawing"), Sketch(self, "page")
        self.practice = Sketch(self, "practice")
        self.pen_is_down = False
        self.several: tuple[Ink | None, str] = (None, "")  # ink found to be a number, and its text
        self._fitted: tuple[object, Batch | None] = (None, None)
        self.last_taught: tuple[Ink | None, int] = (None, 0)  # and its id in the store
        self.rng = np.random.default_rng()  # picks the examples

    def update(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)
        if changes.keys() & {"cards", "values"}:
            self._follow_cards()
        self.changed()

    def restore(self, state: State) -> None:
        """Show another state. The user's drawings that this pushes aside are one Undo away."""
        scene = self.state.lesson and self.state.lesson.scene
        for sketch in (self.sketch, self.page, self.practice):
            if not scene or sketch.ink is not getattr(scene.state, sketch.name):
                sketch.load(getattr(state, sketch.name))
        self.update(**vars(state))

    def open(self, opened: Opened) -> None:
        """Take in a card's model."""
        self._put_by(self.models.get(opened.card.id))
        self.models[opened.card.id] = opened
        self.update(cards=self.state.cards)

    def _put_by(self, opened: Opened | None) -> None:
        if opened and opened.is_repeatable and opened not in self.spare:
            self.spare.append(opened)

    def add(self, model: Model, file: str = "", recipe: Recipe | None = None) -> Card:
        """Give a model a new card, and choose it."""
        card = Card(secrets.token_hex(4), model.name, file, recipe)
        self.added.add(card.id)
        self.show_card(card)
        self.open(Opened(card, model))
        return card

    def show_card(self, card: Card) -> None:
        """Add a card or change the one with its id, and choose it."""
        cards = {one.id: one for one in (*self.state.cards, card)}
        if len(cards) > MOST_CARDS:
            raise DigitpadError(f"{MOST_CARDS} models are open; close one first")
        self.update(cards=tuple(cards.values()))
        self.choose(card.id)

    def _follow_cards(self) -> None:
        cards = {card.id: card for card in self.state.cards}
        for name in self.models.keys() - cards.keys():
            self._put_by(self.models[name])
        self.models = {name: self.models[name] for name in cards if name in self.models}
        for name, opened in self.models.items():
            value = self.state.values.get(name, opened.usual_value)
            opened.model.value = opened.stops[opened.stop_near(value)]
            opened.model.name = cards[name].name or opened.model.method

    def choose(self, card: str) -> None:
        self.update(**{"reader" if self.state.view == "Numbers" else "chosen": card})

    def choose_next(self) -> None:
        cards = self.state.cards
        self.choose(cards[(cards.index(self.card) + 1) % len(cards)].id)

    @property
    def card(self) -> Card:
        state = self.state
        chosen = state.reader if state.view == "Numbers" else state.chosen
        return next((card for card in state.cards if card.id == chosen), state.cards[-1])

    @property
    def opened(self) -> Opened | None:
        """The chosen card's; None while it loads."""
        return self.models.get(self.card.id)

    @property
    def model(self) -> Model | None:
        return opened.model if (opened := self.opened) else None

    @property
    def step(self) -> int:
        return opened.stop_near(opened.model.value) if (opened := self.opened) else 0

    def set_step(self, step: int) -> None:
        """Move k (or c) to a stop of the slider."""
        if opened := self.opened:
            value = opened.stops[min(max(step, 0), len(opened.stops) - 1)]
            self.update(values=self.state.values | {self.card.id: float(value)})

    def set_rank(self, rank: float) -> None:
        """Move k (or c) to the stop that keeps nearest to this many components."""
        if opened := self.opened:
            model, step = opened.model, self.step
            misses = [abs(model.rank_at(model.learned_, value) - rank) for value in opened.stops]
            self.set_step(min(range(len(misses)), key=lambda i: (misses[i], abs(i - step))))

    @property
    def test_data(self) -> DataChoice:
        return self.state.test_data or (self.opened.test_data if self.opened else MNIST_TEST)

    @property
    def current_sketch(self) -> Sketch:
        return {"Numbers": self.page, "My digits": self.practice}.get(self.state.view, self.sketch)

    @property
    def history(self) -> History:
        """Each canvas has its own, and other changes go with the canvas of their view."""
        return self.current_sketch.history

    def set_pen(self, width: int) -> None:
        self.update(pen=min(max(width, PEN_WIDTHS[0]), PEN_WIDTHS[-1]))

    def load_example(self, name: str | None = None) -> None:
        """Put an image of this class or of any on the canvas: a test image, if it is a digit."""
        if not (model := self.model):
            return
        name = name or str(self.rng.choice(model.record.names))
        if model.record.has_digits:
            row = self.rng.choice(np.flatnonzero(mnist_test().labels == int(name)))
            image, caption = mnist_test().image(row), f"MNIST test image {row:,}, labelled {name}"
        else:
            images = members(model, model.record.index_of(name)).plain
            image, caption = self.rng.choice(images), f"A training image of {name}"
        self.sketch.load(Ink.of_image(image, caption))

    @property
    def fitted(self) -> Batch | None:
        """The square canvas as every model is given it; None if it is empty."""
        ink, pen = self.state.drawing, self.state.pen
        if (ink, pen) != self._fitted[0]:
            self._fitted = (ink, pen), None if ink.blank else Batch(ink.fitted(pen)[None])
        return self._fitted[1]

    def verdict_of(self, card: Card) -> Verdict | None:
        """Worked out when it is asked for, so it is never stale, and nobody waits for another's."""
        opened, fitted = self.models.get(card.id), self.fitted
        return opened.verdict(fitted, self.personal) if opened and fitted else None

    @property
    def number(self) -> str:
        """The text on the square canvas if it is several digits, and else empty."""
        ink, text = self.several
        if ink is not self.state.drawing or not (self.model and self.model.record.has_digits):
            return ""
        fitted, personal = self.fitted, self.personal
        return "" if fitted and personal and personal.familiarity(fitted) > 0.9 else text

    @property
    def verdict(self) -> Verdict | None:
        return self.verdict_of(self.card)

    @property
    def case(self) -> Case | None:
        """The method's own winner against the rival, before the user's digits have their say."""
        model, fitted, verdict = self.model, self.fitted, self.verdict
        if not (model and fitted and verdict):
            return None
        return Case.of(model, in_frame(model, fitted), verdict.scores, self.state.rival)

    @property
    def shown_class(self) -> int:
        """The index of the picked class, or else of the answer."""
        names = self.model.record.names if self.model else []
        wishes = self.state.pinned, self.verdict.label if self.verdict else None, "3"
        return next((names.index(name) for name in wishes if name in names), 0)

    @property
    def spectrum(self) -> Spectrum | None:
        return self.opened.spectrum(self.shown_class, self.state.shared) if self.opened else None

    def some_classes(self, most: int) -> list[int]:
        """All the classes or, of many, the compared ones and those around the one on show."""
        names = self.model.record.names if self.model else []
        start = max(min(self.shown_class - most // 2, len(names) - most), 0)
        picked = [names.index(name) for name in self.state.compared if name in names]
        around = range(start, min(start + most, len(names)))
        return sorted(list(dict.fromkeys([*picked[-most:], *around]))[:most])

    def turn_to(self, page: str, view: ViewName | None = None) -> None:
        """Open a page of a view, by default of the current one."""
        view, state = view or self.state.view, self.state
        enlarged = state.enlarged if view == state.view == "Draw" else ""  # its pages share a panel
        self.update(view=view, pages=state.pages | {view: page}, enlarged=enlarged)

    def open_close_up(self, j: int) -> None:
        self.update(singular=j)
        self.turn_to("Close-up", "Atlas")

    def step_class(self, by: int) -> None:
        if model := self.model:
            names = model.record.names
            self.update(pinned=names[(self.shown_class + by) % len(names)], shared=False)

    def toggle_following(self) -> None:
        names = self.model.record.names if self.model else [None]
        self.update(pinned=names[self.shown_class] if self.state.pinned is None else None)

    def toggle(self, field: str, name: str) -> None:
        """Add a name to one of the state's tuples, or take it out."""
        names = getattr(self.state, field)
        rest = tuple(other for other in names if other != name)
        self.update(**{field: rest if name in names else (*names, name)})

    @property
    def personal(self) -> Personal | None:
        return self.taught.personal if self.state.uses_lessons else None

    def reload_taught(self) -> None:
        self.taught = self.taught.reloaded(self.store)
        self.changed()
