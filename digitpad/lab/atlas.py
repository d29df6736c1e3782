"""Charts of what a model has learned."""

from collections.abc import Sequence

import numpy as np

from digitpad.base.arrays import DIGITS, Floats
from digitpad.classifiers.subspace import principal_angles
from digitpad.explain.charts import GREY, Gallery, Heatmap, Plot, Series, Tile
from digitpad.features.batch import Batch
from digitpad.models.components import Components
from digitpad.models.model import Model

RISING_K = (1, 2, 3, 5, 10, 20, 40, 64, 100, 200, 500)


def subscript(number: int) -> str:
    return str(number).translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))


def owners(model: Model, digits: Sequence[int]) -> dict[str, Components]:
    """The components of each digit, or once those that all digits share."""
    if (shared := model.components(digits[0])).per_digit:
        return {str(digit): model.components(digit) for digit in digits}
    return {"all": shared}


def whose(components: Components, digits: Sequence[int]) -> str:
    """The end of a title."""
    if not components.per_digit:
        return ", shared by all digits"
    return f" of {digits[0]}" if len(digits) == 1 else ""


def spectra(model: Model, digits: Sequence[int], log: bool, cut: int | None = None) -> Plot:
    series = []
    for order, (name, components) in enumerate(owners(model, digits).items()):
        values = components.singular_values[components.singular_values > 0]
        series.append(Series(name, np.arange(1, len(values) + 1), values, "bold", order or None))
    title = f"Singular values{whose(components, digits)}"
    return Plot(title, "index j", "σⱼ", series, log_y=log, marker=cut)


def singular_images(components: Components, count: int, cut: int, title: str) -> Gallery:
    tiles = [
        Tile(f"u{subscript(j)}", signed=image, dimmed=j > cut)
        for j, image in enumerate(components.images[:count], start=1)
        if components.singular_values[j - 1] > 0
    ]
    return Gallery(title, tiles)


def singular_grid(model: Model, digits: Sequence[int], count: int, cut: int) -> Gallery:
    """A row of singular images for each digit."""
    rows = owners(model, digits)
    if "all" in rows:
        shared = rows["all"]
        return singular_images(shared, 4 * count, cut, f"Singular images{whose(shared, digits)}")
    count = min(count, len(model.components(digits[0]).images))
    tiles = [
        Tile("", signed=image, dimmed=j >= cut)
        for components in rows.values()
        for j, image in enumerate(components.images[:count])
    ]
    columns = [f"u{subscript(j + 1)}" for j in range(count)]
    return Gallery("Singular images", tiles, count, list(rows), columns)


def rebuilt(model: Model, batch: Batch, digit: int) -> Gallery:
    """One image, from more and more of the singular images."""
    components, coefficients = model.components(digit), model.coefficients(batch, digit)[0]
    tiles = [
        Tile(f"k = {k}", components.rebuild(coefficients[:k]))
        for k in RISING_K
        if k <= len(coefficients)
    ]
    tiles.append(Tile("original", batch.images(model.straighten)[0], marked=True))
    basis = f" from the singular images of {digit}" if components.per_digit else ""
    return Gallery(f"Rebuilt{basis} at rising k", tiles)


def digit_map(clouds: Sequence[Floats], axes: Sequence[int]) -> Plot:
    """Each digit's (n, k) principal coordinates, on two of their axes."""
    series = [
        Series(str(digit), cloud[:, axes[0]], cloud[:, axes[1]], "dots", digit)
        for digit, cloud in enumerate(clouds)
    ]
    x_label, y_label = (f"principal component {axis + 1}" for axis in axes)
    return Plot("A map of MNIST's test digits", x_label, y_label, series)


def angles(model: Model, k: int) -> dict[tuple[int, int], Floats]:
    """The principal angles between the rank-k subspaces of each pair of digits."""
    digits = model.classes_.tolist()
    rank = (model.learned_.singular_values[digits] > 0).sum(axis=1).min()  # few images span little
    bases = model.learned_.bases[:, : min(k, max(rank, 1))]
    return {(a, b): principal_angles(bases[a], bases[b]) for a in digits for b in digits if a < b}


def angle_heatmap(between: dict[tuple[int, int], Floats], k: int) -> Heatmap:
    means = np.full((DIGITS, DIGITS), np.nan)
    for (a, b), degrees in between.items():
        means[a, b] = means[b, a] = degrees.mean()
    closeness = (np.nanmax(means) - means) / ((np.nanmax(means) - np.nanmin(means)) or 1)
    title = f"Mean principal angle at k = {k}: the smaller, the more alike"
    return Heatmap(title, "digit", "digit", means, np.nan_to_num(closeness), "{:.0f}°")


def angle_plot(between: dict[tuple[int, int], Floats], pair: tuple[int, int]) -> Plot:
    """One pair of digits, against the average pair."""
    chosen = between[min(pair), max(pair)]
    j = np.arange(1, len(chosen) + 1)
    series = [
        Series("{} and {}".format(*pair), j, chosen, "bold"),
        Series("average pair", j, np.mean(list(between.values()), axis=0), "dashed", GREY),
    ]
    return Plot("Principal angles", "index j", "angle (degrees)", series)
