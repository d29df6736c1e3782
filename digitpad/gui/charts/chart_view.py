"""Any chart, with its title, its legend and its export menu."""

from collections.abc import Mapping
from html import escape
from typing import Any

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtWidgets import QLabel, QSizePolicy, QStackedLayout, QWidget

from digitpad.explain.charts import Chart, Gallery, Heatmap, Plot, Series
from digitpad.gui.charts.heatmap import HeatmapView
from digitpad.gui.charts.plot import PlotView
from digitpad.gui.charts.tiles import GalleryView
from digitpad.gui.theme import Colours, colours
from digitpad.gui.widgets.layout import column, label, named, row, tool_button, yielding

SYMBOLS = {"dashed": "╍", "star": "★"}
BODIES: Mapping[type, Any] = {Plot: PlotView, Gallery: GalleryView, Heatmap: HeatmapView}


class ChartView(QWidget):
    picked = Signal(int)  # a tile, cell or bar was clicked
    dragged = Signal(float)  # a plot's marker was moved

    def __init__(
        self,
        interactive: bool = False,
        bodies: Mapping[type, Any] = BODIES,
        fixed_colours: Colours | None = None,
    ) -> None:
        super().__init__()
        self.chart: Chart | None = None
        self._interactive, self._kinds, self._fixed_colours = interactive, bodies, fixed_colours
        self._bodies: dict[type, Any] = {}
        self.title = yielding(label(role="heading"))
        self.legend = yielding(QLabel(textFormat=Qt.TextFormat.RichText, wordWrap=True))
        self.hint = label(role="muted", wrap=True)
        self.hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.save = named(tool_button(), "Save as PNG, SVG or CSV")
        self.save.setText("save")
        self.save.setObjectName("quiet")
        self.save.clicked.connect(self.ask_and_save)
        self._stack = QStackedLayout()
        self._stack.addWidget(self.hint)
        self.setLayout(
            column(row((self.title, 1), self.save), self.legend, (self._stack, 1), gap=2)
        )
        # Its size comes from the room there is, so that new content never moves the layout.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.clear()

    def minimumSizeHint(self) -> QSize:
        return QSize(120, 80)

    def hasHeightForWidth(self) -> bool:
        return False

    @property
    def body(self) -> Any:
        return self._stack.currentWidget()

    def clear(self, hint: str = "") -> None:
        self.chart = None
        self.title.clear()
        self.hint.setText(hint)
        self.legend.hide()
        self.save.hide()
        self._stack.setCurrentWidget(self.hint)

    def display(self, chart: Chart) -> None:
        self.chart, look = chart, self._fixed_colours or colours()
        body = self._body_for(type(chart))
        if self.title.text() != chart.title:
            self.title.setText(chart.title)
            self.title.setToolTip(chart.title)
            self.setAccessibleName(chart.title)
        series = chart.series if isinstance(chart, Plot) and isinstance(body, PlotView) else ()
        entries = [_legend_entry(one, look) for one in series]
        self.legend.setText("&nbsp; ".join(entries))
        self.legend.setVisible(len(entries) > 1)
        self.save.setVisible(self._fixed_colours is None)
        body.display(chart, look)
        self._stack.setCurrentWidget(body)

    def ask_and_save(self) -> None:
        from digitpad.gui.charts.figure_files import ask_and_save  # which draws with this class

        if self.chart:
            ask_and_save(self, self.chart)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.chart:
            self.display(self.chart)

    def _body_for(self, kind: type) -> Any:
        if kind not in self._bodies:
            body = self._bodies[kind] = self._kinds[kind]()
            self._stack.addWidget(body)
            if self._interactive and isinstance(body, PlotView):
                body.make_draggable()
                body.dragged.connect(self.dragged)
            elif self._interactive:
                body.setFocusPolicy(Qt.FocusPolicy.TabFocus)
                body.setCursor(Qt.CursorShape.PointingHandCursor)
                body.picked.connect(self.picked)
        return self._bodies[kind]


def _legend_entry(series: Series, look: Colours) -> str:
    colour = look.of_series(series.colour)
    symbol = f'<span style="color:{colour}">{SYMBOLS.get(series.style, "●")}</span>'
    return "&nbsp;".join([symbol, *escape(series.name).split()])
