"""`gradient-svd`: the nearest subspace, on the directions of the ink's edges."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from digitpad.base.arrays import Floats, spread_out
from digitpad.base.progress import progress_from
from digitpad.classifiers.subspace import Subspaces
from digitpad.features.batch import Batch
from digitpad.models.components import component_pictures
from digitpad.models.emphasis import (
    HELP,
    emphasis_for,
    emphasised,
    emphasised_again,
    exported,
    no_emphasis,
)
from digitpad.models.estimator import setting
from digitpad.models.samples import Samples
from digitpad.models.subspace_model import Features, SubspaceModel


@dataclass(frozen=True)
class PicturedSubspaces(Subspaces):
    pictures: Floats  # (C, rank, h, w)
    emphasis: Floats = field(default_factory=no_emphasis)


@dataclass(eq=False, kw_only=True)
class GradientSvd(SubspaceModel):
    name = "gradient-svd"
    title = "Edge subspaces"
    learns = PicturedSubspaces
    of_pixels = False

    k: int = 40
    emphasis: bool = setting(True, HELP)

    def features(self, batch: Batch) -> Floats:
        learned = getattr(self, "learned_", None)
        return self._edges(learned.emphasis if learned else no_emphasis(), batch)

    def _edges(self, emphasis: Floats, batch: Batch) -> Floats:
        return emphasised(batch, emphasis) if len(emphasis) else batch.gradients(self.straighten)

    def learn(self, samples: Samples) -> tuple[Subspaces, Subspaces]:
        emphasis = emphasis_for(samples) if self.emphasis and self.straighten else no_emphasis()
        edges: Features = emphasised_again if len(emphasis) else partial(self._edges, emphasis)
        trial, learned = progress_from(0, 0.8)(self.subspaces)(samples, edges)
        pictures = self._depict(learned, samples, edges)
        return (
            PicturedSubspaces(**vars(trial), pictures=pictures, emphasis=emphasis),
            PicturedSubspaces(**vars(learned), pictures=pictures, emphasis=emphasis),
        )

    def apply(self, learned: Any, batch: Batch, values: Sequence[float]) -> Floats:
        return learned.residuals(self._edges(learned.emphasis, batch), [int(k) for k in values])

    def arrays(self, learned: Any, value: float) -> dict[str, Floats]:
        return super().arrays(learned, value) | exported(learned.emphasis)

    @progress_from(0.8, 1)
    def _depict(self, learned: Subspaces, samples: Samples, edges: Features) -> Floats:
        def of_class(index: int) -> Floats:
            rows = samples.class_rows[index]
            batch = samples.images.batch(rows[spread_out(len(rows), 1000)])
            coefficients = edges(batch) @ learned.bases[index].T
            return component_pictures(batch.images(self.straighten), coefficients)

        return np.stack(list(samples.by_class(of_class)))

    def pictures(self, learned: PicturedSubspaces, index: int) -> Floats:
        return learned.pictures[index]
