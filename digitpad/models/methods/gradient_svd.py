"""`gradient-svd`: the nearest subspace, on the directions of the ink's edges."""

from dataclasses import dataclass

import numpy as np

from digitpad.base.arrays import Floats, spread_out
from digitpad.base.parallel import in_parallel
from digitpad.base.progress import progress_from
from digitpad.classifiers.subspace import Subspaces
from digitpad.features.batch import Batch
from digitpad.models.components import component_pictures
from digitpad.models.copies import with_copies
from digitpad.models.estimator import setting
from digitpad.models.samples import Samples
from digitpad.models.subspace_model import SubspaceModel


@dataclass(frozen=True)
class PicturedSubspaces(Subspaces):
    pictures: Floats  # (C, rank, h, w)


@dataclass(eq=False, kw_only=True)
class GradientSvd(SubspaceModel):
    name = "gradient-svd"
    title = "Edge subspaces"
    learns = PicturedSubspaces
    of_pixels = False

    k: int = 40
    copies: bool = setting(True, "fill small classes with distorted copies of their images")

    def features(self, batch: Batch) -> Floats:
        return batch.gradients(self.straighten)

    def learn(self, samples: Samples) -> tuple[Subspaces, Subspaces]:
        if self.copies:
            samples = with_copies(samples)
        trial, learned = progress_from(0, 0.8)(super().learn)(samples)
        return trial, PicturedSubspaces(**vars(learned), pictures=self._depict(learned, samples))

    @progress_from(0.8, 1)
    def _depict(self, learned: Subspaces, samples: Samples) -> Floats:
        def of_class(index: int) -> Floats:
            rows = samples.class_rows[index]
            batch = samples.images.batch(rows[spread_out(len(rows), 1000)])
            coefficients = self.features(batch) @ learned.bases[index].T
            return component_pictures(batch.images(self.straighten), coefficients)

        return np.stack(list(in_parallel(of_class, range(samples.classes))))

    def pictures(self, learned: PicturedSubspaces, index: int) -> Floats:
        return learned.pictures[index]
