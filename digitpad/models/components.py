"""A method's singular values and singular images, for looking at."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from digitpad.base.arrays import Floats
from digitpad.features.batch import Batch
from digitpad.models.model_display import components_html


@dataclass(frozen=True)
class Components:
    singular_values: Floats  # (r,)
    energy: float  # the sum of all squared singular values, kept or not
    images: Floats  # (r, h, w): what one unit of each coefficient adds to a picture
    coefficients: Callable[[Batch], Floats]  # (n, r): where some images lie along them
    origin: Floats | float = 0.0  # the picture at all-zero coefficients
    of_pixels: bool = True  # or else of other features, which the images only depict
    basis: Floats | None = None  # (r, d): a class's singular vectors themselves

    def _repr_html_(self) -> str:
        return components_html(self)

    @property
    def rank(self) -> int:
        return int(np.count_nonzero(self.singular_values))

    def energy_kept(self, k: int) -> float:
        return min(float((self.singular_values[:k] ** 2).sum()) / (self.energy or 1), 1.0)

    def rebuild(self, coefficients: Floats) -> Floats:
        """The first k coefficients → an (h, w) picture."""
        kept = self.images[: len(coefficients)]
        return self.origin + (coefficients @ kept.reshape(len(kept), -1)).reshape(kept.shape[1:])


def component_pictures(images: Floats, coefficients: Floats) -> Floats:
    """(n, h, w), (n, r) → (r, h, w): the pictures that best add up to the images.

    For uncorrelated coefficients, each is the images weighted by that component's coefficients.
    """
    c = coefficients.astype(float)
    gram = c.T @ c
    gram += np.diag(1e-3 * gram.diagonal() + 1e-9)  # there may be fewer images than components
    pictures = np.linalg.solve(gram, c.T @ images.reshape(len(images), -1))
    return pictures.reshape(-1, *images.shape[1:]).astype(np.float32)
