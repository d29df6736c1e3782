"""What `svd` and `gradient-svd` share: the nearest subspace, on whichever features."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from digitpad.base.arrays import DIGITS, Floats
from digitpad.base.errors import DigitpadError
from digitpad.base.linalg import gram
from digitpad.base.parallel import chunks, in_parallel
from digitpad.base.progress import stage
from digitpad.classifiers.subspace import Subspaces
from digitpad.explain.charts import RIVAL, Gallery, Plot, Series, Tile
from digitpad.features.batch import Batch
from digitpad.models.control import Control
from digitpad.models.explanation import Case
from digitpad.models.model import Model
from digitpad.models.samples import Samples

USUAL_RANK = 64


@dataclass(eq=False, kw_only=True)
class SubspaceModel(Model):
    control = Control("k", "number of singular images for each digit", range(1, USUAL_RANK + 1))
    score_name = "residual"
    lowest_wins = True
    learns: ClassVar[type] = Subspaces

    k: int = 25

    @abstractmethod
    def features(self, batch: Batch) -> Floats: ...

    def learn(self, samples: Samples) -> tuple[Subspaces, Subspaces]:
        size = self.features(samples.images.batch(slice(1))).shape[1]
        k = int(max(self.values_to_train()))
        if k > size:
            raise DigitpadError(f"k = {k} is out of range: these images give {size} features")
        rank = max(k, min(USUAL_RANK, size // 2))
        with stage("", 0, 0.6):
            kept, held = self._grams(samples, size)
        with stage("", 0.6, 1):
            # The first fit only gauges confidence, so it may skip pixels that hardly see ink.
            return Subspaces.fit(kept, rank, negligible=0.01), Subspaces.fit(kept + held, rank)

    def _grams(self, samples: Samples, size: int) -> Floats:
        """A Aᵀ of each digit's kept samples, and of its held-out ones: (2, 10, d, d)."""
        groups = samples.held_out * DIGITS + samples.labels
        members = [np.flatnonzero(groups == group) for group in range(2 * DIGITS)]
        pieces = [rows[part] for rows in members for part in chunks(len(rows), 2048)]
        parts = in_parallel(lambda rows: gram(self.features(samples.images.batch(rows))), pieces)
        grams = np.zeros((2 * DIGITS, size, size), np.float32)
        for rows, part in zip(pieces, parts, strict=True):
            grams[groups[rows[0]]] += part
        return grams.reshape(2, DIGITS, size, size)

    def apply(self, learned: Subspaces, batch: Batch, values: Sequence[float]) -> Floats:
        return learned.residuals(self.features(batch), [int(k) for k in values])

    def answerable(self, learned: Subspaces) -> Sequence[int]:
        return range(1, learned.bases.shape[1] + 1)

    def coefficients(self, batch: Batch, digit: int) -> Floats:
        return self.features(batch) @ self.learned_.bases[digit].T

    def arrays(self) -> dict[str, Floats]:
        bases, values = self.learned_.bases[:, : self.k], self.learned_.singular_values[:, : self.k]
        return {"U": bases.swapaxes(1, 2), "S": values}

    def parts(self, case: Case) -> Floats:
        """What each singular image takes off the winner's squared residual, less the rival's."""
        winner, rival = (self.coefficients(case.batch, d)[0, : case.k] for d in case.pair)
        return winner**2 - rival**2

    def as_each_digit(self, case: Case) -> Gallery:
        coefficients = self.learned_.coefficients(self.features(case.batch), case.k)[..., 0]
        tiles = [
            Tile(f"as {d}", self.components(d).rebuild(coefficients[d]), marked=d == case.winner)
            for d in self.classes_.tolist()
        ]
        return Gallery("Your digit, projected on each digit's subspace", tiles)

    def coefficient_bars(self, case: Case) -> Plot:
        j = np.arange(1, case.k + 1)
        series = [
            Series(str(digit), j, self.coefficients(case.batch, digit)[0, : case.k], "bars", colour)
            for digit, colour in zip(case.pair, (None, RIVAL), strict=True)
        ]
        return Plot("How much of each singular image", "singular image j", "uⱼᵀx", series)

    def residual_curves(self, case: Case) -> Plot:
        residuals = self.scores(case.batch, self.values)[..., 0]
        ks = np.array(self.values)
        series = [
            Series(str(d), ks, residuals[:, d], "bold" if d in case.pair else "line", d)
            for d in self.classes_.tolist()
        ]
        return Plot("Every digit's residual", "k", "residual", series, marker=case.k)

    def _formula(self, case: Case) -> str:
        energy = float((self.features(case.batch) ** 2).sum())
        lines = [
            f"r<sub>{digit}</sub> = √({energy:.5g} − {energy - case.scores[digit] ** 2:.5g}) "
            f"= <b>{case.scores[digit]:.3g}</b>"
            for digit in case.pair
        ]
        return (
            f"<p>Each digit's training vectors are the columns of a matrix A = UΣVᵀ. The first "
            f"k = {case.k} columns of U span its subspace, and the nearest subspace wins.</p>"
            "<p>r = ‖x − U<sub>k</sub>U<sub>k</sub>ᵀx‖ = √(‖x‖² − Σ (u<sub>j</sub>ᵀx)²)</p>"
            f"<p>{'<br>'.join(lines)}</p>"
        )
