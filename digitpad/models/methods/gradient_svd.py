"""`gradient-svd`: the nearest subspace, on the directions of the ink's edges."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from digitpad.base.arrays import DIGITS, Floats, spread_out
from digitpad.classifiers.subspace import Subspaces
from digitpad.explain.charts import Chart, Gallery, Tile
from digitpad.features.batch import Batch
from digitpad.features.gradients import ARROWS, GRID, direction_planes
from digitpad.models.components import NOT_PIXELS, Components, component_pictures
from digitpad.models.explanation import Case
from digitpad.models.samples import Samples
from digitpad.models.subspace_model import SubspaceModel


@dataclass(frozen=True)
class PicturedSubspaces(Subspaces):
    pictures: Floats  # (10, rank, h, w)


@dataclass(eq=False, kw_only=True)
class GradientSvd(SubspaceModel):
    name = "gradient-svd"
    title = "Nearest subspace of the edge directions"
    learns = PicturedSubspaces

    k: int = 40

    def features(self, batch: Batch) -> Floats:
        return batch.gradients(self.straighten)

    def learn(self, samples: Samples) -> tuple[Subspaces, Subspaces]:
        trial, learned = super().learn(samples)
        pictures = np.zeros((DIGITS, learned.bases.shape[1], *samples.images.frame.shape), "f4")
        for digit in np.unique(samples.labels):
            rows = np.flatnonzero(samples.labels == digit)
            batch = samples.images.batch(rows[spread_out(len(rows), 1000)])
            coefficients = self.features(batch) @ learned.bases[digit].T
            pictures[digit] = component_pictures(batch.images(self.straighten), coefficients)
        return trial, PicturedSubspaces(**vars(learned), pictures=pictures)

    def components(self, digit: int) -> Components:
        learned = self.learned_
        values, energy = learned.singular_values[digit], float(learned.energies[digit])
        return Components(values, energy, learned.pictures[digit], per_digit=True, note=NOT_PIXELS)

    def explanations(self) -> dict[str, Callable[[Case], Chart]]:
        return {
            "Directions": self.planes,
            "Residual": self.residual_maps,
            "Projections": self.as_each_digit,
            "Against k": self.residual_curves,
        }

    def planes(self, case: Case) -> Gallery:
        planes = direction_planes(case.batch.images(self.straighten))
        tiles = [Tile(arrow, plane[0] / 3) for arrow, plane in zip(ARROWS, planes, strict=True)]
        return Gallery("Edges, by the direction in which the ink begins", tiles)

    def residual_maps(self, case: Case) -> Gallery:
        x, image = self.features(case.batch)[0], case.batch.images(self.straighten)[0]
        left = (x - self.learned_.projections(x, case.k)[list(case.pair)]) ** 2
        maps = left.reshape(2, len(ARROWS), GRID, GRID).sum(axis=1)
        cells = np.ix_(*(np.arange(size) * GRID // size for size in image.shape))
        tiles = [
            Tile(f"as {digit}: {np.sqrt(squares.sum()):.3f}", image, squares[cells], maps.max())
            for digit, squares in zip(case.pair, maps, strict=True)
        ]
        return Gallery("Where the residual lies", tiles)

    def how_it_works(self, case: Case) -> str:
        return (
            f"<p>Edges are sorted into 8 directions and pooled on a {GRID}×{GRID} grid, giving a "
            f"unit vector x of {8 * GRID * GRID} numbers.</p>{self._formula(case)}"
        )
