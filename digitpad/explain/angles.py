"""The principal angles between the classes' subspaces, and the directions that they share."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from digitpad.base.arrays import Floats
from digitpad.classifiers.subspace import principal_angles, principal_vectors
from digitpad.explain.charts import Gallery, Heatmap, Plot, Series, Tile
from digitpad.explain.spectra import RANK, Spectrum

USUAL_K = 10  # for a method whose own k is about something else
SHOWN = 5


class Angles:
    """Between each pair of some classes, which are named by their places in `spectra`."""

    def __init__(self, spectra: Sequence[Spectrum]) -> None:
        self.spectra, self.k = spectra, self.rank_of(spectra)
        self._bases = [np.asarray(one.components.basis)[: self.k] for one in spectra]
        self.between: dict[tuple[int, int], Floats] = {
            (a, b): principal_angles(self._bases[a], self._bases[b])
            for a, b in combinations(range(len(spectra)), 2)
        }

    @staticmethod
    def rank_of(spectra: Sequence[Spectrum]) -> int:
        """The largest k in use that every class has."""
        ranks = (one.cut or min(USUAL_K, one.components.rank) for one in spectra)
        return max(min(RANK, *ranks), 1)

    def closest(self) -> tuple[int, int]:
        return min(self.between, key=lambda pair: self.between[pair].mean())

    def heatmap(self, marked: tuple[int, int]) -> Heatmap:
        means = np.full((len(self.spectra),) * 2, np.nan)
        for (a, b), degrees in self.between.items():
            means[a, b] = means[b, a] = degrees.mean()
        closeness = (np.nanmax(means) - means) / ((np.nanmax(means) - np.nanmin(means)) or 1)
        title = f"Mean principal angle at k = {self.k}: the smaller, the more alike"
        names, strength = [one.name for one in self.spectra], np.nan_to_num(closeness)
        return Heatmap(title, "class", "class", names, means, strength, "{:.0f}°", marked)

    def plot(self, pair: tuple[int, int]) -> Plot:
        """One pair of classes, against the average pair."""
        j, average = np.arange(1, self.k + 1), np.mean(list(self.between.values()), axis=0)
        series = [
            Series(" and ".join(self.spectra[i].name for i in pair), j, self.between[pair], "bold"),
            Series("average pair", j, average, "dashed", "grey"),
        ]
        return Plot("Principal angles", "index j", "angle (degrees)", series)

    def shared_directions(self, pair: tuple[int, int]) -> Gallery:
        """What both classes can draw, as each of them draws it."""
        both = [self.spectra[place] for place in pair]
        vectors = principal_vectors(*(self._bases[place] for place in pair))
        tiles = [
            Tile("", signed=one.components.rebuild(direction))
            for one, directions in zip(both, vectors, strict=True)
            for direction in directions[:SHOWN]
        ]
        angles = [f"{degrees:.0f}°" for degrees in self.between[pair][:SHOWN]]
        title = f"The directions that {both[0].name} and {both[1].name} most nearly share"
        return Gallery(title, tiles, len(angles), [f"in {one.name}" for one in both], angles)
