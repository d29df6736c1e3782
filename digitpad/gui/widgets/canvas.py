"""The surface to draw on."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
    QPointingDevice,
    QTransform,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from digitpad.gui.charts.tiles import tinted
from digitpad.gui.kit.layout import scaled
from digitpad.gui.kit.theme import colours
from digitpad.ink.fit import SIDE
from digitpad.ink.strokes import Stroke
from digitpad.state.session import Session
from digitpad.state.sketch import Sketch

ERASER = 14  # its radius, in canvas units


class Canvas(QWidget):
    """Only mouse events are handled. Qt makes them from touch and tablet events that nobody takes,
    so each device gives exactly one stroke."""

    def __init__(self, session: Session, sketch: Sketch, hint: str = "Draw a digit here") -> None:
        super().__init__()
        self.session, self.sketch, self.hint = session, sketch, hint
        self._last: Stroke | None = None  # where the pen is, while it is down
        self._erasing = False
        self._layer = QPixmap()  # all the ink so far, so that a move paints only its own segment
        self._layer_shows: object = None
        self.setAccessibleName(hint)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def minimumSizeHint(self) -> QSize:
        return QSize(100, 100)

    @property
    def pen(self) -> float:
        return self.session.state.pen

    @property
    def pixelated(self) -> bool:
        return self.session.state.show_pixels

    def page(self) -> QRectF:
        """The drawing area, in canvas units."""
        return QRectF(0, 0, *self.sketch.size)

    def placement(self) -> QTransform:
        """From canvas units to the widget: as large as fits, in the middle."""
        page = self.page()
        scale = max(
            min((self.width() - 2) / page.width(), (self.height() - 2) / page.height()), 1e-3
        )
        left = (self.width() - page.width() * scale) / 2
        top = (self.height() - page.height() * scale) / 2
        return QTransform(scale, 0, 0, scale, left, top)

    def refresh(self) -> None:
        if self._layer_shows != self._appearance():
            self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        turned_over = event.pointerType() == QPointingDevice.PointerType.Eraser
        right = event.button() == Qt.MouseButton.RightButton
        self.begin(event.position(), self.session.state.erasing or turned_over or right)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.sketch.pen_is_down:
            self._move_to(event.position())

    def begin(self, position: QPointF, erasing: bool) -> None:
        if self.placement().mapRect(self.page()).contains(position):
            self._erasing, self._last = erasing, None
            self.sketch.press()
            self._move_to(position)

    def _move_to(self, position: QPointF) -> None:
        position = self.placement().inverted()[0].map(position)
        point = np.clip([[position.x(), position.y()]], 0, self.sketch.size).astype(float)
        path = point if self._last is None else np.vstack([self._last, point])
        continued, self._last = self._last is not None, point
        if self._erasing:
            self.sketch.rub_out(path, ERASER)
            return
        up_to_date = self._layer_shows == self._appearance()
        self.sketch.draw(path, continued)
        if continued and up_to_date and not self.pixelated:
            with QPainter(self._layer) as painter:
                self._prepare(painter)
                touched = self._paint_stroke(painter, path)
            self._layer_shows = self._appearance()
            self.update(self.placement().mapRect(touched).toAlignedRect())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self.sketch.pen_is_down:
            self.sketch.release()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._layer_shows != self._appearance():
            self._layer = QPixmap(self.size() * self.devicePixelRatioF())
            self._layer.setDevicePixelRatio(self.devicePixelRatioF())
            self._layer.fill(QColor(colours().panel))
            with QPainter(self._layer) as painter:
                self._prepare(painter)
                self.paint_paper(painter)
                self._paint_ink(painter)
            self._layer_shows = self._appearance()
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._layer)
            if self.sketch.ink.blank:
                painter.setPen(QColor(colours().muted))
                painter.setFont(scaled(self.font(), 1.3))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.placement().mapRect(self.page()), flags, self.hint)

    def paint_paper(self, painter: QPainter) -> None:
        page, line = self.page(), QColor(colours().line)
        painter.fillRect(page, QColor(colours().paper))
        painter.setPen(QPen(line, 0))
        painter.drawRect(page)
        line.setAlpha(120)
        painter.setPen(QPen(line, 0))
        for x in (
            np.linspace(0, page.width(), SIDE + 1)[1:-1] if page.width() == page.height() else ()
        ):
            painter.drawLine(QPointF(x, 0), QPointF(x, page.height()))
            painter.drawLine(QPointF(0, x), QPointF(page.width(), x))

    def _paint_ink(self, painter: QPainter) -> None:
        ink = self.sketch.ink
        if self.pixelated:
            painter.drawImage(self.page(), tinted(ink.as_drawn(self.pen), colours().text))
            return
        if ink.backdrop is not None:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(self.page(), tinted(ink.backdrop, colours().text))
        for stroke in ink.strokes:
            # Short runs: outlining one long path that crosses itself is very slow.
            for start in range(0, max(len(stroke) - 1, 1), 16):
                self._paint_stroke(painter, stroke[start : start + 17])

    def _paint_stroke(self, painter: QPainter, stroke: Stroke) -> QRectF:
        cap, join = Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin
        painter.setPen(QPen(QColor(colours().text), self.pen, Qt.PenStyle.SolidLine, cap, join))
        points = [QPointF(x, y) for x, y in stroke.tolist()]
        painter.drawPolyline([*points, points[-1] + QPointF(0.01, 0)])  # so that a dot shows too
        reach = self.pen / 2 + 3
        return QRectF(points[0], points[-1]).normalized().adjusted(-reach, -reach, reach, reach)

    def _prepare(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setTransform(self.placement())
        painter.setClipRect(self.page().adjusted(-1, -1, 1, 1))

    def _appearance(self) -> object:
        """All that the layer depends on."""
        look = self.pen, self.pixelated, colours().text, self.size(), self.devicePixelRatioF()
        return self.sketch.ink, look
