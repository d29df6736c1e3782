"""Some images of a test set. A click opens one in Draw."""

from collections.abc import Sequence

from digitpad.base.arrays import Integers
from digitpad.data.dataset import Dataset
from digitpad.explain.charts import Gallery, Tile
from digitpad.gui.charts.chart_view import ChartView
from digitpad.gui.workspace import Workspace
from digitpad.state.canvas_ink import Ink

MOST_SHOWN = 60
MOST_CAPTIONED = 30


class ImageGallery(ChartView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(interactive=True)
        self._inks: list[Ink] = []
        self.picked.connect(lambda place: workspace.open_in_draw(self._inks[place]))

    def show_rows(
        self, test: Dataset, rows: Integers, title: str, captions: Sequence[str] = ()
    ) -> None:
        if not len(rows):
            self.clear(f"{title}: none.")
            return
        shown = rows[: MOST_CAPTIONED if captions else MOST_SHOWN].tolist()
        self._inks = [
            Ink.of_image(test.image(row), f"Test image {row:,}, labelled {test.labels[row]}")
            for row in shown
        ]
        tiles = [
            Tile(captions[place] if captions else "", test.image(row))
            for place, row in enumerate(shown)
        ]
        count = f"{len(shown)} of {len(rows):,}" if len(shown) < len(rows) else len(rows)
        self.display(Gallery(f"{title} ({count})", tiles))
