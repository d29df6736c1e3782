"""The wide canvas: it also shows an opened picture, and a box and an answer on each digit."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen

from digitpad.gui.kit.layout import scaled
from digitpad.gui.kit.theme import colours
from digitpad.gui.widgets.canvas import Canvas
from digitpad.reading.result import Mark
from digitpad.state.session import Session
from digitpad.state.sketch import Sketch

PREVIEW_SIDE = 2000  # pixels; a phone's photo is far larger than any screen
HINT = "Write a number here, such as a postcode.\nOr open, drop or paste a picture."


class PageCanvas(Canvas):
    mark_clicked = Signal(object)

    def __init__(self, session: Session, sketch: Sketch) -> None:
        super().__init__(session, sketch, HINT)
        self.marks: list[Mark] = []
        self._current = 0  # the mark that the keyboard is on
        self._pressed_at = QPointF()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    @property
    def pen(self) -> float:
        return self.session.state.pen / 2  # numbers are written smaller than a lone digit

    @property
    def pixelated(self) -> bool:
        return False

    def page(self) -> QRectF:
        photo = self.sketch.ink.photo
        return QRectF(0, 0, *photo.picture.size) if photo else super().page()

    def show_marks(self, marks: list[Mark]) -> None:
        self.marks, self._current = marks, 0
        self.update()

    def box_of(self, mark: Mark) -> QRectF:
        margin = 0 if self.sketch.ink.photo else self.pen / 2
        box = QRectF(*mark.box).adjusted(-margin, -margin, margin, margin)
        return self.placement().mapRect(box).adjusted(-3, -3, 3, 3)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = event.position()
        # Over a digit, the pen waits: a click opens the digit, and only a move draws.
        if not self.sketch.ink.photo and not (self._mark_at(event) and self._may_click(event)):
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        waiting = not self.sketch.pen_is_down and not self.sketch.ink.photo
        if waiting and event.buttons() and self._moved(event):
            self.begin(self._pressed_at, erasing=self.session.state.erasing)
        super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        mark = None if self.sketch.pen_is_down or self._moved(event) else self._mark_at(event)
        super().mouseReleaseEvent(event)
        if mark:
            self.mark_clicked.emit(mark)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        move = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(Qt.Key(event.key()))
        if self.marks and move:
            self._current = (self._current + move) % len(self.marks)
            self.update()
        elif self.marks and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Space):
            self.mark_clicked.emit(self.marks[self._current])
        else:
            super().keyPressEvent(event)

    def paint_paper(self, painter: QPainter) -> None:
        super().paint_paper(painter)
        if photo := self.sketch.ink.photo:
            picture = photo.picture
            small = picture.reduce(-(-max(picture.size) // PREVIEW_SIDE)).convert("RGBA")
            pixels = small.tobytes()
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(
                self.page(), QImage(pixels, *small.size, QImage.Format.Format_RGBA8888)
            )

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(scaled(self.font(), 1.1, bold=True))
            for index, mark in enumerate(self.marks):
                self._paint_mark(painter, mark, self.hasFocus() and index == self._current)

    def _paint_mark(self, painter: QPainter, mark: Mark, current: bool) -> None:
        box, colour = (
            self.box_of(mark),
            QColor(colours().accent if mark.sure else colours().contrast),
        )
        style = Qt.PenStyle.SolidLine if mark.sure else Qt.PenStyle.DashLine
        painter.setPen(QPen(colour, 4 if current else 1.5, style))
        painter.drawRoundedRect(box, 3, 3)
        text = mark.verdict.brief
        size = painter.fontMetrics().size(0, text)
        tag = QRectF(box.left(), max(box.top() - size.height(), 0), size.width() + 6, size.height())
        painter.fillRect(tag, colour)
        painter.setPen(QColor(colours().on_accent))
        painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, text)

    def _may_click(self, event: QMouseEvent) -> bool:
        return event.button() == Qt.MouseButton.LeftButton and not self.session.state.erasing

    def _moved(self, event: QMouseEvent) -> bool:
        return (event.position() - self._pressed_at).manhattanLength() > 4

    def _mark_at(self, event: QMouseEvent) -> Mark | None:
        return next((m for m in self.marks if self.box_of(m).contains(event.position())), None)
