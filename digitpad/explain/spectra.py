"""Singular values and singular images: of each class, whatever the method, or shared by all."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from digitpad.base.arrays import Floats, largest
from digitpad.base.labels import shortened
from digitpad.classifiers.subspace import Decomposition
from digitpad.data.dataset import Dataset
from digitpad.data.readers.bundled import mnist
from digitpad.explain.charts import Colour, Gallery, Plot, Series, Tile, class_colours, subscript
from digitpad.features.batch import Batch
from digitpad.models.components import Components
from digitpad.models.copies import has_copies
from digitpad.models.examples import EACH
from digitpad.models.model import Model

RANK = 64  # of a spectrum that is worked out here
RISING_K = (1, 2, 3, 5, 10, 20, 40, 64, 100, 200, 500)
EXTREMES = 6
DEVIATIONS = (-3, -2, -1, 0, 1, 2, 3)


@cache
def mnist_test() -> Dataset:
    return mnist("test")


def members(model: Model, index: int) -> Batch:
    """Training images of one class. A model file of version 1 has none, and borrows MNIST's."""
    if len(model.record.examples.labels):
        return model.record.examples.of_class(index)
    images = mnist_test().only([model.record.names[index]]).images[: EACH[1]]
    return Batch(model.record.frame.reframe(images / np.float32(255)))


@dataclass(frozen=True, eq=False)
class Spectrum:
    model: Model
    index: int  # the class on show
    components: Components
    is_shared: bool
    is_used: bool  # by the method, so that its control says where the cut is

    @classmethod
    def of(cls, model: Model, index: int, shared: bool = False) -> "Spectrum":
        """The class's own or, if asked for and the method has them, the shared components."""
        if shared and (components := model.shared_components(model.learned_)):
            return cls(model, index, components, True, True)
        if components := model.class_components(model.learned_, index):
            return cls(model, index, components, False, True)
        return cls(model, index, _of_pixels(members(model, index), model.straighten), False, False)

    @property
    def name(self) -> str:
        return "all classes" if self.is_shared else self.model.record.names[self.index]

    @property
    def colour(self) -> Colour:
        return "accent" if self.is_shared else class_colours(self.model.record.names)[self.index]

    @property
    def cut(self) -> int | None:
        """How many components the model uses now."""
        rank = self.model.rank_at(self.model.learned_, self.model.value)
        return min(rank, self.components.rank) if self.is_used else None

    @cached_property
    def members(self) -> Batch:
        return members(self.model, self.index)

    @cached_property
    def coefficients(self) -> Floats:
        return self.components.coefficients(self.members)

    @property
    def note(self) -> str:
        count = len(members(self.model, self.index))  # not kept: every class gets a note
        if not self.is_used:
            return f"From {count:,} images; this method does not use them."
        adds_copies = getattr(self.model, "copies", False) and self.model.straighten
        if adds_copies and has_copies(count, self.model.record.count):
            return "From the examples, and from distorted copies of them."
        if not self.components.of_pixels:
            return "Not of pixels: each shows how the ink changes along it."
        return "Blue is positive and orange negative."

    def energy(self) -> str:
        count = min(10, self.components.rank) if self.cut is None else self.cut
        subject = "The first keeps" if count == 1 else f"The first {count} keep"
        return f"{subject} {self.components.energy_kept(count):.1%} of the energy"


def _of_pixels(batch: Batch, straighten: bool) -> Components:
    squares, basis, energy = Decomposition.of_few(batch.pixels(straighten), min(RANK, len(batch)))
    images = basis.reshape(-1, *batch.plain.shape[1:])
    return Components(
        np.sqrt(squares), energy, images, lambda b: b.pixels(straighten) @ basis.T, basis=basis
    )


def singular_values(spectra: Sequence[Spectrum], log: bool, marker: int | None) -> Plot:
    series = []
    for one in spectra:
        values = one.components.singular_values[: one.components.rank]
        series.append(Series(one.name, np.arange(1, len(values) + 1), values, "bold", one.colour))
    title = "Singular values" + f" of {shortened(spectra[0].name, 18)}" * (len(spectra) == 1)
    return Plot(title, "index j", "σⱼ", series, log_y=log, marker=marker)


