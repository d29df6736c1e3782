"""Keeping a drawing as an example, with a word of warning if it looks like a slip."""

from dataclasses import replace

from digitpad.data.collection import Collection
from digitpad.data.store import MY_DIGITS, Edit
from digitpad.features.batch import Batch
from digitpad.models.registry import DEFAULT_METHOD, shipped_model
from digitpad.reading.verdict import Verdict, judge
from digitpad.state import collecting
from digitpad.state.canvas_ink import Ink
from digitpad.state.session import Session
from digitpad.state.taught import Change

EACH = 5  # examples of a class that are usually enough


def teach(session: Session, digit: str) -> None:
    """Keep the square canvas as this digit. A second thought replaces the first."""
    digits, ink, verdict = Collection(session.store, MY_DIGITS), session.sketch.ink, session.verdict
    taught_ink, number = session.last_taught
    if entry := session.store.entry(number) if taught_ink is ink else None:
        edit = digits.relabelling([entry], digit)
    else:
        edit = digits.adding([replace(ink.drawing(session.state.pen), word=digit)])
    objection = _objection(digit, verdict) or _objection(digit, _default_verdict(session, ink))
    back = Change(edit).take(session)
    session.last_taught = ink, number if entry else back.edit.drop[0]
    session.sketch.history.record(replace(back, objection=objection))


def keep(session: Session) -> None:
    """Keep the practice canvas as the class in hand, and clear it, in one step."""
    collection, label = collecting.current(session), collecting.class_in_hand(session)
    ink, opened = session.practice.ink, collecting.opened_of(session)
    if ink.blank or label is None:
        return
    edit = collection.adding([replace(ink.drawing(session.state.pen), word=label)])
    if collection.name == MY_DIGITS:  # digits are asked for in turn
        verdict, following = _default_verdict(session, ink), next_class(session)
    elif opened and label in opened.model.record.names:
        verdict, following = opened.verdict(_fitted(session, ink), None), label
    else:
        verdict, following = None, label
    back = Change(edit, {"practice": Ink(), "practised": following}).take(session)
    session.practice.history.record(replace(back, objection=_objection(label, verdict)))


def next_class(session: Session) -> str:
    """The next that still needs examples, or else simply the next."""
    classes, label = collecting.classes_of(session), collecting.class_in_hand(session)
    if label is None:
        return ""
    labels = list(classes)
    others = (labels * 2)[labels.index(label) + 1 :][: len(labels) - 1] or [label]
    return next((one for one in others if len(classes[one]) < EACH), others[0])


def objection(session: Session) -> str:
    """To what Undo would take back now."""
    past = session.history.past
    if not (past and isinstance(back := past[-1], Change)):
        return ""
    return back.objection or _objection_to_all(back.edit, session.taught.slips)


def _objection_to_all(back: Edit, slips: dict[int, str]) -> str:
    """The way back drops what was added, and holds the old labels of what was moved."""
    count = len(slips.keys() & back.drop)
    count += sum(slips.get(entry.id, entry.label) != entry.label for entry in back.alter)
    if not count:
        return ""
    which = f"{count:,} of these {len(back):,} examples" if len(back) > 1 else "This example"
    return f"{which} surely read{'s' * (count == 1)} as another digit. A slip? Then undo."


def _objection(label: str, verdict: Verdict | None) -> str:
    if not (verdict and verdict.own.sure) or verdict.own.label == label:
        return ""
    return f"Kept as {label}, but it surely reads as {verdict.own.label}. A slip? Then undo."


def _default_verdict(session: Session, ink: Ink) -> Verdict:
    return judge(shipped_model(DEFAULT_METHOD), _fitted(session, ink))[0]


def _fitted(session: Session, ink: Ink) -> Batch:
    return Batch(ink.fitted(session.state.pen)[None])
