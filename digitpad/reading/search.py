"""The likeliest ways to read a line, as paths through its lattice.

A path's score is a weighted sum of its features. The weights are in `resources/reading.toml`, where
`tests/benchmarks/tuner.py` puts them.
"""

import tomllib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from digitpad.base.arrays import DIGITS, Array, Floats
from digitpad.base.assets import asset
from digitpad.reading.lattice import Lattice
from digitpad.reading.scorer import KINDS, SPECK, TEXTS, any_digit

BEAM = 10  # different texts that are kept
HOPELESS = 7  # a path whose score is this far behind the best is dropped
IS_KIND = {kind: np.array(KINDS) == kind for kind in KINDS}
IS_ONE = np.array(TEXTS) == "1"


class Step(NamedTuple):
    run: int  # a candidate of the lattice
    mark: int  # what it is read as


Path = tuple[Step, ...]


@dataclass(eq=False)
class Line:
    """A line as the scorer sees it, and the best path by that alone."""

    lattice: Lattice
    fits: Floats  # (candidates, classes) log-probabilities
    looks: Floats  # (candidates, k) unit vectors, which are close where the shapes are

    def __post_init__(self) -> None:
        self.scores = step_scores(self.lattice, self.fits)
        self.path = best_path(self.lattice, self.scores)

    def digits(self) -> int:
        return sum(mark < DIGITS for _, mark in self.path)


@cache
def weights() -> dict[str, dict[str, float]]:
    return tomllib.loads(asset("reading.toml").read_text(encoding="utf-8"))


def weighed(features: Mapping[str, Any], table: str) -> Any:
    known = weights()[table]
    return sum(known[name] * value for name, value in features.items())


def step_features(lattice: Lattice, fits: Floats) -> dict[str, Array]:
    """What speaks for reading each candidate as each class. All broadcast against `fits`."""
    starts, is_drawn = lattice.starts[:, None], bool(lattice.pieces[0].strokes)
    gaps, is_cut = np.where(starts, np.tanh(lattice.gaps[starts] * 2), 0), lattice.is_cut[starts]
    return {
        **IS_KIND,
        "digit_fit": fits * IS_KIND["digit"],
        "other_fit": fits * ~IS_KIND["digit"],
        "any_digit": any_digit(fits)[:, None] * IS_KIND["digit"],
        # Any straight stroke of a letter or of another digit would pass for a 1.
        "touching_one": lattice.touches[:, None] * IS_ONE,
        "written": np.log(lattice.chances[:, None]) * ~IS_KIND["speck"],
        "cut_stroke" if is_drawn else "cut_pixels": is_cut,
        "gap": np.maximum(gaps, 0),
        "overlap": np.maximum(-gaps, 0),
    }


def step_scores(lattice: Lattice, fits: Floats) -> Floats:
    """(candidates, classes), from the scorer's log-probabilities."""
    scores: Floats = weighed(step_features(lattice, fits), "search")
    scores[lattice.is_large & (lattice.chances > 0.5), SPECK] = -np.inf  # no ink goes in silence
    return scores


def best_path(lattice: Lattice, scores: Floats) -> Path:
    """From the last border back, each time by the candidate that reached it best."""
    starts = lattice.starts.tolist()
    _, reached_by = _best_to(starts, lattice.ends.tolist(), scores.max(axis=1).tolist())
    runs, border = [], len(lattice.atoms)
    while border:
        runs.append(reached_by[border])
        border = starts[runs[-1]]
    return tuple(map(Step, runs, scores[runs].argmax(axis=1).tolist()))[::-1]


def rival_paths(lattice: Lattice, scores: Floats, best: Sequence[Step]) -> list[Path]:
    """A beam search over the ink of `best`: the best path for each of its likeliest texts."""
    first, last = int(lattice.starts[best[0].run]), int(lattice.ends[best[-1].run])
    runs = np.arange(*lattice.ends.searchsorted([first, last], "right"))
    runs = runs[lattice.starts[runs] >= first]
    starts, ends = lattice.starts[runs].tolist(), lattice.ends[runs].tolist()
    # A slash is much like a 1 until its date is whole, so each is advanced half of a date's worth.
    is_stroke = IS_ONE[scores[runs].argmax(axis=1), None]
    own = scores[runs] + is_stroke * IS_KIND["slash"] * weights()["search"]["date"] / 2
    # The best scores up to a step and onwards from it tell at once whether it has hope.
    most = own.max(axis=1).tolist()
    before, _ = _best_to(starts, ends, most)
    ahead, _ = _best_to(ends[::-1], starts[::-1], most[::-1])
    least = before[last] - HOPELESS
    needed = [least - before[start] - ahead[end] for start, end in zip(starts, ends, strict=True)]

    @cache  # a border's beam is complete by the time that a step leaves from it
    def leaders(border: int) -> list[tuple[str, tuple[float, Path]]]:
        return sorted(beams[border].items(), key=lambda item: -item[1][0])[:BEAM]

    beams: defaultdict[int, dict[str, tuple[float, Path]]] = defaultdict(dict)
    beams[first][""] = 0, ()
    for row, mark in np.argwhere(own >= np.reshape(needed, (-1, 1))).tolist():
        step, score, beam = Step(int(runs[row]), mark), float(own[row, mark]), beams[ends[row]]
        for text, (so_far, path) in leaders(starts[row]):
            if (total := so_far + score) + ahead[ends[row]] < least:
                break
            if (longer := text + TEXTS[mark]) not in beam or total > beam[longer][0]:
                beam[longer] = total, (*path, step)
    return list(dict.fromkeys([tuple(best), *(path for _, (_, path) in leaders(last))]))


def _best_to(
    starts: list[int], ends: list[int], scores: list[float]
) -> tuple[dict[int, float], dict[int, int]]:
    """The best path to a border is the best to an earlier one, and then one candidate.

    Returns that path's score and that candidate, for each border.
    """
    best, reached_by = defaultdict(lambda: -np.inf, {starts[0]: 0.0}), {}
    for run, (start, end, score) in enumerate(zip(starts, ends, scores, strict=True)):
        if best[start] + score > best[end]:
            best[end], reached_by[end] = best[start] + score, run
    return best, reached_by
