"""Of the ways to read a file, choose the one in which the images look like their labels.

Only the digits have examples to compare with. Any other set is taken as it is stored.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from digitpad.base.arrays import DIGITS, Array, Floats, Integers, spread_out
from digitpad.base.errors import DigitpadError
from digitpad.base.labels import DIGIT_NAMES, places_in
from digitpad.data.readers.image_layout import Layout
from digitpad.data.readers.likeness import (
    Likeness,
    contradicts_itself,
    likeness,
    sample_rows,
    sketch,
)
from digitpad.data.readers.stored import Orientation

SETTLE = "--orientation upright (stored row by row) or --orientation transposed (column by column)"


class Reading(NamedTuple):
    layout: Layout
    labels: Integers
    sketches: Floats
    likeness: Likeness


def upright(
    layouts: Sequence[Layout], labels: Array, orientation: Orientation
) -> tuple[Array, Array]:
    """The images the right way round, and their labels."""
    allowed = [layout for layout in layouts if orientation in ("auto", layout.orientation)]
    if not allowed:
        raise DigitpadError(f"--shape and --orientation {orientation} contradict each other")
    as_stored, meanings = allowed[0].images, _digit_meanings(labels)
    if orientation != "auto" and len(allowed) == 1 and len(meanings) < 2:
        return as_stored, labels
    if not meanings:
        turned = [layout.images for layout in allowed[1:2] if layout.orientation == "transposed"]
        is_turned = turned and is_transposed(as_stored, labels, turned[0])
        return turned[0] if is_turned else as_stored, labels
    rows = sample_rows(meanings[0])
    best, *rivals = _readings(allowed, meanings, rows)
    if orientation == "auto":
        _check_plausible(best, rows)
    if not best.likeness.shows_digits:
        return as_stored, labels
    for rival in rivals:
        if best.likeness.beats(rival.likeness):
            continue
        if rival.layout.orientation != best.layout.orientation:
            raise DigitpadError(f"cannot tell which way up the images are; say so with {SETTLE}")
        if rival.layout is best.layout:
            raise DigitpadError(
                "the labels run to 10, and the images do not show whether that means 0 or 9; "
                "number them from 0 to 9"
            )
        if orientation == "auto":
            raise DigitpadError("cannot tell along which axis the images lie; add or drop an image")
    return best.layout.images, best.labels


def likeliest(layouts: Sequence[Layout], are_digits: bool) -> Array:
    """Of images without labels, the reading that is most like writing: as stored, if in doubt."""
    stacks = [one.images for one in layouts if are_digits or one.orientation == "upright"]
    found = [likeness(sketch(stack, spread_out(len(stack), 300))) for stack in stacks]
    best = int(np.argmax([one.scores.mean() for one in found]))
    stored = next(i for i, stack in enumerate(stacks) if len(stack) == len(stacks[best]))
    return stacks[best if found[best].beats(found[stored]) else stored]


def is_transposed(images: Array, labels: Array, turned: Array) -> bool:
    """Do the digits among the classes, if there are any, clearly look better in `turned`?"""
    digits = places_in(DIGIT_NAMES, labels)
    rows = np.flatnonzero(digits >= 0)
    if len(np.unique(digits[rows])) < 3:  # one or two shapes may be like digits by chance
        return False
    rows = rows[sample_rows(digits[rows])]
    before, after = (likeness(sketch(view, rows), digits[rows]) for view in (images, turned))
    return after.beats(before) and after.shows_digits and after.agreement >= 2 * before.agreement


def _digit_meanings(labels: Array) -> list[Integers]:
    """MATLAB counts from 1, so its users either write 0 as 10 or add 1 to every digit."""
    if labels.dtype.kind != "i" or labels.min() < 0:
        return []
    if labels.max() < DIGITS:
        return [labels]
    return [labels % DIGITS, labels - 1] if labels.min() > 0 and labels.max() == DIGITS else []


def _readings(layouts: Sequence[Layout], meanings: list[Integers], rows: Integers) -> list[Reading]:
    """Each layout with each meaning of the labels, the likeliest first."""
    readings = []
    for layout in layouts:
        sketches = sketch(layout.images, rows)
        for digits in meanings:
            readings.append(Reading(layout, digits, sketches, likeness(sketches, digits[rows])))
    return sorted(readings, key=lambda reading: -reading.likeness.scores.mean())


def _check_plausible(best: Reading, rows: Integers) -> None:
    insist, digits = f"to use them as they are, give {SETTLE}", best.labels[rows]
    for axes in (1, 2, (1, 2)):
        flipped = likeness(np.flip(best.sketches, axes), digits)
        if flipped.shows_digits and flipped.beats(best.likeness):
            raise DigitpadError(f"the images look mirrored or rotated; {insist}")
    if not best.likeness.shows_digits and contradicts_itself(best.sketches, digits):
        raise DigitpadError(
            "the images do not look like the digits that their labels name, nor like others with "
            f"the same label; check that the two belong together or, {insist}"
        )
