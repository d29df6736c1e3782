"""Small images, and galleries of them."""

from functools import cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from digitpad.base.arrays import Array, Floats
from digitpad.explain.charts import Gallery, Tile
from digitpad.gui.charts.grid import RIGHT, GridView, draw_elided
from digitpad.gui.kit.theme import Colours

GAP = 4
LEAST_CAPTIONED = 28  # pixels; below this, a caption would crowd its picture


@cache
def _ramp(colour: str) -> Array:
    """256 ARGB values, from clear to `colour`."""
    return np.arange(256, dtype=np.uint32) << 24 | QColor(colour).rgb() & 0xFFFFFF


def _image(argb: Array) -> QImage:
    height, width = argb.shape
    return QImage(argb.tobytes(), width, height, QImage.Format.Format_ARGB32).copy()


def tinted(ink: Floats, colour: str) -> QImage:
    """0 is clear and 1 is `colour`."""
    return _image(_ramp(colour).take((ink * 255).astype(np.intp), mode="clip"))


@cache
def _diverging(negative: str, positive: str) -> Array:
    return np.concatenate([_ramp(negative)[:0:-1], _ramp(positive)])


def diverging(signed: Floats, limit: float | None, colours: Colours) -> QImage:
    """0 is clear, and ±`limit`, by default the largest value, has the full colour."""
    steps = (signed * (255 / (limit or float(np.abs(signed).max()) or 1)) + 255.5).astype(np.intp)
    return _image(_diverging(colours.contrast, colours.accent).take(steps, mode="clip"))


def paint_tile(painter: QPainter, box: QRectF, tile: Tile, colours: Colours) -> None:
    height, width = (tile.values if tile.ink is None else tile.ink).shape
    dx, dy = (box.width() * (1 - side / max(width, height)) / 2 for side in (width, height))
    area = box.adjusted(dx, dy, -dx, -dy)
    strength = 0.2 if tile.dimmed else 1
    painter.fillRect(box, QColor(colours.paper))
    if tile.ink is not None:
        painter.setOpacity(strength * (1 if tile.signed is None else 0.35))
        painter.drawImage(area, tinted(tile.ink, colours.text))
    if tile.signed is not None:
        painter.setOpacity(strength)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, tile.smooth)
        painter.drawImage(area, diverging(tile.signed, tile.limit, colours))
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
    painter.setOpacity(1)
    if tile.marked or tile.selected:
        painter.setPen(QPen(QColor(colours.accent if tile.marked else colours.contrast), 2))
        painter.drawRect(box)


class GalleryView(GridView[Gallery]):
    def describe(self, index: int) -> str:
        return self.chart.tiles[index].caption

    def paint(self, painter: QPainter) -> list[QRectF]:
        gallery, metrics, centre = self.chart, self.fontMetrics(), Qt.AlignmentFlag.AlignCenter
        if not gallery.tiles:
            return []
        line = metrics.height()
        left = max((metrics.horizontalAdvance(text) + 8 for text in gallery.row_labels), default=0)
        left = min(left, self.width() // 3)
        top = line + 2 if gallery.column_labels else 0
        under = line if any(tile.caption for tile in gallery.tiles) else 0
        side, columns, rows = self._arrange(left, top, under)
        if side < LEAST_CAPTIONED:
            side, columns, rows = self._arrange(left, top, under := 0)
        widest = (
            max(metrics.horizontalAdvance(tile.caption) for tile in gallery.tiles) if under else 0
        )
        across = max(side + GAP, min(widest + 2 * GAP, (self.width() - left) // columns))
        down = side + under + GAP
        left += (self.width() - left - columns * across) // 2
        top += (self.height() - top - rows * down + GAP) // 2

        boxes = []
        for index, tile in enumerate(gallery.tiles):
            corner = QPointF(left + index % columns * across, top + index // columns * down)
            box = QRectF(corner.x() + (across - side) // 2, corner.y(), side, side)
            boxes.append(box)
            paint_tile(painter, box, tile, self.colours)
            if under:
                painter.setPen(QColor(self.colours.accent if tile.marked else self.colours.muted))
                draw_elided(painter, QRectF(corner.x(), box.bottom(), across, under), tile.caption)
        painter.setPen(QColor(self.colours.text))
        for text, box in zip(gallery.row_labels, boxes[::columns], strict=False):
            draw_elided(painter, QRectF(0, box.top(), box.left() - 6, side), text, RIGHT)
        for text, box in zip(gallery.column_labels, boxes, strict=False):
            painter.drawText(
                QRectF(box.left() - GAP, top - line - 2, side + 2 * GAP, line), centre, text
            )
        return boxes

    def _arrange(self, left: int, top: int, under: int) -> tuple[int, int, int]:
        """The side of a tile, with the number of columns and of rows that make it largest."""
        count, options = len(self.chart.tiles), []
        for columns in [self.chart.columns] if self.chart.columns else range(1, count + 1):
            rows = -(-count // columns)
            side = (
                min((self.width() - left) // columns, (self.height() - top) // rows - under) - GAP
            )
            options.append((max(side, 1), columns, rows))
        return max(options, key=lambda option: (option[0], -option[2], -option[1]))
