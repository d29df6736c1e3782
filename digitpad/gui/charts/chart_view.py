"""Any chart, with its title, its legend, and a button for its menu."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QStackedWidget, QWidget

from digitpad.base.labels import shortened
from digitpad.explain import charts
from digitpad.explain.charts import Chart, Plot, Series, isolating
from digitpad.gui.charts.factors import FactorsView
from digitpad.gui.charts.figure_table import FigureTable
from digitpad.gui.charts.grid import GridView
from digitpad.gui.charts.heatmap import HeatmapView
from digitpad.gui.charts.plot import PlotView
from digitpad.gui.charts.score_bars import ScoreBars
from digitpad.gui.charts.tiles import GalleryView
from digitpad.gui.kit.layout import ElidedLabel, button, column, label, row, yielding
from digitpad.gui.kit.theme import Colours, colours

LONGEST_NAME = 16  # in a legend of many
SYMBOLS = {"dashed": "╍", "star": "★"}
BODIES: Mapping[type, Any] = {
    Plot: PlotView,
    charts.Gallery: GalleryView,
    charts.Heatmap: HeatmapView,
    charts.Scores: ScoreBars,
    charts.Figures: FigureTable,
    charts.Factors: FactorsView,
}


class ChartView(QWidget):
    picked = Signal(int)  # a tile, cell or bar was clicked
    pointed = Signal(int)  # or passed over
    dragged = Signal(float)  # a plot's marker was moved
    hovered = Signal(float, float)  # the mouse is over this place of a plot
    clicked = Signal()  # there
    legend_picked = Signal(str)
    menu_wanted = Signal()

    def __init__(
        self,
        interactive: bool = False,
        bodies: Mapping[type, Any] = BODIES,
        fixed_colours: Colours | None = None,
    ) -> None:
        super().__init__()
        self.chart: Chart | None = None
        self.isolated: Sequence[str] = ()
        self._interactive, self._kinds, self._fixed_colours = interactive, bodies, fixed_colours
        self._bodies: dict[type, Any] = {}
        self.title = ElidedLabel("heading")
        self.legend = yielding(QLabel(textFormat=Qt.TextFormat.RichText, wordWrap=True))
        self.legend.setToolTip("Click a name to see it alone, and again to see all")
        self.legend.setTextInteractionFlags(
            Qt.TextInteractionFlag.LinksAccessibleByMouse
            | Qt.TextInteractionFlag.LinksAccessibleByKeyboard
        )
        self.legend.linkActivated.connect(self._pick_from_legend)
        self.hint = label(role="muted", wrap=True)
        self.hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.more = button("•••", self.menu_wanted.emit, "Enlarge, copy or save")
        self.more.setObjectName("quiet")
        self._stack = QStackedWidget()
        self._stack.addWidget(self.hint)
        self.setLayout(
            column(row((self.title, 1), self.more), self.legend, (self._stack, 1), gap=2)
        )
        # Its size comes from the room there is, so that new content never moves the layout.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.clear()

    def minimumSizeHint(self) -> QSize:
        return QSize(120, 60)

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
        self.more.hide()
        self._stack.setCurrentWidget(self.hint)

    def display(self, chart: Chart) -> None:
        if isinstance(chart, Plot) and self.isolated:
            chart = isolating(chart, self.isolated)
        self.chart, look = chart, self._fixed_colours or colours()
        body = self._body_for(type(chart))
        self.title.show_text(chart.title)
        self.setAccessibleName(chart.title)
        series = chart.series if isinstance(chart, Plot) else ()
        entries = [
            _legend_entry(place, one, look, len(series) > 8) for place, one in enumerate(series)
        ]
        self.legend.setText("&nbsp; ".join(entries))
        self.legend.setVisible(len(entries) > 1)
        self.more.setVisible(self._fixed_colours is None)
        body.display(chart, look)
        self._stack.setCurrentWidget(body)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.chart:
            self.menu_wanted.emit()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.chart:
            self.display(self.chart)

    def _pick_from_legend(self, place: str) -> None:
        if isinstance(self.chart, Plot):
            self.legend_picked.emit(self.chart.series[int(place)].name)

    def _body_for(self, kind: type) -> Any:
        if kind not in self._bodies:
            body = self._bodies[kind] = self._kinds[kind]()
            self._stack.addWidget(body)
            if self._interactive and isinstance(body, PlotView):
                body.make_interactive()
                body.dragged.connect(self.dragged)
                body.pointed.connect(self.hovered)
                body.clicked.connect(self.clicked)
            elif self._interactive and isinstance(body, GridView):
                body.setFocusPolicy(Qt.FocusPolicy.TabFocus)
                body.setCursor(Qt.CursorShape.PointingHandCursor)
                body.picked.connect(self.picked)
                body.pointed.connect(self.pointed)
        return self._bodies[kind]


def _legend_entry(place: int, series: Series, look: Colours, crowded: bool) -> str:
    colour, ink = (
        (look.line, look.muted) if series.faded else (look.of_series(series.colour), look.text)
    )
    name = shortened(series.name, LONGEST_NAME if crowded else 3 * LONGEST_NAME)
    symbol = f'<span style="color:{colour}">{SYMBOLS.get(series.style, "●")}</span>'
    words = escape(name).replace("-", "&#8209;").split()  # a hyphen at which no line breaks
    text = "&nbsp;".join([symbol, *words])
    return f'<a href="{place}" style="color:{ink}; text-decoration:none">{text}</a>'
