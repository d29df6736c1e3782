"""`svd`: the nearest subspace, on the pixels themselves."""

from dataclasses import dataclass
from types import MappingProxyType

from digitpad.base.arrays import Floats
from digitpad.classifiers.subspace import Subspaces
from digitpad.features.batch import Batch
from digitpad.models.copies import with_copies
from digitpad.models.estimator import setting
from digitpad.models.samples import Samples
from digitpad.models.subspace_model import SubspaceModel


@dataclass(eq=False, kw_only=True)
class Svd(SubspaceModel):
    name = "svd"
    title = "Pixel subspaces"
    pixel_axes = MappingProxyType({"U": 1})

    copies: bool = setting(True, "fill small classes with distorted copies of their images")

    def learn(self, samples: Samples) -> tuple[Subspaces, Subspaces]:
        # Without straightening it is the textbook's method, which adds nothing to its images.
        return super().learn(with_copies(samples) if self.copies and self.straighten else samples)

    def features(self, batch: Batch) -> Floats:
        return batch.pixels(self.straighten)

    def pictures(self, learned: Subspaces, index: int) -> Floats:
        return learned.bases[index].reshape(-1, *self.record_.frame.shape)
