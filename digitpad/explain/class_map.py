"""A model's training images as points, on two of the components that they all share."""

from collections.abc import Sequence

import numpy as np

from digitpad.base.arrays import Floats
from digitpad.explain.charts import MOST_CURVES, Plot, Series, class_colours
from digitpad.explain.spectra import members
from digitpad.features.batch import Batch
from digitpad.features.pca import Pca, sums
from digitpad.models.model import Model

EACH = 120
AXES = 20


class ClassMap:
    """On the method's shared components or, if it has none, on those of the pixels."""

    def __init__(self, model: Model, classes: Sequence[int]) -> None:
        groups = [members(model, index).plain[:EACH] for index in classes[:MOST_CURVES]]
        self.model, self.batch = model, Batch(np.concatenate(groups))
        self.labels = np.repeat(classes[:MOST_CURVES], [len(group) for group in groups])
        if shared := model.shared_components(model.learned_):
            self.place, self.space = shared.coefficients, f"the components of {model.name}"
        else:
            pca = Pca.fit(iter([sums(self.batch.pixels(model.straighten))]), AXES)
            self.place = lambda batch: pca.project(batch.pixels(model.straighten))
            self.space = "the principal components of their pixels"
        self.points = self.place(self.batch)[:, :AXES]

    def plot(self, axes: list[int], drawing: Batch | None) -> Plot:
        names = self.model.record.names
        colours, series = class_colours(names), []
        for index in np.unique(self.labels):
            x, y = self.points[self.labels == index][:, axes].T
            series.append(Series(names[index], x, y, "dots", colours[index]))
        x, y = (self.place(drawing)[:, axes] if drawing else np.empty((0, 2))).T
        series.append(Series("your drawing", x, y, "star", "text"))
        x_label, y_label = (f"component {axis + 1}" for axis in axes)
        return Plot(f"{len(self.labels):,} images, on {self.space}", x_label, y_label, series)

    def nearest(self, place: Floats, axes: list[int], among: Sequence[str]) -> int:
        """The row of the point nearest on the screen, of these classes if any is named."""
        points = self.points[:, axes]
        distances = (((points - place) / np.maximum(np.ptp(points, axis=0), 1e-9)) ** 2).sum(axis=1)
        named = np.isin(np.array(self.model.record.names)[self.labels], among)
        return int(np.where(named | ~named.any(), distances, np.inf).argmin())
