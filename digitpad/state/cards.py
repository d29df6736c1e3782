"""Closing cards, and the experiment: a card that is trained again whenever its recipe changes."""

from dataclasses import dataclass, replace

from digitpad.base.arrays import DIGITS
from digitpad.lab.training import TEXTBOOK, Recipe
from digitpad.state.opened import USUAL_TRAINING
from digitpad.state.session import Session
from digitpad.state.shown import Card

EXPERIMENT = "experiment"
TEXTBOOK_VALUES = {"subspace": 15}  # the exercise stops there


@dataclass(frozen=True)
class CloseCard:
    id: str

    def take(self, session: Session) -> "CloseCard | ReopenCard":
        cards = session.state.cards
        rest = tuple(card for card in cards if card.id != self.id)
        if len(rest) in (0, len(cards)):  # the last card stays
            return self
        session.update(cards=rest)
        return next(ReopenCard(card, i) for i, card in enumerate(cards) if card.id == self.id)


@dataclass(frozen=True)
class ReopenCard:
    card: Card
    place: int

    def take(self, session: Session) -> CloseCard:
        rest = [card for card in session.state.cards if card.id != self.card.id]
        session.update(cards=(*rest[: self.place], self.card, *rest[self.place :]))
        session.choose(self.card.id)
        return CloseCard(self.card.id)


def recipe_in_use(session: Session) -> Recipe | None:
    """How the chosen model was trained or, if that is not known, the nearest to it."""
    if session.card.recipe or not (model := session.model):
        return session.card.recipe
    classes = tuple(model.record.names) if model.record.has_digits else ()
    data = replace(USUAL_TRAINING, classes=() if len(classes) == DIGITS else classes)
    return Recipe(model.method, data, None, {"straighten": model.straighten})


def try_recipe(session: Session, recipe: Recipe, value: float | None) -> None:
    """Make this the experiment, with its k or c at `value`, or else at its usual one."""
    values = {name: one for name, one in session.state.values.items() if name != EXPERIMENT}
    session.update(values=values | ({} if value is None else {EXPERIMENT: float(value)}))
    session.show_card(Card(EXPERIMENT, "Experiment", recipe=recipe))


def vary(session: Session, recipe: Recipe) -> None:
    """Try a changed recipe, and leave the slider where it was put."""
    try_recipe(session, recipe, wished_value(session))


def wished_value(session: Session) -> float | None:
    """The chosen card's k as it was asked for, even if the model's rank is lower."""
    card, opened = session.card, session.opened
    is_own = card.id != EXPERIMENT and opened is not None and opened.model.control.whole
    return session.state.values.get(card.id, opened.usual_value if opened and is_own else None)


def try_textbook(session: Session, name: str) -> None:
    try_recipe(session, TEXTBOOK[name], TEXTBOOK_VALUES.get(name))
    session.update(test_data=None)
