"""From a fitted image to an answer, and whether to trust it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from digitpad.base.arrays import Floats, largest
from digitpad.base.labels import DIGIT_NAMES, are_digits, as_digit
from digitpad.base.parallel import chunks
from digitpad.features.batch import Batch
from digitpad.models.confidence import KNOWN, SURE, softmax
from digitpad.models.model import Model
from digitpad.page.pieces import Piece
from digitpad.reading.gate import digitness
from digitpad.reading.personal import Personal
from digitpad.reading.referee import in_any_hand


@dataclass(frozen=True, eq=False)
class Verdict:
    """What a model makes of one mark."""

    names: Sequence[str]  # of the model's classes
    best: int  # the index of the best guess, even for a mark that is none of them
    second: int
    probabilities: Floats  # (C,), supposing that the mark is one of them
    scores: Floats  # (C,), the method's own
    familiarity: float  # from 0 for a scribble or a class that it never saw, to 1
    trust: float  # the share of its probability that the best guess keeps
    taught: bool  # the user's own digits overruled the model
    untaught: "Verdict | None" = None  # the method's own, if those digits were asked

    @property
    def own(self) -> "Verdict":
        """As the method alone has it."""
        return self.untaught or self

    @property
    def label(self) -> str:
        return self.names[self.best]

    @property
    def digit(self) -> int | None:
        return as_digit(self.label)

    @property
    def runner_up(self) -> int | str:
        """A digit, or else the label."""
        name = self.names[self.second]
        return int(name) if name in DIGIT_NAMES else name

    @property
    def is_known(self) -> bool:
        return self.familiarity >= KNOWN

    @property
    def confidence(self) -> float:
        return float(self.probabilities[self.best]) * self.trust

    @property
    def sure(self) -> bool:
        return self.is_known and self.confidence >= SURE

    @property
    def brief(self) -> str:
        """'7' when sure, '7?' when doubtful, and '?' for a mark that is none of the classes."""
        return f"{self.label}{'?' * (not self.sure)}" if self.is_known else "?"

    @property
    def unknown_as(self) -> str:
        """What to call a mark that is none of the classes."""
        return "no digit" if tuple(self.names) == DIGIT_NAMES else "none of its classes"

    @property
    def doubt(self) -> str:
        """Why the answer is not sure, in words; empty if it is."""
        reason = f"{self.label} or {self.runner_up}" if self.is_known else self.unknown_as
        return "" if self.sure else f"not sure: {reason}"

    def listed_scores(self) -> list[float | None]:
        """In the order of the classes; if those are digits, one for each digit, seen or not."""
        scores = dict(zip(self.names, self.scores.tolist(), strict=True))
        return [scores.get(name) for name in (DIGIT_NAMES if are_digits(scores) else self.names)]


def in_frame(model: Model, fitted: Batch) -> Batch:
    """Fitted 28×28 marks, framed as the model's training images were."""
    return fitted.derived(model.record.frame.reframe)


def judge(model: Model, fitted: Batch, personal: Personal | None = None) -> list[Verdict]:
    """Read fitted 28×28 marks at the model's current k."""
    record, framed = model.record, in_frame(model, fitted)
    scores = model.scores(framed, [model.value])[0].T
    logits = model.logits(scores)
    probabilities = softmax(logits)
    if record.twins:
        probabilities = record.twins.tempered(framed, probabilities)
    if record.uses_gate:
        familiar = fitted.remember(digitness)
    else:
        familiar = in_any_hand(record, fitted, record.novelty.familiarity(framed))

    def verdicts(probabilities: Floats, familiar: Floats) -> list[Verdict]:
        # The gate has seen marks on both sides of its border; a model's own examples show one.
        trust = np.where(record.uses_gate & (familiar >= KNOWN), 1, familiar).tolist()
        # Probabilities can round to 0, so ties among the losers go to the better score.
        ranking = np.lexsort((-logits, -probabilities))[:, :2].tolist()
        columns = zip(ranking, probabilities, scores, familiar.tolist(), trust, strict=True)
        return [
            Verdict(record.names, first, second, shares, own, likeness, kept, False)
            for (first, second), shares, own, likeness, kept in columns
        ]

    own = verdicts(probabilities, familiar)
    if not (personal and record.has_digits):
        return own
    corrected = verdicts(*personal.adjust(fitted, record.names, probabilities, familiar))
    return [
        replace(new, taught=new.best != old.best, untaught=old)
        for new, old in zip(corrected, own, strict=True)
    ]


def judge_inks(model: Model, personal: Personal | None, inks: Sequence[Piece]) -> list[Verdict]:
    batches = (Batch(np.stack([ink.image for ink in inks[rows]])) for rows in chunks(len(inks)))
    return [verdict for batch in batches for verdict in judge(model, batch, personal)]


def glance(model: Model, fitted: Batch) -> Verdict:
    """The best guess at one mark, by a model that cannot yet say how far to trust it."""
    scores = model.scores(in_frame(model, fitted), [model.value])[0, :, 0]
    logits = model.logits(scores)
    first, second = largest(logits, 2).tolist()
    return Verdict(model.record.names, first, second, softmax(logits), scores, 1, 0, False)
