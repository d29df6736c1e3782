"""The wide canvas, which also shows an opened picture. It can be zoomed, moved and turned."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QTransform,
    QWheelEvent,
)

from digitpad.gui.widgets.canvas import Canvas
from digitpad.gui.widgets.number_boxes import NumberBoxes
from digitpad.state.canvas_ink import Photo
from digitpad.state.history import Assign
from digitpad.state.page_setup import MOST_ZOOM, PageSetup
from digitpad.state.session import Session
from digitpad.state.transcript import Cell

HINT = "Write a number here, such as a postcode.\nOr open, drop or paste a picture."
LEGIBLE = 3  # lines of text: how tall a number is shown for correcting
STEPS = {
    Qt.Key.Key_Left: (1, 0),
    Qt.Key.Key_Right: (-1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}


class PageCanvas(Canvas):
    cell_picked = Signal(object)

    def __init__(self, session: Session) -> None:
        super().__init__(session, session.page, HINT)
        self.boxes = NumberBoxes()
        self._drag: list[QPointF] = []  # where it began and where it is, unless it is a stroke
        self._shrunk: tuple[Photo | None, dict[int, QImage]] = (None, {})
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    @property
    def pen(self) -> float:
        return self.session.state.pen / 2  # numbers are written smaller than a lone digit

    @property
    def pixelated(self) -> bool:
        return False

    @property
    def setup(self) -> PageSetup:
        return self.session.state.page_setup

    @property
    def turn(self) -> int:
        """The user's, or else the one that reading found."""
        found = self.boxes.transcript.reading.turn if self.boxes.transcript else 0
        return found if self.setup.turn is None else self.setup.turn

    def page(self) -> QRectF:
        photo = self.sketch.ink.photo
        return QRectF(0, 0, *photo.picture.size) if photo else super().page()

    def placement(self) -> QTransform:
        page, setup = self.page(), self.setup
        turning = QTransform().rotate(90 * self.turn)
        turned = turning.mapRect(page)
        fitting = min((self.width() - 2) / turned.width(), (self.height() - 2) / turned.height())
        scale = max(fitting, 1e-3) * setup.zoom
        centre = QPointF(*setup.centre) if setup.zoom > 1 else page.center()
        to_the_middle = QTransform(scale, 0, 0, scale, self.width() / 2, self.height() / 2)
        return QTransform.fromTranslate(-centre.x(), -centre.y()) * turning * to_the_middle

    def change(self, **changes: Any) -> None:
        self.session.update(page_setup=replace(self.setup, **changes))

    def zoom_by(self, factor: float, about: QPointF | None = None) -> None:
        """The place under `about`, by default the middle, stays where it is."""
        zoom = min(max(self.setup.zoom * factor, 1.0), MOST_ZOOM)
        middle = QRectF(self.rect()).center()
        about = middle if about is None else about
        self._centre_on(about + (middle - about) * (self.setup.zoom / zoom), zoom=float(zoom))

    def bring_into_view(self, cell: Cell) -> None:
        box = self.placement().mapRect(QRectF(*cell.box))
        tall = LEGIBLE * self.fontMetrics().height() / max(box.height(), 1e-3)
        closer = max(min(tall, 0.8 * self.width() / max(box.width(), 1e-3)), 1)
        if closer > 1.5 or not QRectF(self.rect()).contains(box):
            self._centre_on(box.center(), zoom=float(min(self.setup.zoom * closer, MOST_ZOOM)))

    def _centre_on(self, position: QPointF, **changes: float) -> None:
        place, page = self.placement().inverted()[0].map(position), self.page()
        centre = min(max(place.x(), 0.0), page.width()), min(max(place.y(), 0.0), page.height())
        self.change(centre=centre, **changes)

    def _move_by(self, offset: QPointF) -> None:
        self._centre_on(QRectF(self.rect()).center() - offset)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_by(1.25 ** (event.angleDelta().y() / 120), event.position())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := STEPS.get(Qt.Key(event.key())):
            self._move_by(QPointF(*step) * (self.height() / 8))
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        # A tap inside a written number is its decimal point, so there only its tag picks it.
        is_on_a_tag = self.boxes.tag_at(event.position()) is not None
        is_middle = event.button() == Qt.MouseButton.MiddleButton
        if self.sketch.ink.photo or self.session.state.choosing_region or is_on_a_tag or is_middle:
            self._drag = [event.position()] * 2
        else:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self._drag:
            super().mouseMoveEvent(event)
            return
        offset, self._drag[1] = event.position() - self._drag[1], event.position()
        if self.session.state.choosing_region:
            self.update()
        elif self.sketch.ink.photo or event.buttons() & Qt.MouseButton.MiddleButton:
            self._move_by(offset)
        elif not self._is_a_click():  # a stroke may begin on a tag too
            self.begin(self._drag[0], self.session.state.erasing)
            self._drag = []
            super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not self._drag:
            super().mouseReleaseEvent(event)
        elif self.session.state.choosing_region:
            dragged = self.placement().inverted()[0].mapRect(QRectF(*self._drag).normalized())
            part = dragged.intersected(self.page())
            region = (
                None
                if self._is_a_click() or part.isEmpty()
                else (part.x(), part.y(), part.width(), part.height())
            )
            self.sketch.history.perform(Assign({"page_setup": replace(self.setup, region=region)}))
            self.session.update(choosing_region=False)
        elif self._is_a_click() and (
            cell := self.boxes.cell_at(event.position(), self.placement())
        ):
            self.cell_picked.emit(cell)
        self._drag = []
        self.update()

    def _is_a_click(self) -> bool:
        return (self._drag[1] - self._drag[0]).manhattanLength() <= 4

    def paint_paper(self, painter: QPainter) -> None:
        super().paint_paper(painter)
        if photo := self.sketch.ink.photo:
            scale = abs(self.placement().determinant()) ** 0.5 * self.devicePixelRatioF()
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(
                self.page(), self._shrunk_by(photo, 1 << max(int(1 / scale).bit_length() - 1, 0))
            )

    def _shrunk_by(self, photo: Photo, factor: int) -> QImage:
        """Qt's own scaling would skip a thin stroke when it shrinks by more than half."""
        if self._shrunk[0] is not photo:
            self._shrunk = photo, {}
        if factor not in (images := self._shrunk[1]):
            small = photo.picture.reduce(factor).convert("RGBA")
            images[factor] = QImage(
                small.tobytes(), *small.size, QImage.Format.Format_RGBA8888
            ).copy()
        return images[factor]

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        region = self.setup.region and self.placement().mapRect(QRectF(*self.setup.region))
        if self._drag and self.session.state.choosing_region:
            region = QRectF(*self._drag).normalized()
        with QPainter(self) as painter:
            margin = 0 if self.sketch.ink.photo else self.pen / 2
            self.boxes.paint(painter, QRectF(self.rect()), self.placement(), margin, region)

    def _appearance(self) -> object:
        return super()._appearance(), self.placement()