def _tiles(spectrum: Spectrum, places: range, captioned: bool) -> list[Tile]:
    components, cut = spectrum.components, spectrum.cut
    return [
        Tile(
            f"u{subscript(j + 1)}" * captioned,
            signed=components.images[j] if j < components.rank else 0 * components.images[0],
            dimmed=cut is not None and j >= cut,
        )
        for j in places
    ]


def singular_images(spectrum: Spectrum, count: int) -> Gallery:
    tiles = _tiles(spectrum, range(min(count, spectrum.components.rank)), captioned=True)
    return Gallery(f"Singular images of {shortened(spectrum.name, 18)}", tiles)


def singular_grid(spectra: Sequence[Spectrum], count: int) -> Gallery:
    """A row of singular images for each class."""
    places = range(max(min(count, max(one.components.rank for one in spectra)), 1))
    tiles = [tile for one in spectra for tile in _tiles(one, places, captioned=False)]
    columns = [f"u{subscript(j + 1)}" for j in places]
    return Gallery("Singular images", tiles, len(places), [one.name for one in spectra], columns)


def close_up(spectrum: Spectrum, j: int) -> Gallery:
    components, index = spectrum.components, subscript(j + 1)
    value = float(components.singular_values[j])
    share = 100 * value**2 / (components.energy or 1)
    caption = f"σ{index} = {value:,.4g}, with {share:.3g}% of the energy"
    return Gallery(f"u{index} of {spectrum.name}", [Tile(caption, signed=components.images[j])])


def extremes(spectrum: Spectrum, j: int) -> Gallery:
    along, images = spectrum.coefficients[:, j], spectrum.members.images(spectrum.model.straighten)
    count = min(EXTREMES, max(len(along) // 2, 1))
    rows = [*largest(along, count), *largest(-along, count)]
    tiles = [Tile(f"{along[row]:+.3g}", images[row]) for row in rows]
    name = spectrum.model.record.names[spectrum.index]
    title = f"The images of {name} with the most and the least of u{subscript(j + 1)}"
    return Gallery(title, tiles, count, ["most", "least"])


def moving_along(spectrum: Spectrum, j: int) -> Gallery:
    components, deviation = spectrum.components, spectrum.coefficients[:, j].std()
    typical = spectrum.members.images(spectrum.model.straighten).mean(axis=0)
    tiles = [
        Tile(f"{step:+}" if step else "typical", typical + step * deviation * components.images[j])
        for step in DEVIATIONS
    ]
    name = spectrum.model.record.names[spectrum.index]
    title = f"The typical {name}, moved along u{subscript(j + 1)} by standard deviations"
    return Gallery(title, tiles, len(tiles))


def rebuilt(spectrum: Spectrum, batch: Batch) -> Gallery:
    """One image, from more and more of the singular images."""
    components = spectrum.components
    coefficients = components.coefficients(batch)[0]
    ks = sorted({min(k, max(components.rank, 1)) for k in RISING_K})
    tiles = [Tile(f"k = {k}", components.rebuild(coefficients[:k])) for k in ks]
    tiles.append(Tile("original", batch.images(spectrum.model.straighten)[0], marked=True))
    return Gallery(f"Rebuilt from more and more singular images of {spectrum.name}", tiles)


def moved(spectrum: Spectrum, batch: Batch, shifts: Sequence[float]) -> Gallery:
    """One image, moved along the first singular images by so many standard deviations."""
    components = spectrum.components
    own = components.coefficients(batch)[0, : max(spectrum.cut or RANK, len(shifts))]
    shift = (
        spectrum.coefficients.std(axis=0)[: len(own)] * np.pad(shifts, (0, len(own)))[: len(own)]
    )
    before, after = components.rebuild(own), components.rebuild(own + shift)
    tiles = [
        Tile(f"k = {len(own)}", before),
        Tile("+ the sliders", signed=after - before, limit=1),
        Tile("= moved", after, marked=True),
    ]
    return Gallery("The image, moved", tiles, columns=3)
