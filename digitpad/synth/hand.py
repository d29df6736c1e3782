"""An imaginary hand, which never writes a sketch the same way twice.

Points are complex numbers x + iy here, so that a product turns them. Lengths are in hundredths of
a mark's height.
"""

import cmath
from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
from numpy.random import Generator

from digitpad.base.arrays import Array
from digitpad.ink.strokes import Stroke
from digitpad.synth.styles import Knot

JITTER = 2.4  # of each knot
STROKE_SHIFT = 2.5  # of a whole stroke, after the pen was lifted
WARP = 3.4  # of whole regions
SLANT, MEAN_SLANT = 0.2, 0.1  # most people lean to the right
TURN = 0.08  # radians
STRETCH, MEAN_STRETCH = 0.23, 0.05  # of the logarithm of the width
HOOKS, DRAGS = 0.12, 0.06  # how often an end has a hook, and the pen stays down between strokes

STEPS = 6  # points from one knot to the next
_T = np.linspace(0, 1, STEPS, endpoint=False)
_BEZIER = np.array([(1 - _T) ** 3, 3 * _T * (1 - _T) ** 2, 3 * _T**2 * (1 - _T), _T**3])


def write(sketch: Sequence[Sequence[Knot]], rng: Generator, leaning: float = 1) -> list[Stroke]:
    """The knots of each stroke → the lines that somebody might have drawn through them.

    Within a line of writing, whose marks lean alike, each has less `leaning` of its own.
    """
    carelessness = rng.uniform(0.4, 1.4)
    knots = [_with_loose_ends(_jittered(stroke, carelessness, rng), rng) for stroke in sketch]
    tool = TOOLS[int(rng.random() * len(TOOLS))]
    posture = _posture(carelessness, leaning, rng)
    lines = [posture(tool(curve(stroke), rng)) for stroke in _with_drags(knots, rng)]
    return [as_stroke(line) for line in lines]


def as_stroke(line: Array) -> Stroke:
    return np.ascontiguousarray(line, complex).view(np.float64).reshape(-1, 2)


def curve(knots: Sequence[Knot]) -> Array:
    """A line through the knots that is smooth except at corners: a cubic between each pair."""
    places = [knot.place for knot in knots]
    chords = [_unit(b - a) for a, b in pairwise(places)]
    # At a smooth knot the pen heads halfway between its two chords. Ends and corners have no say.
    bends = zip(knots[1:], pairwise(chords), strict=False)
    headings = [0, *(0 if knot.is_corner else _unit(a + b) for knot, (a, b) in bends), 0]
    cubics = []
    for (a, b), (leaving, arriving), chord in zip(
        pairwise(places), pairwise(headings), chords, strict=False
    ):
        handle = 0.37 * abs(b - a)  # at this length, four knots make nearly a circle
        leaving = leaving or _unit(3 * chord - (arriving or chord))
        arriving = arriving or _unit(3 * chord - leaving)
        cubics.append((a, a + handle * leaving, b - handle * arriving, b))
    return np.append(np.reshape(cubics, (-1, 4)) @ _BEZIER, places[-1])


def pen(line: Array, rng: Generator) -> Array:
    return line


def finger(line: Array, rng: Generator) -> Array:
    """A finger on glass rounds off the corners."""
    for _ in range(rng.integers(1, 5)):
        line[1:-1] = (line[:-2] + line[1:-1] + line[2:]) / 3
    return line


def trackpad(line: Array, rng: Generator) -> Array:
    """The line shakes, and drifts a little from where it was meant to go."""
    shake = _noise(len(line), rng)
    return line + rng.uniform(0.4, 1.3) * shake + 0.5 * shake.cumsum()


def mouse(line: Array, rng: Generator) -> Array:
    """A mouse moves in straight runs, and favours the level and the upright."""
    stops = rng.random(len(line)) < 0.3
    stops[::STEPS] = True
    runs = np.diff(line[stops])
    squared = runs * np.exp(-0.22j * np.sin(4 * np.angle(runs)))
    return line[0] + np.append(0, squared.cumsum()) + _noise(len(runs) + 1, rng)


TOOLS = (pen, pen, pen, finger, finger, trackpad, mouse)  # each as often as it is to be used


def _jittered(knots: Sequence[Knot], amount: float, rng: Generator) -> list[Knot]:
    noise = amount * _noise(len(knots) + 2, rng)
    # Neighbours share half of their error, or small loops would be tied in knots.
    errors = (JITTER * 0.7 * (noise[1:-1] + noise[2:]) + STROKE_SHIFT * noise[0]).tolist()
    return [Knot(k.place + error, k.is_corner) for k, error in zip(knots, errors, strict=True)]


def _with_loose_ends(knots: list[Knot], rng: Generator) -> list[Knot]:
    """Each end stops short, overshoots, or has a hook where the pen landed or left."""
    for _ in range(2):
        knots = knots[::-1]
        last = knots[-1].place - knots[-2].place
        end = knots[-1].place + _unit(last) * max(rng.normal(0, 4), -abs(last) / 2)
        knots[-1] = Knot(end, rng.random() < 0.6)
        if rng.random() < HOOKS:
            turn = cmath.rect(rng.uniform(4, 13), rng.uniform(1.2, 2 * np.pi - 1.2))
            knots.append(Knot(end + _unit(last) * turn, False))
    return knots


def _with_drags(strokes: list[list[Knot]], rng: Generator) -> list[list[Knot]]:
    joined = strokes[:1]
    for stroke in strokes[1:]:
        if rng.random() < DRAGS and abs(stroke[0].place - joined[-1][-1].place) < 60:
            joined[-1] = joined[-1] + stroke
        else:
            joined.append(stroke)
    return joined


def _posture(amount: float, leaning: float, rng: Generator) -> Callable[[Array], Array]:
    """What happens to all of a mark's strokes alike: a gentle warp, its width, slant and tilt."""
    waves, heights = _noise(3, rng) / 35, amount * WARP * _noise(3, rng)
    phases = rng.uniform(0, 2 * np.pi, 3)
    width = np.exp(rng.normal(MEAN_STRETCH, STRETCH))
    slant = leaning * rng.normal(MEAN_SLANT, SLANT)
    tilt = cmath.rect(1, rng.normal(0, TURN))

    def distort(line: Array) -> Array:
        line = line + np.sin((line[:, None] * waves).real + phases) @ heights
        return (width * line.real + (1j - slant) * line.imag) * tilt

    return distort


def _noise(count: int, rng: Generator) -> Array:
    return rng.standard_normal(2 * count).view(complex)


def _unit(z: complex) -> complex:
    return z / (abs(z) or 1)
