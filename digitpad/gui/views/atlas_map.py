"""The classes' images as points on two components, with the drawing moving among them."""

import numpy as np
from PySide6.QtWidgets import QSpinBox

from digitpad.explain.charts import MOST_CURVES, Gallery, Tile
from digitpad.explain.class_map import ClassMap
from digitpad.gui.charts.chart_view import ChartView
from digitpad.gui.kit.layout import ElidedLabel, Panel, column, label, named, row
from digitpad.gui.views.view import ModelPage
from digitpad.gui.widgets.canvas import Canvas
from digitpad.gui.workspace import Workspace
from digitpad.reading.verdict import in_frame
from digitpad.state.canvas_ink import Ink
from digitpad.state.opened import Opened


class MapPage(ModelPage):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.canvas = Canvas(
            self.session, self.session.sketch, "Draw here\nand watch the star move"
        )
        self.map, self.pointed = ChartView(interactive=True), ChartView()
        self.map.hovered.connect(self._point)
        self.map.clicked.connect(self._take)
        self.axes = [named(QSpinBox(minimum=1), f"Component {way}") for way in ("across", "up")]
        for box in self.axes:
            box.valueChanged.connect(self._pick_axes)
        self._map: ClassMap | None = None
        note = ElidedLabel("muted")
        note.show_text("Click a class in the legend to see it alone.")
        drawing = Panel(
            "Canvas",
            (self.canvas, 1),
            row(self.buttons("undo", "clear"), None, self.buttons("random")),
        )
        tools = row((note, 1), label("Component across"), self.axes[0], label("up"), self.axes[1])
        left = column((drawing, 3), (Panel("The point", (self.pointed, 1)), 2))
        self.setLayout(row((left, 1), (Panel("Map", (self.map, 1), tools), 3)))

    def refresh(self) -> None:
        self.canvas.refresh()
        super().refresh()

    def display(self, opened: Opened) -> None:
        classes = self.session.some_classes(MOST_CURVES)
        shown = opened.once(("map", *classes), lambda: ClassMap(opened.model, classes))
        if shown is not self._map:
            self._map = shown
            self.pointed.clear("Point at a dot to see its image. A click puts it on the canvas.")
        for box, axis in zip(self.axes, self.session.state.map_axes, strict=True):
            box.blockSignals(True)
            box.setMaximum(shown.points.shape[1])
            box.setValue(axis + 1)
            box.blockSignals(False)
        fitted = self.session.fitted
        self.map.display(shown.plot(self._axes, in_frame(opened.model, fitted) if fitted else None))

    @property
    def _axes(self) -> list[int]:
        return [box.value() - 1 for box in self.axes]

    def _pick_axes(self) -> None:
        self.session.update(map_axes=tuple(self._axes))

    def _point(self, x: float, y: float) -> None:
        if shown := self._map:
            row = shown.nearest(np.array([x, y]), self._axes, self.session.state.isolated)
            name = shown.model.record.names[shown.labels[row]]
            self.pointed.display(
                Gallery(f"This point is labelled {name}", [Tile("", shown.batch.plain[row])])
            )

    def _take(self) -> None:
        if isinstance(gallery := self.pointed.chart, Gallery):
            self.session.sketch.load(Ink.of_image(gallery.tiles[0].values, "A point of the map"))
