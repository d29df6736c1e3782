"""The likeliest ways to read a line, as paths through its lattice.

A path's score is a weighted sum of its features. The weights are in `resources/reading.toml`, where
`tests/benchmarks/tuner.py` puts them.
"""

import tomllib
from collections.abc import Sequence
from functools import cache
from heapq import nlargest
from typing import NamedTuple

import numpy as np

from digitpad.base.arrays import DIGITS, Floats
from digitpad.base.assets import asset
from digitpad.reading.lattice import Lattice
from digitpad.reading.scorer import KINDS, POINTS, SPECK, TEXTS, any_digit

BEAM = 10  # different texts that are kept
HOPELESS = 9  # a path whose score is this far behind the best is dropped


class Step(NamedTuple):
    run: int  # a candidate of the lattice
    mark: int  # what it is read as


Path = tuple[Step, ...]


@cache
def weights() -> dict[str, dict[str, float]]:
    return tomllib.loads(asset("reading.toml").read_text(encoding="utf-8"))


def weighed(features: dict[str, float], table: str) -> float:
    return sum(weights()[table][name] * value for name, value in features.items())


def border_features(lattice: Lattice, runs: list[int] | slice) -> dict[str, Floats]:
    """For some candidates, what speaks for a border at their start."""
    starts = lattice.starts[runs]
    gaps = np.where(starts, np.tanh(lattice.gaps[starts] * 2), 0)
    is_cut, is_drawn = lattice.is_cut[starts], bool(lattice.pieces[0].strokes)
    return {
        "cut_stroke": is_cut * float(is_drawn),
        "cut_pixels": is_cut * float(not is_drawn),
        "gap": gaps.clip(min=0),
        "overlap": -gaps.clip(max=0),
    }


def step_scores(lattice: Lattice, fits: Floats) -> Floats:
    """(candidates, classes), from the scorer's log-probabilities."""
    search = weights()["search"]
    borders = sum(
        search[name] * values for name, values in border_features(lattice, slice(None)).items()
    )
    trust = [search["digit_fit" if kind == "digit" else "other_fit"] for kind in KINDS]
    scores = fits * trust + [search[kind] for kind in KINDS] + np.reshape(borders, (-1, 1))
    scores[:, :DIGITS] += search["any_digit"] * any_digit(fits)[:, None]
    scores[:, 1] += search["touching_one"] * lattice.touches
    scores[:, np.isin(TEXTS, POINTS)] += search["loose_point"] * lattice.room[:, None]
    scores[:, SPECK] += search["faint_speck"] * (1 - lattice.chances)
    scores[lattice.is_large & (lattice.chances > 1 / 2), SPECK] = -np.inf  # no ink goes in silence
    return scores


def best_path(lattice: Lattice, scores: Floats) -> Path:
    """The best path to a border is the best to an earlier one, and then one candidate."""
    marks, best = scores.argmax(axis=1).tolist(), {0: (0.0, -1)}
    starts = lattice.starts.tolist()
    for run, (end, own) in enumerate(
        zip(lattice.ends.tolist(), scores.max(axis=1).tolist(), strict=True)
    ):
        score = best[starts[run]][0] + own
        if end not in best or score > best[end][0]:
            best[end] = score, run
    path, border = [], len(lattice.atoms)
    while border:
        run = best[border][1]
        path.append(Step(run, marks[run]))
        border = starts[run]
    return tuple(path[::-1])


def rival_paths(lattice: Lattice, scores: Floats, best: Sequence[Step]) -> list[Path]:
    """A beam search over the ink of `best`: the best path for each of its likeliest texts."""
    first, last = lattice.starts[best[0].run], lattice.ends[best[-1].run]
    runs = np.arange(*lattice.ends.searchsorted([first, last], "right"))
    runs = runs[lattice.starts[runs] >= first]
    starts, ends, own = lattice.starts[runs].tolist(), lattice.ends[runs].tolist(), scores[runs]
    # The best score from each border to the end tells at once whether a path has hope.
    ahead = {last: 0.0}
    for start, end, score in reversed(
        list(zip(starts, ends, own.max(axis=1).tolist(), strict=True))
    ):
        ahead[start] = max(ahead.get(start, -np.inf), score + ahead.get(end, -np.inf))
    least = ahead[first] - HOPELESS

    beams: dict[int, dict[str, tuple[float, Path]]] = {first: {"": (0.0, ())}}
    for run, start, end, row in zip(runs.tolist(), starts, ends, own.tolist(), strict=True):
        need = least - ahead.get(end, -np.inf)
        for text, (so_far, path) in _leaders(beams.get(start, {})):
            if so_far + max(row) < need:
                break
            beam = beams.setdefault(end, {})
            for mark, score in enumerate(row):
                if (
                    so_far + score >= need
                    and so_far + score > beam.get(text + TEXTS[mark], [-np.inf])[0]
                ):
                    beam[text + TEXTS[mark]] = so_far + score, (*path, Step(run, mark))
    return [path for _, (_, path) in _leaders(beams[last])]


def _leaders(beam: dict[str, tuple[float, Path]]) -> list[tuple[str, tuple[float, Path]]]:
    return nlargest(BEAM, beam.items(), key=lambda item: item[1][0])
