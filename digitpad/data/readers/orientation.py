"""Of the ways to read a file, choose the one in which the images look like their labels.

Only the digits have examples to compare with. Any other set is taken as it is stored.
"""

from collections.abc import Sequence

import numpy as np

from digitpad.base.arrays import DIGITS, Array, Integers, spread_out
from digitpad.base.errors import DigitpadError
from digitpad.base.labels import DIGIT_NAMES, places_in
from digitpad.data.readers.image_layout import Layout
from digitpad.data.readers.likeness import Likeness, likeness, sample_rows, seems_shuffled, sketch
from digitpad.data.readers.stored import Orientation

SETTLE = "--orientation upright (stored row by row) or --orientation transposed (column by column)"


def upright(layouts: Sequence[Layout], labels: Array, said: Orientation) -> tuple[Array, Array]:
    """The images the right way round, and their labels."""
    if not (allowed := [layout for layout in layouts if said in ("auto", layout.orientation)]):
        raise DigitpadError(f"--shape and --orientation {said} contradict each other")
    as_stored, meanings = allowed[0].images, _digit_meanings(labels)
    if not meanings or (said != "auto" and len(allowed) == len(meanings) == 1):
        turned = [layout.images for layout in allowed[1:2] if layout.orientation == "transposed"]
        is_turned = turned and is_transposed(as_stored, labels, turned[0])
        return turned[0] if is_turned else as_stored, labels
    rows, readings = sample_rows(meanings[0]), []
    for layout in allowed:
        sketches = sketch(layout.images, rows)
        readings += [(likeness(sketches, digits[rows]), layout, digits) for digits in meanings]
    (best, layout, digits), *rivals = sorted(readings, key=lambda one: -one[0].scores.mean())
    if said == "auto":
        _check_plausible(best, digits[rows])
    if not best.shows_digits:
        return as_stored, labels
    for close in (other for rival, other, _ in rivals if not best.beats(rival)):
        if close.orientation != layout.orientation:
            raise DigitpadError(f"cannot tell which way up the images are; say so with {SETTLE}")
        if close is layout:
            raise DigitpadError("cannot tell whether the label 10 means 0 or 9; number them 0 to 9")
        if said == "auto":
            raise DigitpadError("cannot tell along which axis the images lie; add or drop an image")
    return layout.images, digits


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


def _check_plausible(best: Likeness, digits: Integers) -> None:
    insist = f"to use them as they are, give {SETTLE}"
    for axes in (1, 2, (1, 2)):
        flipped = likeness(np.flip(best.sketches, axes), digits)
        if flipped.shows_digits and flipped.beats(best):
            raise DigitpadError(f"the images look mirrored or rotated; {insist}")
    if not best.shows_digits and seems_shuffled(best.sketches, digits):
        raise DigitpadError(
            "the images do not look like the digits that their labels name, nor like others with "
            f"the same label; check that the two belong together or, {insist}"
        )
