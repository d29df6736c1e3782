"""Charts as HTML for a notebook, where there is no Qt to draw them."""

import numpy as np

from digitpad.base import notebook
from digitpad.base.arrays import largest
from digitpad.base.notebook import BLUE, MOST_ROWS, ORANGE, Html
from digitpad.explain.charts import Chart, Gallery, Plot, Scores, formatted


def as_html(chart: Chart) -> Html:
    match chart:
        case Gallery():
            tiles = (
                (notebook.picture(t.ink, t.signed, t.limit or 0), t.caption) for t in chart.tiles
            )
            return notebook.section(chart.title, notebook.gallery(tiles))
        case Scores():
            return _bars(chart.title, ["class", chart.score_name], list(chart.names), chart.values)
        case Plot() if all(series.style == "bars" for series in chart.series):
            header, *rows = chart.table()
            places = [f"{row[1]} ({row[0]})" for row in rows]
            return _bars(chart.title, header[1:3], places, np.array([row[2] for row in rows]))
        case Plot():
            return notebook.section(chart.title, _curves(chart))
    headings, *cells = formatted(chart.table())
    return notebook.section(chart.title, notebook.table(headings, cells, len(cells)))


def _bars(title: str, header: list[object], names: list[str], values: np.ndarray) -> Html:
    """Of many bars, the longest."""
    shares = np.abs(values) / (np.abs(values).max() or 1)
    rows = [
        [names[i], f"{values[i]:.3g}", notebook.bar(shares[i], BLUE if values[i] >= 0 else ORANGE)]
        for i in np.sort(largest(shares, MOST_ROWS))
    ]
    return notebook.section(title, notebook.table([*header, ""], rows, len(names)))


def _curves(plot: Plot) -> Html:
    """As a table with a row for each curve, at a few places along it."""
    every = np.unique(np.concatenate([series.x for series in plot.series]))
    places = every[np.unique(np.linspace(0, len(every) - 1, 12).round().astype(int))]
    rows = []
    for series in plot.series:
        at = dict(zip(series.x.tolist(), series.y.tolist(), strict=True))
        rows.append([series.name, *(f"{at[x]:.4g}" if x in at else "" for x in places.tolist())])
    header = [f"{plot.y_label} at {plot.x_label}", *(f"{x:.4g}" for x in places)]
    return notebook.table(header, rows, len(rows))
