"""A digit rebuilt at rising k, and moved along its singular images."""

import numpy as np
from PySide6.QtWidgets import QGridLayout, QPushButton

from digitpad.explain.charts import Gallery, Tile
from digitpad.features.batch import Batch
from digitpad.gui.charts.chart_view import ChartView
from digitpad.gui.session import test_batch
from digitpad.gui.views.view import View
from digitpad.gui.widgets.digit_buttons import DigitButtons
from digitpad.gui.widgets.layout import column, label, panel, row, show_on, slider
from digitpad.gui.workspace import Workspace
from digitpad.lab import atlas
from digitpad.reading.verdict import in_frame

SLIDERS = 8
REACH = 30  # tenths of a standard deviation


class RebuildPage(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.examples = DigitButtons("Put a test image of a {} on the canvas", checkable=False)
        self.examples.picked.connect(self.session.load_test_digit)
        self.rising, self.moved, self.source = ChartView(), ChartView(), label(role="muted")
        self.sliders, grid = [], QGridLayout()
        for j in range(SLIDERS):
            name = f"u{atlas.subscript(j + 1)}"
            self.sliders.append(
                slider(f"Move along {name}", -REACH, REACH, lambda _: self.session.changed())
            )
            grid.addLayout(row(label(name), (self.sliders[j], 1)), j % 4, j // 4)
        grid.setHorizontalSpacing(20)
        reset = QPushButton("&Reset")
        reset.clicked.connect(self.reset)
        advice = label(
            "Each slider adds up to three standard deviations of one singular image.", "muted", True
        )
        moving = column(
            label("Move it along the singular images", "heading"),
            advice,
            (grid, 1),
            row(reset, None),
        )
        choosing = row((self.source, 1), label("Take a test image of"), (self.examples, 1))
        self.setLayout(
            column(
                (panel((self.rising, 1), choosing), 1),
                (panel(row((moving, 1), (self.moved, 1), gap=24)), 1),
            )
        )

    def reset(self) -> None:
        for one in self.sliders:
            show_on(one, 0)
        self.session.changed()

    def refresh(self) -> None:
        session, model, digit = self.session, self.session.model, self.session.shown_class
        if model is None:
            return
        peers = test_batch(digit)
        fitted = session.answer.fitted if session.answer else Batch(peers.plain[:1])
        batch = in_frame(model, fitted)
        self.source.setText(
            "The digit on the canvas" if session.answer else f"A {digit} from MNIST, until you draw"
        )
        self.rising.display(atlas.rebuilt(model, batch, digit))

        components, own = model.components(digit), model.coefficients(batch, digit)[0]
        deviations = model.coefficients(in_frame(model, peers), digit).std(axis=0)[:SLIDERS]
        shift = np.zeros(len(own))
        shift[: len(deviations)] = (
            deviations * [one.value() / 10 for one in self.sliders][: len(deviations)]
        )
        kept = max(model.rank_at(model.value), SLIDERS)
        before, after = components.rebuild(own[:kept]), components.rebuild((own + shift)[:kept])
        tiles = [
            Tile(f"from {min(kept, len(own))} images", before),
            Tile("+ the sliders", signed=after - before, limit=1),
            Tile("= moved", after, marked=True),
        ]
        self.moved.display(Gallery("The digit, moved", tiles, columns=3))
