"""What a figure shows, as plain data. `gui.charts` draws it, in the window and in reports."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

import numpy as np

from digitpad.base.arrays import Array, Floats
from digitpad.base.labels import are_digits

Table: TypeAlias = list[list[object]]  # the first row is the header
# A number picks from the palette, in which each class has its own place.
Colour: TypeAlias = int | Literal["accent", "rival", "grey", "text"]

MOST_CLASSES = 20  # in one table of cells or one gallery
MOST_CURVES = 12  # in one plot


@dataclass(frozen=True)
class Series:
    """One curve, set of bars or cloud of dots."""

    name: str
    x: Array
    y: Array
    style: Literal["line", "dashed", "bold", "bars", "dots", "star"] = "line"
    colour: Colour = "accent"
    faded: bool = False
    interval: tuple[Array, Array] | None = None  # the ends of an error bar on each value

    def same_as(self, other: "Series | None") -> bool:
        """Whether the numbers are equal."""
        if other is None or self.interval is not other.interval:
            return False
        return np.array_equal(self.x, other.x) and np.array_equal(self.y, other.y)


@dataclass(frozen=True)
class Plot:
    title: str
    x_label: str
    y_label: str
    series: Sequence[Series]
    log_x: bool = False
    log_y: bool = False
    ticks: Sequence[str] = ()  # names for x = 0, 1, 2, ...
    marker: float | None = None  # where to draw an upright line

    def table(self) -> Table:
        rows: Table = [["series", self.x_label, self.y_label]]
        for series in self.series:
            places = [self.ticks[round(x)] for x in series.x] if self.ticks else series.x.tolist()
            columns = [column.tolist() for column in (series.y, *(series.interval or ()))]
            rows += [[series.name, *row] for row in zip(places, *columns, strict=True)]
        if any(series.interval for series in self.series):
            rows[0] += ["low", "high"]
        return rows


@dataclass(frozen=True)
class Heatmap:
    """A number for each pair of classes."""

    title: str
    x_label: str
    y_label: str
    names: Sequence[str]
    values: Array  # (C, C), NaN where there is none
    strength: Floats  # (C, C), how strongly to tint each cell, from 0 to 1
    cell_format: str = "{:.0f}"
    marked: tuple[int, int] | None = None  # a row and a column

    def table(self) -> Table:
        header: list[object] = [f"{self.y_label} \\ {self.x_label}", *self.names]
        return [
            header,
            *([n, *row] for n, row in zip(self.names, self.values.tolist(), strict=True)),
        ]


@dataclass(frozen=True)
class Tile:
    """A small captioned image: ink, signed values in colour, or the one over the other."""

    caption: str
    ink: Floats | None = None  # (h, w), from 0 to 1
    signed: Floats | None = None  # (h, w), any scale; zero has no colour
    limit: float | None = None  # the signed value at full colour; by default, the largest
    dimmed: bool = False
    marked: bool = False  # as the answer
    selected: bool = False  # by the user
    smooth: bool = False  # the signed values are coarser than pixels

    @property
    def values(self) -> Floats:
        return np.asarray(self.ink if self.signed is None else self.signed)


@dataclass(frozen=True)
class Gallery:
    title: str
    tiles: Sequence[Tile]
    columns: int | None = None  # by default, whatever makes the tiles largest
    row_labels: Sequence[str] = ()
    column_labels: Sequence[str] = ()

    def table(self) -> Table:
        width = max((tile.values.shape[1] for tile in self.tiles), default=0)
        rows: Table = [["image", "caption", "row", *range(width)]]
        for number, tile in enumerate(self.tiles, start=1):
            rows += [[number, tile.caption, y, *row] for y, row in enumerate(tile.values.tolist())]
        return rows


@dataclass(frozen=True)
class Scores:
    """A bar for each class, with the winner and the rival picked out."""

    title: str
    score_name: str
    names: Sequence[str]
    values: Floats
    colours: Sequence[int]
    lowest_wins: bool
    winner: int  # places in `names`
    rival: int

    def table(self) -> Table:
        rows = zip(self.names, self.values.tolist(), strict=True)
        return [["class", self.score_name], *map(list, rows)]


@dataclass(frozen=True)
class Figures:
    """A table with a title."""

    title: str
    rows: Table

    def table(self) -> Table:
        return self.rows


@dataclass(frozen=True)
class Factors:
    """Images as the columns of A, beside U, Σ and Vᵀ, of which the first k count."""

    title: str
    images: Floats  # (n, h, w)
    u: Floats  # (h·w, r)
    s: Floats  # (r,)
    vt: Floats  # (r, n)
    k: int
    column: int | None  # the one that is pointed at

    def table(self) -> Table:
        matrices = {"A": self.images.reshape(len(self.images), -1).T, "U": self.u}
        matrices |= {"Σ": np.diag(self.s), "Vᵀ": self.vt}
        rows: Table = [["matrix", "row", *range(1, len(self.images) + 1)]]
        for name, matrix in matrices.items():
            rows += [[name, y, *row] for y, row in enumerate(matrix.tolist(), start=1)]
        return rows


Chart: TypeAlias = Plot | Heatmap | Gallery | Scores | Figures | Factors


def unselected(chart: Chart) -> Chart:
    """Without the marks of what the user has picked, as it should leave the window."""
    match chart:
        case Heatmap():
            return replace(chart, marked=None)
        case Gallery():
            return replace(chart, tiles=[replace(tile, selected=False) for tile in chart.tiles])
        case Factors():
            return replace(chart, column=None)
    return chart


def isolating(plot: Plot, names: Sequence[str]) -> Plot:
    """With all other series faded, if it has any of these names."""
    if not any(series.name in names for series in plot.series):
        return plot
    series = [replace(s, faded=s.name not in names and s.style != "star") for s in plot.series]
    return replace(plot, series=series)


def class_colours(names: Sequence[str]) -> list[int]:
    """A digit keeps its colour whichever other digits there are."""
    return [int(name) for name in names] if are_digits(names) else list(range(len(names)))


def subscript(number: int) -> str:
    return str(number).translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))


def formatted(table: Table) -> list[list[str]]:
    """As text: four decimals in a column of shares, and two in a column of anything larger."""
    columns = []
    for column in zip(*table, strict=True):
        decimals = 2 if any(isinstance(cell, float) and abs(cell) > 1 for cell in column) else 4
        columns.append([f"{c:.{decimals}f}" if isinstance(c, float) else str(c) for c in column])
    return [list(row) for row in zip(*columns, strict=True)]
