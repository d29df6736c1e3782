"""The question that a method is asked to explain: why this class, and not that one?"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any, NamedTuple

import numpy as np

from digitpad.base.arrays import Floats, Integers, largest
from digitpad.explain.charts import Chart, Gallery, Plot, Scores, Series, Tile, class_colours
from digitpad.features.batch import Batch

MOST_BARS = 12


@dataclass(frozen=True)
class Case:
    model: Any  # each explanation knows its own kind of model
    batch: Batch  # of one image, in the model's frame
    scores: Floats  # (C,)
    winner: int
    rival: int

    @classmethod
    def of(cls, model: Any, batch: Batch, scores: Floats, rival: str | None = None) -> "Case":
        """Against the class of this name, or else against the runner-up."""
        names = model.record.names
        winner, second = largest(-scores if model.lowest_wins else scores, 2).tolist()
        is_possible = rival in names and rival != names[winner]
        return cls(model, batch, scores, winner, names.index(rival) if is_possible else second)

    @property
    def k(self) -> int:
        return int(self.model.value)

    @property
    def pair(self) -> list[int]:
        return [self.winner, self.rival]

    @property
    def names(self) -> list[str]:
        """The winner's and the rival's."""
        return [self.model.record.names[index] for index in self.pair]

    @property
    def image(self) -> Floats:
        """As the classifier sees it."""
        return self.batch.images(self.model.straighten)[0]

    def contenders(self, most: int = MOST_BARS) -> Integers:
        """All the classes or, of many, the best ones and the rival. In the model's order."""
        merit = -self.scores if self.model.lowest_wins else self.scores.copy()
        merit[self.pair] = np.inf
        return np.sort(largest(merit, most))


class Explainer(NamedTuple):
    charts: Mapping[str, Callable[[Case], Chart]]  # by title
    formula: Callable[[Case], str]  # a few sentences of HTML, with this case's numbers


def score_bars(case: Case, most: int = MOST_BARS) -> Scores:
    model, shown = case.model, case.contenders(most).tolist()
    names, colours = model.record.names, class_colours(model.record.names)
    title = f"The {'lowest' if model.lowest_wins else 'highest'} {model.score_name} wins"
    return Scores(
        title + f": the best {len(shown)} of {len(names):,}" * (len(shown) < len(names)),
        model.score_name,
        [names[index] for index in shown],
        case.scores[shown],
        [colours[index] for index in shown],
        model.lowest_wins,
        *map(shown.index, case.pair),
    )


def parts_plot(case: Case, parts: Floats, x_label: str, ticks: Sequence[str] = ()) -> Plot:
    """Bars that add up to the winner's lead."""
    (winner, rival), up, down = case.names, np.flatnonzero(parts >= 0), np.flatnonzero(parts < 0)
    series = [
        Series(f"for {winner}", up, parts[up], "bars"),
        Series(f"for {rival}", down, parts[down], "bars", "rival"),
    ]
    title = f"The parts add up to a lead of {parts.sum():.3g} for {winner}"
    return Plot(title, x_label, "share of the lead", series, ticks=ticks)


def for_and_against(case: Case, parts: Floats) -> list[Tile]:
    """Where on the image the winner gains and where the rival does. `parts` add up to the lead."""
    limit, smooth = float(np.abs(parts).max()) or 1, parts.shape != case.image.shape
    sides = zip(case.names, (parts.clip(min=0), parts.clip(max=0)), strict=True)
    # Both get the decimals that give the larger one three digits.
    decimals = max(2 - int(np.log10(max(parts.clip(min=0).sum(), limit)) // 1), 0)
    return [
        Tile(f"for {name}: {abs(side.sum()):.{decimals}f}", case.image, side, limit, smooth=smooth)
        for name, side in sides
    ]


def evidence_map(case: Case, parts: Floats) -> Gallery:
    return Gallery(
        "What speaks for {}, and what for {}".format(*case.names), for_and_against(case, parts)
    )


def score_lines(case: Case, symbol: str, working: Callable[[int], str] = lambda _: "") -> str:
    """The winner's and the rival's score as HTML, each after the sum that gives it."""
    lines = [
        f"{symbol}<sub>{escape(name)}</sub> = {working(index)}<b>{case.scores[index]:.3g}</b>"
        for index, name in zip(case.pair, case.names, strict=True)
    ]
    return f"<p>{'<br>'.join(lines)}</p>"
