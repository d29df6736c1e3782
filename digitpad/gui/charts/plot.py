"""Curves, bars and dots, by pyqtgraph. Items are made once; after that only their data changes."""

import math
from collections.abc import Sequence
from functools import partial
from textwrap import wrap
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QResizeEvent

# isort: split
import pyqtgraph as pg  # after PySide6, or it would look for another binding first

from digitpad.base.arrays import Array
from digitpad.explain.charts import Plot, Series
from digitpad.gui.charts.plot_items import Marker, make_items
from digitpad.gui.kit.theme import Colours

ROOMY = 7  # lines of text
FEW_POINTS = 12  # a curve through this few shows them


class PlotView(pg.PlotWidget):
    dragged = Signal(float)  # the marker, to this x
    pointed = Signal(float, float)  # the mouse is over this place
    clicked = Signal()

    def __init__(self, sharpness: float | None = None) -> None:
        super().__init__(enableMenu=False)
        self.sharpness = sharpness  # device pixels to one of the layout; by default the screen's
        self.setMouseEnabled(False, False)
        self.hideButtons()
        self.disableAutoRange()
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.plotItem.setContentsMargins(4, 6, 12, 4)
        for side in ("bottom", "left"):
            self.getAxis(side).enableAutoSIPrefix(False)  # once: each call also rescales the ticks
            self.getAxis(side).setTickDensity(0.7)
            self.getAxis(side).tickStrings = partial(self._tick_texts, side)
        self.marker = Marker()
        self.marker.setZValue(10)
        self.marker.sigDragged.connect(self._report_drag)
        self.marker.sigPositionChangeFinished.connect(lambda: self._place_marker())
        self.addItem(self.marker)
        self._plot = Plot("", "", "", ())
        self._look: object = None
        self._items: list[tuple[Any, Any]] = []  # each series' main item, and its dots or whiskers

    def make_interactive(self) -> None:
        self.scene().sigMouseMoved.connect(self._report_place)
        self.scene().sigMouseClicked.connect(lambda _: self.clicked.emit())
        self.marker.setMovable(True)
        self.marker.setCursor(Qt.CursorShape.SizeHorCursor)
        self.marker.addMarker("<|>", position=0.9, size=12)

    def display(self, plot: Plot, colours: Colours) -> None:
        self.ensurePolished()  # a style sheet may yet change the font
        styles = [(one.style, one.colour, one.faded, one.interval is None) for one in plot.series]
        look = (styles, plot.x_label, plot.y_label, plot.log_x, plot.log_y, colours, self.font())
        shown: Sequence[Series | None] = self._plot.series
        if look != self._look:
            self._restyle(plot, colours)
            self._look, shown = look, [None] * len(plot.series)
        reframe, self._plot = plot.ticks != self._plot.ticks, plot
        changed = [i for i, series in enumerate(plot.series) if not series.same_as(shown[i])]
        for index in changed:
            self._fill(plot.series[index], *self._items[index])
        if changed or reframe:
            self._frame()
        if not self.marker.moving:
            self._place_marker()

    def _restyle(self, plot: Plot, colours: Colours) -> None:
        self.setBackground(colours.panel)
        # Pens are measured in device pixels.
        thick = (self.sharpness or self.devicePixelRatioF()) * self._size()
        for side, text in (("bottom", plot.x_label), ("left", plot.y_label)):
            axis = self.getAxis(side)
            axis.setPen(colours.muted, width=thick)
            axis.setTextPen(colours.muted)
            axis.setStyle(tickFont=self.font(), maxTickLevel=1, maxTextLevel=1, tickLength=4)
            axis.setLabel(
                text, color=colours.muted, **{"font-size": f"{self.font().pointSizeF()}pt"}
            )
        self.marker.setPen(colours.contrast, width=2 * thick)
        self.marker.setHoverPen(colours.contrast, width=4 * thick)
        for item in (item for pair in self._items for item in pair if item is not None):
            self.removeItem(item)
        self._items = [make_items(series, colours, thick, self._size()) for series in plot.series]
        for item in (item for pair in self._items for item in pair if item is not None):
            self.addItem(item)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if "_items" in vars(self):  # pyqtgraph's constructor resizes too
            self._frame()

    def _size(self) -> float:
        """Lines and dots grow with the text."""
        return max(self.font().pointSizeF() / 10, 1)

    def _fill(self, series: Series, item: Any, extra: Any) -> None:
        x, y = self._placed(series)
        if series.style == "bars":
            # Series with bars in the same places stand side by side.
            rivals = [one for one in self._plot.series if np.array_equal(one.x, series.x)]
            width, place = 0.7 / len(rivals), [one is series for one in rivals].index(True)
            x = x + width * (place - (len(rivals) - 1) / 2)
            item.setOpts(x=x, height=y, width=width)
            item.setVisible(len(x) > 0)
            if series.interval:
                low, high = series.interval
                extra.setData(x=x, y=y, bottom=y - low, top=high - y)
            return
        item.setData(x=x, y=y)
        if extra is not None:
            few = slice(None if len(x) <= (FEW_POINTS if series.style == "bold" else 1) else 0)
            extra.setData(x=x[few], y=y[few])

    def _placed(self, series: Series) -> tuple[Array, Array]:
        x, y = np.asarray(series.x, float), np.asarray(series.y, float)
        return np.log10(x) if self._plot.log_x else x, np.log10(y) if self._plot.log_y else y

    def _frame(self) -> None:
        if not (plot := self._plot).series:
            return
        xs, ys = (
            np.concatenate(part) for part in zip(*map(self._placed, plot.series), strict=True)
        )
        if not len(xs):
            return
        bars = [series for series in plot.series if series.style == "bars"]
        if bars:
            xs = np.concatenate([xs - 0.5, xs + 0.5])
            ys = np.concatenate([ys, [0], *(s.interval[1] for s in bars if s.interval)])
        xs, ys = _with_room(xs, plot.log_x), _with_room(ys, plot.log_y)
        self.setXRange(xs.min(), xs.max(), padding=0.025)
        self.setYRange(ys.min(), ys.max(), padding=0.05)
        line, letter = self.fontMetrics().height(), self.fontMetrics().averageCharWidth()
        is_roomy = self.height() > ROOMY * line  # or else the curve needs the labels' room
        letters = max(int(0.8 * self.width() / letter / max(len(plot.ticks), 1)) - 1, 4)
        most = 3 if is_roomy else 1
        names = ["\n".join(wrap(t, letters, max_lines=most, placeholder="…")) for t in plot.ticks]
        for side in ("bottom", "left"):
            if self.getAxis(side).label.isVisible() != is_roomy:
                self.getAxis(side).showLabel(is_roomy)
        lines = max((name.count("\n") for name in names), default=0)
        self.getAxis("bottom").setHeight(
            (lines + 2.8) * self.fontMetrics().height() if lines else None
        )
        named = [list(enumerate(names))] if names else None
        self.getAxis("bottom").setTicks(
            _log_ticks(xs, self.width() / (8 * letter)) if plot.log_x else named
        )
        self.getAxis("left").setTicks(
            _log_ticks(ys, self.height() / line - 1.5 - 2 * is_roomy) if plot.log_y else None
        )
        self.marker.setBounds((xs.min(), xs.max()))

    def _tick_texts(self, side: str, values: Sequence[float], *_: object) -> list[str]:
        """There is nothing between the first singular value and the second."""
        counts = side == "bottom" and all(s.x.dtype.kind in "iu" for s in self._plot.series)
        return ["" if counts and value % 1 else _number(value) for value in values]

    def _report_place(self, position: QPointF) -> None:
        place = self.getViewBox().mapSceneToView(position)
        self.pointed.emit(place.x(), place.y())

    def _place_marker(self) -> None:
        at = self._plot.marker
        self.marker.setVisible(at is not None)
        if at is not None:
            self.marker.setPos(math.log10(at) if self._plot.log_x else at)

    def _report_drag(self) -> None:
        self.dragged.emit(10 ** self.marker.value() if self._plot.log_x else self.marker.value())


def _with_room(values: Array, log: bool) -> Array:
    """A lone value gets an axis around it, which a positive one never takes below zero."""
    if np.ptp(values) > 1e-9:
        return values
    return values[0] + np.array([-1, 1]) * (0.35 if log else abs(values[0]) / 2 or 1)


def _log_ticks(logs: Array, room: float) -> list[list[tuple[float, str]]]:
    """Round numbers, as many as fit where there is `room` for so many side by side."""
    least_gap = np.ptp(logs) / max(room, 1)  # in powers of ten
    leads = range(1, 10) if least_gap < 0.04 else (1, 2, 5) if least_gap < 0.28 else (1,)
    powers = range(math.floor(logs.min()), math.ceil(logs.max()) + 1, math.ceil(least_gap))
    values = [lead * 10.0**power for power in powers for lead in leads]
    return [[(math.log10(value), _number(value)) for value in values]]


def _number(value: float) -> str:
    return f"{round(value, 9):z,.10g}"
