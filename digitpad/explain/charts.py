"""What a figure shows, as plain data. `gui.charts` draws it, in the window and in reports."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from digitpad.base.arrays import Array, Floats

Table: TypeAlias = list[list[object]]  # the first row is the header

RIVAL, GREY, PLAIN = 1, 7, -1  # colours of a series; PLAIN is that of the text


@dataclass(frozen=True)
class Series:
    """One curve, set of bars or cloud of dots."""

    name: str
    x: Array
    y: Array
    style: Literal["line", "dashed", "bold", "bars", "dots", "star"] = "line"
    colour: int | None = None  # 0 to 9 picks from the palette; None is the accent colour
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
    """A number for each pair of digits."""

    title: str
    x_label: str
    y_label: str
    values: Array  # (10, 10), NaN where there is none
    strength: Floats  # (10, 10), how strongly to tint each cell, from 0 to 1
    cell_format: str = "{:.0f}"
    marked: tuple[int, int] | None = None  # a row and a column

    def table(self) -> Table:
        header: list[object] = [f"{self.y_label} \\ {self.x_label}", *range(len(self.values))]
        return [header, *([digit, *row] for digit, row in enumerate(self.values.tolist()))]


@dataclass(frozen=True)
class Tile:
    """A small captioned image: ink, signed values in colour, or the one over the other."""

    caption: str
    ink: Floats | None = None  # (h, w), from 0 to 1
    signed: Floats | None = None  # (h, w), any scale; zero has no colour
    limit: float | None = None  # the signed value at full colour; by default, the largest
    dimmed: bool = False
    marked: bool = False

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


Chart: TypeAlias = Plot | Heatmap | Gallery


def formatted(table: Table) -> list[list[str]]:
    """As text: four decimals in a column of shares, and two in a column of anything larger."""
    columns = []
    for column in zip(*table, strict=True):
        decimals = 2 if any(isinstance(cell, float) and abs(cell) > 1 for cell in column) else 4
        columns.append([f"{c:.{decimals}f}" if isinstance(c, float) else str(c) for c in column])
    return [list(row) for row in zip(*columns, strict=True)]
