"""The question that a method is asked to explain: why this digit, and not that one?"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from digitpad.base.arrays import Floats
from digitpad.explain.charts import RIVAL, Plot, Series
from digitpad.features.batch import Batch


@dataclass(frozen=True)
class Case:
    batch: Batch  # of one image, in the model's frame
    value: float  # of the method's control
    scores: Floats  # (10,)
    winner: int
    rival: int

    @property
    def k(self) -> int:
        return int(self.value)

    @property
    def pair(self) -> tuple[int, int]:
        return self.winner, self.rival


def parts_plot(case: Case, parts: Floats, x_label: str, ticks: Sequence[str] = ()) -> Plot:
    """Bars that add up to the winner's lead."""
    up, down = np.flatnonzero(parts >= 0), np.flatnonzero(parts < 0)
    series = [
        Series(f"for {case.winner}", up, parts[up], "bars"),
        Series(f"for {case.rival}", down, parts[down], "bars", RIVAL),
    ]
    title = f"The parts add up to a lead of {parts.sum():.3g}"
    return Plot(title, x_label, "share of the lead", series, ticks=ticks)
