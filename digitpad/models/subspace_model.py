"""What `svd` and `gradient-svd` share: the nearest subspace, on whichever features."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar

import numpy as np

from digitpad.base.arrays import Floats, Integers
from digitpad.base.errors import DigitpadError
from digitpad.base.linalg import GRAM_ROWS, gram
from digitpad.base.parallel import chunks
from digitpad.classifiers.subspace import Decomposition, Subspaces
from digitpad.features.batch import Batch
from digitpad.models.components import Components
from digitpad.models.control import Control
from digitpad.models.model import Model
from digitpad.models.samples import Samples

USUAL_RANK = 64
Features = Callable[[Batch], Floats]


@dataclass(eq=False, kw_only=True)
class SubspaceModel(Model):
    control = Control("k", "number of singular images for each class", range(1, USUAL_RANK + 1))
    score_name = "residual"
    lowest_wins = True
    classes_apart = True
    learns: ClassVar[type] = Subspaces
    of_pixels: ClassVar[bool] = True

    k: int = 25

    @abstractmethod
    def features(self, batch: Batch) -> Floats: ...

    @abstractmethod
    def pictures(self, learned: Any, index: int) -> Floats:
        """One class's singular vectors as (rank, h, w) images."""

    def learn(self, samples: Samples) -> tuple[Subspaces, Subspaces]:
        return self.subspaces(samples, self.features)

    def subspaces(self, samples: Samples, features: Features) -> tuple[Subspaces, Subspaces]:
        size = features(samples.images.batch(slice(1))).shape[1]
        k = int(max(self.values_to_train()))
        if k > size:
            raise DigitpadError(f"k = {k} is out of range: these images give {size} features")
        largest_k = max(k, min(USUAL_RANK, size // 2))
        rank = min(largest_k, max(map(len, samples.class_rows)))
        decompose = partial(self._decompose, samples, features, size, rank)
        trial, final = zip(*samples.by_class(decompose), strict=True)
        return Subspaces.of(trial, largest_k), Subspaces.of(final, largest_k)

    def _decompose(
        self, samples: Samples, features: Features, size: int, rank: int, index: int
    ) -> tuple[Decomposition, Decomposition]:
        """One class, without its held-out samples and with them."""
        rows = samples.class_rows[index]
        held = samples.held_out[rows]
        if len(rows) < size:
            x = features(samples.images.batch(rows))
            final = Decomposition.of_few(x, rank)
            return Decomposition.of_few(x[~held], rank) if held.any() else final, final

        def gram_of(rows: Integers) -> Floats:
            batches = (samples.images.batch(rows[part]) for part in chunks(len(rows), GRAM_ROWS))
            return sum((gram(features(b)) for b in batches), np.zeros((size, size), "f4"))

        kept = gram_of(rows[~held])
        # Without a few images, each singular vector turns mostly towards its neighbours.
        wide = Decomposition.of_gram(kept + gram_of(rows[held]), min(2 * rank, size))
        return wide.refitted(kept, rank), wide.first(rank)

    def apply(self, learned: Subspaces, batch: Batch, values: Sequence[float]) -> Floats:
        return learned.residuals(self.features(batch), [int(k) for k in values])

    def answerable(self, learned: Subspaces) -> Sequence[int]:
        return range(1, learned.singular_values.shape[1] + 1)

    def widest_sweep(self, per_class: int, shape: tuple[int, int]) -> Sequence[int]:
        """Up to the full rank."""
        size = self.features(Batch(np.zeros((1, *shape), np.float32))).shape[1]
        return (min(per_class, size),)

    def class_components(self, learned: Subspaces, index: int) -> Components:
        basis = learned.bases[index]
        return Components(
            learned.singular_values[index, : len(basis)],
            float(learned.energies[index]),
            self.pictures(learned, index),
            lambda batch: self.features(batch) @ basis.T,
            of_pixels=self.of_pixels,
            basis=basis,
        )

    def arrays(self, learned: Subspaces, value: float) -> dict[str, Floats]:
        bases, values = learned.bases[:, : int(value)], learned.singular_values[:, : int(value)]
        beyond_the_rank = values.shape[1] - bases.shape[1]
        return {"U": np.pad(bases.mT, ((0, 0), (0, 0), (0, beyond_the_rank))), "S": values}
