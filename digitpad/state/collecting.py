"""The collection on show: changing it with undo, and keeping its card in step with it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from digitpad.base.arrays import Floats
from digitpad.data.choice import DataChoice
from digitpad.data.collection import LONGEST_TITLE, Collection, as_title, reserved_titles, unused
from digitpad.data.shelf import Example
from digitpad.data.store import COLLECTION, MY_DIGITS, Edit
from digitpad.features.batch import Batch
from digitpad.lab.training import Recipe
from digitpad.models.registry import METHODS
from digitpad.reading.verdict import judge
from digitpad.state.opened import Opened
from digitpad.state.session import Session
from digitpad.state.shown import MOST_CARDS, Card, State
from digitpad.state.taught import Change

FIRST_CLASSES = ("A", "B", "C")  # of a new collection, to be renamed at leisure


def current(session: Session) -> Collection:
    name = session.state.collection
    return Collection(
        session.store, name if name in session.taught.shelf.collections else MY_DIGITS
    )


def classes_of(session: Session) -> dict[str, list[Example]]:
    return session.taught.shelf.collections[current(session).name]


def class_in_hand(session: Session) -> str | None:
    """What the next drawing will be kept as; None if there is no class."""
    classes = classes_of(session)
    return (
        session.state.practised if session.state.practised in classes else next(iter(classes), None)
    )


def change(session: Session, edit: Edit, **values: object) -> None:
    """Undo also returns to the collection and the class that it concerns."""
    here = {"collection": current(session).name, "practised": session.state.practised}
    session.practice.history.perform(Change(edit, here | values))


def add_collection(session: Session) -> None:
    collection = unused_collection(session)
    change(session, collection.listing(FIRST_CLASSES), collection=collection.name, practised="")


def unused_collection(session: Session, wish: str = "") -> Collection:
    plain = " ".join("".join(filter(str.isprintable, wish[: LONGEST_TITLE - 6])).split())
    name = unused(plain or "My symbols", [*session.taught.shelf.collections, *reserved_titles()])
    return Collection(session.store, name)


def rename_collection(session: Session, text: str) -> None:
    if (name := as_title(text)) != current(session).name:
        change(session, current(session).renaming(name), collection=name)


def delete_collection(session: Session) -> None:
    change(session, current(session).dropping(), collection=MY_DIGITS)


def add_class(session: Session) -> None:
    classes, collection = classes_of(session), current(session)
    letters = (chr(code) for code in range(ord("A"), ord("Z") + 1))
    label = next((one for one in letters if one not in classes), unused("Class", classes))
    change(session, collection.listing([*collection.classes(), label]), practised=label)


def rename_class(session: Session, old: str, text: str) -> None:
    """To another class's name, this merges the two."""
    if (new := current(session).label_for(text)) != old:
        change(session, current(session).renaming_class(old, new), practised=new)


def delete_class(session: Session) -> None:
    if (label := class_in_hand(session)) is not None:
        change(session, current(session).dropping_class(label))


def bring_in(session: Session, collection: Collection, edit: Edit) -> None:
    """Examples with classes of their own displace the unused ones of a new collection."""
    classes = session.taught.shelf.collections.get(collection.name, {})
    labels = [entry.label for entry in edit.put]
    if classes == {label: [] for label in FIRST_CLASSES} and classes.keys().isdisjoint(labels):
        edit = replace(edit, classes=collection.listing(labels).classes)
    change(session, edit, collection=collection.name, practised=labels[0])


def names_for_rows(
    session: Session, collection: Collection, rows: Sequence[Sequence[Floats]]
) -> list[str]:
    """For a sheet: the class that a row looks like, or else the next free one."""
    classes = session.taught.shelf.collections.get(collection.name, {})
    if collection.name == MY_DIGITS:
        return [*classes, *[""] * len(rows)][: len(rows)]
    opened = opened_of(session) if collection.name == current(session).name else None
    free = [label for label, examples in classes.items() if not (opened and examples)]
    names: list[str] = []
    for images in rows:
        verdicts = judge(opened.model, Batch(np.stack(images))) if opened else []
        votes = Counter(verdict.label for verdict in verdicts if verdict.is_known)
        alike = [label for label, count in votes.items() if count > len(images) / 2]
        left = [label for label in free if label not in names]
        names.append([*alike, *left, unused("Class", [*classes, *names])][0])
    return names


def card_of(session: Session) -> Card | None:
    wanted = COLLECTION + current(session).name
    return next((c for c in session.state.cards if c.collection and c.id == wanted), None)


def opened_of(session: Session) -> Opened | None:
    """While it trains again, the model from before."""
    return session.models.get(card.id) if (card := card_of(session)) else None


def can_train(session: Session) -> bool:
    return sum(map(bool, classes_of(session).values())) > 1


def show_card(session: Session, method: str) -> None:
    card = _card(current(session).name, method)
    if (before := card_of(session)) and before.recipe != card.recipe:  # its k was another's
        values = session.state.values
        session.update(values={name: values[name] for name in values if name != card.id})
    session.update(own_method=method)
    session.show_card(_up_to_date(session, card))


class CardKeeper:
    """Has a collection's cards trained again when it changes, and closes them when it goes."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self._seen: object = None

    def follow(self) -> None:
        session = self.session
        if not session.taught.is_loaded:
            return
        shelf, cards = session.taught.shelf, session.state.cards
        kept = [c for c in cards if not c.collection or c.collection in shelf.collections]
        if (fresh := tuple(_up_to_date(session, card) for card in kept or cards)) != cards:
            session.update(cards=fresh)
        name = current(session).name
        seen = (name, shelf.edition(name)) if session.state.view == "My digits" else None
        # A few taught digits make a poor reader of digits, so theirs waits to be asked for.
        if seen and seen != self._seen and name != MY_DIGITS and can_train(session):
            if card := card_of(session):
                session.choose(card.id)
            elif len(fresh) < MOST_CARDS:
                method = session.state.own_method
                show_card(session, method if method in METHODS else State.own_method)
        self._seen = seen


def _card(name: str, method: str) -> Card:
    return Card(COLLECTION + name, name, recipe=Recipe(method, DataChoice(COLLECTION + name)))


def _up_to_date(session: Session, card: Card) -> Card:
    name = card.collection
    return replace(card, edition=session.taught.shelf.edition(name)) if name else card
