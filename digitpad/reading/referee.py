"""The default model and the gate, as a second opinion for any other model of digits."""

from functools import lru_cache

import numpy as np

from digitpad.base.arrays import Floats, spread_out
from digitpad.base.labels import DIGIT_NAMES
from digitpad.features.batch import Batch
from digitpad.ink.frame import Frame
from digitpad.models.confidence import KNOWN, softmax
from digitpad.models.record import Record
from digitpad.models.registry import DEFAULT_METHOD, shipped_model
from digitpad.reading.gate import digitness

LEAST_PROBABILITY = 1e-6  # no model is trusted to be surer than this
STRANGE_HAND = 0.7  # a familiarity that makes a mark known, but never sure
ASKED = 40  # of a model's examples


def referee(fitted: Batch) -> Floats:
    """(n, 10) log-probabilities."""
    model = shipped_model(DEFAULT_METHOD)
    logits = model.logits(model.scores(fitted, [model.value])[0].T)
    columns = [model.record.index_of(name) for name in DIGIT_NAMES]
    return np.log(np.maximum(softmax(logits[:, columns].astype(float)), LEAST_PROBABILITY))


def in_any_hand(record: Record, fitted: Batch, familiarity: Floats) -> Floats:
    """The (n,) familiarity to a model's own examples, raised for the digits that it has.

    A 7 is one of its classes even if all its own 7s come from another pen, scanner or country.
    """
    if familiarity.min() >= STRANGE_HAND or not _has_usual_digits(record):
        return familiarity
    is_own = np.isin(fitted.remember(referee).argmax(axis=1), list(map(int, record.names)))
    return np.maximum(familiarity, STRANGE_HAND * (is_own & (fitted.remember(digitness) >= KNOWN)))


@lru_cache(maxsize=16)
def _has_usual_digits(record: Record) -> bool:
    """Labels from 0 to 9 may also stand for other numerals, or for anything at all."""
    if not record.has_digits:
        return False
    rows = spread_out(len(record.examples.labels), ASKED)
    fitted = Batch(Frame().adopt(record.examples.images[rows] / np.float32(255)))
    digits = np.array(list(map(int, record.names)))[record.examples.labels[rows]]
    return bool(np.mean(referee(fitted).argmax(axis=1) == digits) > 0.5)
