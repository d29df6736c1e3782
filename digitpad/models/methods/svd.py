"""`svd`: the nearest subspace, on the pixels themselves."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from digitpad.base.arrays import Floats
from digitpad.explain.charts import Chart, Gallery, Tile
from digitpad.features.batch import Batch
from digitpad.models.components import Components
from digitpad.models.explanation import Case
from digitpad.models.subspace_model import SubspaceModel


@dataclass(eq=False, kw_only=True)
class Svd(SubspaceModel):
    name = "svd"
    title = "Nearest subspace of the pixels"

    def features(self, batch: Batch) -> Floats:
        return batch.pixels(self.straighten)

    def components(self, digit: int) -> Components:
        learned = self.learned_
        images = learned.bases[digit].reshape(-1, *self.record.frame.shape)
        energy = float(learned.energies[digit])
        return Components(learned.singular_values[digit], energy, images, per_digit=True)

    def explanations(self) -> dict[str, Callable[[Case], Chart]]:
        return {
            "Projections": self.as_each_digit,
            "Residual": self.residual_images,
            "Coefficients": self.coefficient_bars,
            "Against k": self.residual_curves,
        }

    def residual_images(self, case: Case) -> Gallery:
        image = case.batch.images(self.straighten)[0]
        projections = self.learned_.projections(image.ravel(), case.k).reshape(-1, *image.shape)
        tiles = []
        for digit in case.pair:
            residual = image - projections[digit]
            tiles += [
                Tile("your digit", image),
                Tile(f"= as {digit}", projections[digit]),
                Tile(f"+ residual {np.linalg.norm(residual):.2f}", signed=residual, limit=0.8),
            ]
        return Gallery("What each subspace cannot draw", tiles, columns=3)

    def how_it_works(self, case: Case) -> str:
        pixels = case.batch.plain[0].size
        return f"<p>An image is a vector x of {pixels} pixels.</p>{self._formula(case)}"
