"""`svd`: the nearest subspace, on the pixels themselves."""

from dataclasses import dataclass
from types import MappingProxyType

from digitpad.base.arrays import Floats
from digitpad.classifiers.subspace import Subspaces
from digitpad.features.batch import Batch
from digitpad.models.subspace_model import SubspaceModel


@dataclass(eq=False, kw_only=True)
class Svd(SubspaceModel):
    name = "svd"
    title = "Pixel subspaces"
    pixel_axes = MappingProxyType({"U": 1})

    def features(self, batch: Batch) -> Floats:
        return batch.pixels(self.straighten)

    def pictures(self, learned: Subspaces, index: int) -> Floats:
        return learned.bases[index].reshape(-1, *self.record_.frame.shape)
