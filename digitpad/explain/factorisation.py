"""A = UΣVᵀ for a few images of one class, small enough to see every entry."""

import numpy as np

from digitpad.base.arrays import Floats
from digitpad.explain.charts import Factors, Gallery, Tile, subscript

COLUMNS = 64


class Factorisation:
    def __init__(self, images: Floats, name: str) -> None:
        self.images, self.name = images[:COLUMNS], name
        self.a = self.images.reshape(len(self.images), -1).T
        u, self.s, vt = np.linalg.svd(self.a, full_matrices=False)
        signs = np.sign(u[np.abs(u).argmax(axis=0), np.arange(len(self.s))])  # as everywhere
        self.u, self.vt = u * signs, vt * signs[:, None]

    def energy_kept(self, k: int) -> float:
        return float((self.s[:k] ** 2).sum() / ((self.s**2).sum() or 1))

    def factors(self, k: int, column: int) -> Factors:
        title = f"{len(self.images)} images of {self.name} as the columns of A, cut at k = {k}"
        return Factors(title, self.images, self.u, self.s, self.vt, k, column)

    def rebuilding(self, k: int, column: int) -> Gallery:
        image = self.images[column]
        kept = (self.u[:, :k] @ (self.s[:k] * self.vt[:k, column])).reshape(image.shape)
        tiles = [
            Tile(f"column {column + 1}", image),
            Tile(f"from k = {k}", kept),
            Tile(f"left out: {np.linalg.norm(image - kept):.2f}", signed=image - kept, limit=1),
        ]
        return Gallery("A column, folded back into an image", tiles)

    def terms(self, k: int, column: int, most: int = 6) -> Gallery:
        weights, shape = self.s * self.vt[:, column], self.images.shape[1:]
        tiles = [
            Tile(f"{weights[j]:+.1f} u{subscript(j + 1)}", signed=u.reshape(shape), dimmed=j >= k)
            for j, u in enumerate(self.u.T[:most])
        ]
        return Gallery("The first terms of its sum Σ σⱼ vⱼ uⱼ", tiles)
