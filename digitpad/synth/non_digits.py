"""Marks that are no digit, for the gate to learn from: fitted uint8 images of 28×28."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from digitpad.base.arrays import Array, Floats
from digitpad.base.progress import stages, track
from digitpad.ink.fit import SIDE, fit_ink, fit_strokes
from digitpad.ink.strokes import Stroke, bounds, rasterise
from digitpad.synth.hand import write
from digitpad.synth.pens import with_other_pens, written
from digitpad.synth.styles import Knot, pick, styles_of

Maker = Callable[[int, Generator], Array]


def non_digits(count: int, digits: Array, rng: Generator) -> Array:
    """About `count` marks of every kind. Some are made by crowding the fitted `digits`."""
    shares: list[tuple[Maker, float]] = [
        (_in_styles("letters"), 0.33),
        (_in_styles("signs"), 0.17),
        (_in_styles("fragments"), 0.03),
        (_each(lambda rng: fit_strokes(scribble(rng))), 0.14),
        (_each(lambda rng: fit_strokes(meander(rng))), 0.06),
        (_each(lambda rng: fit_strokes(zigzag(rng))), 0.03),
        (_each(lambda rng: fit_strokes(coil(rng))), 0.03),
        (_each(lambda rng: fit_strokes(number(rng))), 0.12),
        (_each(lambda rng: pictured_number(digits, rng)), 0.07),
        (_each(blot), 0.02),
    ]
    kinds = stages(shares, "Writing other marks", [share for _, share in shares])
    return np.concatenate([make(round(share * count), rng) for make, share in kinds])


def scribble(rng: Generator) -> list[Stroke]:
    """Lines through random places, too many of them to make a digit by chance."""
    count, angular = rng.integers(7, 18), rng.choice([0, 0.4, 1])
    places = rng.uniform(0, rng.uniform(70, 150), count) + 1j * rng.uniform(0, 100, count)
    knots = [Knot(place, rng.random() < angular) for place in places]
    strokes = rng.integers(1, 4)
    return write([knots[i::strokes] for i in range(strokes)], rng)


def meander(rng: Generator) -> list[Stroke]:
    """A long line that keeps changing its mind."""
    headings = rng.normal(0, 1.3, rng.integers(14, 30)).cumsum() + rng.uniform(0, 2 * np.pi)
    return write([[Knot(place, False) for place in 22 * np.exp(1j * headings).cumsum()]], rng)


def zigzag(rng: Generator) -> list[Stroke]:
    """To and fro in any direction, as waves, teeth or shading."""
    turns = np.arange(rng.integers(7, 16))
    places = np.linspace(0, 100, len(turns)) + 1j * (turns % 2) * rng.uniform(35, 110)
    places *= np.exp(1j * rng.choice([0, np.pi / 2, rng.uniform(0, np.pi)]))
    angular = rng.random() < 0.6
    return write([[Knot(place, angular) for place in places]], rng)


def coil(rng: Generator) -> list[Stroke]:
    """A spiral, or a row of loops."""
    along = np.linspace(0, 1, rng.integers(13, 28))  # six knots to a turn
    circle = np.exp(1j * (rng.choice([-1, 1]) * np.arange(len(along)) + rng.uniform(0, 7)))
    places = 55 * along * circle if rng.random() < 0.6 else 30 * circle + 120 * along
    return write([[Knot(place, False) for place in places]], rng)


def number(rng: Generator) -> list[Stroke]:
    """Two or three digits in a row, apart or touching."""
    strokes, edge = [], 0.0
    for digit in rng.integers(10, size=_length(rng)):
        drawn = write(pick(styles_of(str(digit)), 1, rng)[0].sketch(rng), rng)
        low, high = bounds(drawn)
        scale = rng.uniform(85, 115) / (high - low)[1]
        strokes += [(stroke - low) * scale + (edge, rng.normal(0, 1)) for stroke in drawn]
        edge = max(edge + (high - low)[0] * scale + rng.uniform(-10, 35), edge + 35)
    return strokes


def pictured_number(digits: Array, rng: Generator) -> Floats:
    """The same from images, whose strokes have uneven widths."""
    page, edge = np.zeros((SIDE + 4, 4 * SIDE), np.float32), 0
    for image in digits[rng.integers(len(digits), size=_length(rng))]:
        left, right = np.flatnonzero(image.any(axis=0))[[0, -1]]
        top = rng.integers(5)
        place = page[top : top + SIDE, edge : edge + right + 1 - left]
        np.maximum(place, image[:, left : right + 1], out=place)
        edge += max(right + 1 - left + rng.integers(-3, 5), 7)
    return fit_ink(page)


def blot(rng: Generator) -> Floats:
    """A lump of ink, or the dot that one tap of the pen leaves."""
    if rng.random() < 0.1:
        return fit_strokes([np.zeros((1, 2))])
    path = 24 + rng.normal(0, rng.uniform(0.5, 5), (rng.integers(2, 12), 2))
    return fit_ink(rasterise([path], (48, 48), pen=rng.uniform(12, 20)))


def _length(rng: Generator) -> int:
    return 2 if rng.random() < 0.85 else 3  # two digits are the harder to tell from one


def _in_styles(name: str) -> Maker:
    return lambda count, rng: with_other_pens(written(pick(styles_of(name), count, rng), rng), rng)


def _each(draw: Callable[[Generator], Floats]) -> Maker:
    return lambda count, rng: with_other_pens(
        np.stack([draw(rng) for _ in track(range(count), "Writing")]), rng
    )
