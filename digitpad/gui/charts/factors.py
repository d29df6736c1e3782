"""A = UΣVᵀ in pictures: each matrix entry by entry, with the images that its columns are."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from digitpad.base.arrays import spread_out
from digitpad.explain.charts import Factors, Tile
from digitpad.gui.charts.grid import CENTRE, GridView, draw_elided
from digitpad.gui.charts.tiles import diverging, paint_tile, tinted
from digitpad.gui.kit.layout import scaled

# Where A, U, Σ and Vᵀ begin and how wide they are, as shares of the width.
PLACES = (0, 0.33), (0.38, 0.27), (0.675, 0.15), (0.85, 0.15)


class FactorsView(GridView[Factors]):
    def __init__(self) -> None:
        super().__init__()
        self.setMouseTracking(True)

    def describe(self, index: int) -> str:
        return f"Column {index + 1}: this image's rows, end to end"

    def paint(self, painter: QPainter) -> list[QRectF]:
        chart, look, line = self.chart, self.colours, self.fontMetrics().height()
        (count, *shape), rank = chart.images.shape, len(chart.s)
        side = min(self.width() * 0.33 / 6 - 3, self.height() / 6)
        top = side + 1.4 * line
        tall = max(self.height() - top - 2.6 * line, 1)
        a, u, s, vt = (QRectF(x * self.width(), top, w * self.width() - 1, tall) for x, w in PLACES)
        for square in (s, vt):
            square.setHeight(min(square.width(), tall))

        self._paint_matrix(
            painter,
            a,
            tinted(chart.images.reshape(count, -1).T, look.text),
            "A",
            (len(chart.u), count),
        )
        self._paint_matrix(
            painter, u, diverging(chart.u, 2.5 * chart.u.std(), look), "U", chart.u.shape
        )
        # The root, or σ₁ would be all that shows.
        roots = np.diag(np.sqrt(chart.s / (chart.s[0] or 1)))
        self._paint_matrix(painter, s, diverging(roots, 0.5, look), "Σ", (rank, rank))
        self._paint_matrix(
            painter, vt, diverging(chart.vt, 2.5 * chart.vt.std(), look), "Vᵀ", chart.vt.shape
        )
        painter.setFont(scaled(self.font(), 1.5, bold=True))
        painter.setPen(QColor(look.text))
        sign = QRectF(a.right(), top, u.left() - a.right(), s.height())
        painter.drawText(sign, CENTRE, "=" if chart.k >= rank else "≈")

        for box, columns, rows in ((u, True, False), (s, True, True), (vt, False, True)):
            self._cut(painter, box, chart.k / rank if columns else 1, chart.k / rank if rows else 1)
        inks = {i: Tile("", chart.images[i]) for i in spread_out(count, 6).tolist()}
        self._paint_heads(painter, a, count, side, inks)
        firsts = {
            j: Tile("", signed=chart.u[:, j].reshape(shape), dimmed=j >= chart.k)
            for j in range(min(rank, 4))
        }
        self._paint_heads(painter, u, rank, side, firsts)
        if chart.column is not None:
            painter.setPen(QPen(QColor(look.contrast), 2))
            painter.drawRects([_column(box, chart.column, count) for box in (a, vt)])
        return [_column(a, place, count) for place in range(count)]

    def _paint_matrix(
        self, painter: QPainter, box: QRectF, image: QImage, name: str, shape: tuple[int, ...]
    ) -> None:
        if image.height() > box.height():  # rows are averaged, and columns stay crisp
            smooth = Qt.TransformationMode.SmoothTransformation
            image = image.scaled(image.width(), max(int(box.height()), 1), mode=smooth)
        painter.fillRect(box, QColor(self.colours.paper))
        painter.drawImage(box, image)
        line = self.fontMetrics().height()
        painter.setPen(QColor(self.colours.text))
        painter.setFont(scaled(self.font(), 1.3, bold=True))
        draw_elided(painter, QRectF(box.left(), box.bottom(), box.width(), 1.5 * line), name)
        painter.setPen(QColor(self.colours.muted))
        painter.setFont(self.font())
        below = QRectF(box.left(), box.bottom() + 1.5 * line, box.width(), line)
        draw_elided(painter, below, "{} × {}".format(*shape))

    def _cut(self, painter: QPainter, box: QRectF, across: float, down: float) -> None:
        """Veil what lies beyond k."""
        veil = QColor(self.colours.panel)
        veil.setAlphaF(0.8)
        kept = QRectF(box.left(), box.top(), box.width() * across, box.height() * down)
        painter.fillRect(QRectF(kept.topRight(), box.bottomRight()), veil)
        painter.fillRect(QRectF(kept.bottomLeft(), QPointF(kept.right(), box.bottom())), veil)
        for frame, colour in ((box, self.colours.line), (kept, self.colours.accent)):
            painter.setPen(QColor(colour))
            painter.drawRect(frame)

    def _paint_heads(
        self, painter: QPainter, matrix: QRectF, count: int, side: float, tiles: dict[int, Tile]
    ) -> None:
        """Some images above the matrix, each with a line to the column that it is."""
        step = matrix.width() / len(tiles)
        for order, (place, tile) in enumerate(tiles.items()):
            box = QRectF(matrix.left() + (order + 0.5) * step - side / 2, 0, side, side)
            paint_tile(painter, box, tile, self.colours)
            painter.setPen(QColor(self.colours.muted))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            foot = QPointF(_column(matrix, place, count).center().x(), matrix.top())
            painter.drawLine(QPointF(box.center().x(), box.bottom()), foot)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)


def _column(matrix: QRectF, place: int, count: int) -> QRectF:
    width = matrix.width() / count
    return QRectF(matrix.left() + place * width, matrix.top(), width, matrix.height())
