"""Of the ways to read a file, choose the one in which the images look like their labels."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from digitpad.base.arrays import Array, Floats, Integers
from digitpad.base.errors import DigitpadError
from digitpad.data.readers.image_layout import Layout
from digitpad.data.readers.likeness import Likeness, likeness, sample_rows, sketch
from digitpad.data.readers.stored import Orientation
from digitpad.data.readers.stored_labels import meanings

MIN_AGREEMENT = 0.45  # other people's digits reach 0.7 or more, and shuffled labels 0.1
SETTLE = "--orientation upright (stored row by row) or --orientation transposed (column by column)"


class Reading(NamedTuple):
    layout: Layout
    labels: Integers
    sketches: Floats
    likeness: Likeness


def upright(
    layouts: Sequence[Layout], labels: Integers, orientation: Orientation
) -> tuple[Array, Integers]:
    """The images the right way round, and their digits. Doubt is an error, never a guess."""
    allowed = [layout for layout in layouts if orientation in ("auto", layout.orientation)]
    if not allowed:
        raise DigitpadError(f"--shape and --orientation {orientation} contradict each other")
    if orientation != "auto" and len(allowed) == len(meanings(labels)) == 1:
        return allowed[0].images, labels
    rows = sample_rows(labels)
    best, *rivals = _readings(allowed, labels, rows)
    if orientation == "auto":
        _check_plausible(best, rows)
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


def is_transposed(images: Array, labels: Integers) -> bool:
    """For pictures, which are upright unless they are clearly not."""
    rows = sample_rows(labels)
    stored, turned = (likeness(sketch(view, rows), labels[rows]) for view in (images, images.mT))
    return turned.beats(stored) and turned.agreement >= max(MIN_AGREEMENT, 2 * stored.agreement)


def _readings(layouts: Sequence[Layout], labels: Integers, rows: Integers) -> list[Reading]:
    """Each layout with each meaning of the labels, the likeliest first."""
    readings = []
    for layout in layouts:
        sketches = sketch(layout.images, rows)
        for digits in meanings(labels):
            readings.append(Reading(layout, digits, sketches, likeness(sketches, digits[rows])))
    return sorted(readings, key=lambda reading: -reading.likeness.scores.mean())


def _check_plausible(best: Reading, rows: Integers) -> None:
    insist = f"to use them as they are, give {SETTLE}"
    for axes in (1, 2, (1, 2)):
        if likeness(np.flip(best.sketches, axes), best.labels[rows]).beats(best.likeness):
            raise DigitpadError(f"the images look mirrored or rotated; {insist}")
    if best.likeness.agreement < MIN_AGREEMENT:
        raise DigitpadError(
            "the images do not look like the digits that their labels name; "
            f"check that the two belong together or, {insist}"
        )
