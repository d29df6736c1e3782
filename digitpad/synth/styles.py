"""Ways to write a mark, read from `resources/styles/`.

A style is a path of control points, such as `10..30,35 50,0! 50,100 | {base}`: `!` makes a corner,
`|` lifts the pen, `a..b` is a range, and `{base}` stands for any one of that part's alternatives.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from digitpad.base.assets import asset
from digitpad.base.errors import DigitpadError, errors_about

NUMBER = r"-?\d+(?:\.\d+)?"
POINT = re.compile(rf"({NUMBER})(?:\.\.({NUMBER}))?,({NUMBER})(?:\.\.({NUMBER}))?(!?)")
LIFT = "|"


class Knot(NamedTuple):
    """A place that the pen passes through."""

    place: complex  # x + iy, with y pointing down and a mark about 100 high
    is_corner: bool


class Point(NamedTuple):
    """Where a knot may lie."""

    start: complex
    reach: complex  # from the start of its ranges to their end
    is_corner: bool


@dataclass(frozen=True)
class Part:
    alternatives: Sequence["Path"]


Path = Sequence[Point | Part | None]  # None lifts the pen


@dataclass(frozen=True)
class Style:
    name: str
    weight: float  # how common it is, beside the other styles of its file
    path: Path

    def sketch(self, rng: np.random.Generator) -> list[list[Knot]]:
        """Make this style's choices: the knots of each stroke."""
        strokes: list[list[Knot]] = [[]]
        for knot in _choose(self.path, rng):
            if knot:
                strokes[-1].append(knot)
            else:
                strokes.append([])
        return [stroke for stroke in strokes if stroke]


@cache
def styles_of(mark: str) -> list[Style]:
    """The styles of a digit, of "letters" or of "signs"."""
    path = asset("styles", f"{mark}.toml")
    with errors_about(path):
        return parse_styles(path.read_text(encoding="utf-8"))


def parse_styles(text: str) -> list[Style]:
    tables = tomllib.loads(text)
    return [
        Style(name, style.get("weight", 1), _parse(style["path"], tables.get("parts", {})))
        for name, style in tables["styles"].items()
    ]


def pick(styles: Sequence[Style], count: int, rng: np.random.Generator) -> list[Style]:
    """`count` styles, each as often as its weight says."""
    weights = np.array([style.weight for style in styles])
    return [styles[i] for i in rng.choice(len(styles), count, p=weights / weights.sum())]


def _parse(text: str, parts: Mapping[str, Sequence[str]]) -> Path:
    return [_parse_word(word, parts) for word in text.split()]


def _parse_word(word: str, parts: Mapping[str, Sequence[str]]) -> Point | Part | None:
    if word == LIFT:
        return None
    if word.startswith("{") and word[1:-1] in parts:
        return Part([_parse(alternative, parts) for alternative in parts[word[1:-1]]])
    if not (point := POINT.fullmatch(word)):
        raise DigitpadError(f"{word!r} is neither a point nor the name of a part")
    x, last_x, y, last_y, corner = point.groups()
    start, end = complex(float(x), float(y)), complex(float(last_x or x), float(last_y or y))
    return Point(start, end - start, bool(corner))


def _choose(path: Path, rng: np.random.Generator) -> Iterator[Knot | None]:
    # A path's x ranges move together, as do its y ranges, so that a level bar stays level.
    across, down = rng.random(), rng.random()
    for step in path:
        if isinstance(step, Part):
            yield from _choose(step.alternatives[int(rng.random() * len(step.alternatives))], rng)
        elif step:
            shift = complex(across * step.reach.real, down * step.reach.imag)
            yield Knot(step.start + shift, step.is_corner)
        else:
            yield None
