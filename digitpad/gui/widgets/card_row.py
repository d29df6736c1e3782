"""A card for each open model, with its live answer."""

from collections.abc import Sequence
from functools import partial
from itertools import count, islice

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QScrollArea, QSizePolicy, QWidget

from digitpad.gui.charts.grid import CENTRE, RIGHT, draw_elided
from digitpad.gui.kit.layout import plain_tip, row, scaled
from digitpad.gui.kit.theme import colours
from digitpad.gui.workspace import Workspace, delayed
from digitpad.models.registry import METHODS
from digitpad.state.cards import CloseCard
from digitpad.state.shown import Card

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
# Besides the chosen card, so many follow each move of the pen, in turns.
AT_EACH_MOVE = 2
REST = 50  # ms without a move, after which all catch up


class ModelCard(QAbstractButton):
    closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.title = self.note = self.answer = ""
        self.closable = False
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        line = self.fontMetrics().height()
        return QSize(15 * line, int(2.6 * line))

    def minimumSizeHint(self) -> QSize:
        return QSize(7 * self.fontMetrics().height(), self.sizeHint().height())

    def display(self, title: str, note: str, answer: str) -> None:
        if (title, note, answer) != (self.title, self.note, self.answer):
            self.title, self.note, self.answer = title, note, answer
            self.setAccessibleName(f"{title} ({note}) {answer}")
            self.update()

    def regions(self) -> tuple[QRectF, QRectF, QRectF]:
        """Of the name, the answer and the cross. A long answer takes its room from the name."""
        box, line = QRectF(self.rect()).adjusted(9, 3, -4, -3), self.fontMetrics().height()
        cross = QRectF(box.right() - line * self.closable, 0, line * self.closable, 1.3 * line)
        needed = QFontMetrics(self._answer_font()).horizontalAdvance(self.answer) + 2
        width = min(needed, box.width() / 2)
        answer = QRectF(cross.left() - 4 - width, box.top(), width, box.height())
        return QRectF(box.topLeft(), answer.bottomLeft()).adjusted(0, 0, -4, 0), answer, cross

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self.regions()[2].contains(event.position()):
            self.setDown(False)
            self.closed.emit()
        else:
            super().mouseReleaseEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        look, chosen, (name, answer, cross) = colours(), self.isChecked(), self.regions()
        style = Qt.PenStyle.DashLine if self.hasFocus() else Qt.PenStyle.SolidLine
        name.setHeight(name.height() / 2)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(look.accent if chosen else look.line), 1 + chosen, style))
            painter.setBrush(QColor(look.tint if chosen else look.panel))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 7, 7)
            painter.setPen(QColor(look.text))
            draw_elided(painter, name, self.title, LEFT)
            painter.setPen(QColor(look.muted))
            painter.drawText(cross, CENTRE, "×" * self.closable)
            painter.setFont(scaled(self.font(), 0.9))
            draw_elided(painter, name.translated(0, name.height()), self.note, LEFT)
            painter.setPen(QColor(look.contrast if "?" in self.answer else look.accent))
            painter.setFont(self._answer_font())
            draw_elided(painter, answer, self.answer, RIGHT)

    def _answer_font(self) -> QFont:
        return scaled(self.font(), 1.7 if len(self.answer) < 4 else 1, bold=True)


class CardRow(QScrollArea):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(widgetResizable=True)
        self.session, self.loader = workspace.session, workspace.loader
        self.cards: dict[str, ModelCard] = {}
        self._with_answers, self._turns = True, count()
        self._catch_up = delayed(
            self, REST, lambda: self.refresh(self._with_answers, in_turns=False)
        )
        self._row, self._holder = row(None, gap=6), QWidget()
        self._holder.setObjectName("cards")
        self._holder.setLayout(self._row)
        self.setWidget(self._holder)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalScrollBar().rangeChanged.connect(self._fit)

    def refresh(self, with_answers: bool, in_turns: bool = True) -> None:
        session, self._with_answers = self.session, with_answers
        cards: Sequence[Card] = session.state.cards
        if [card.id for card in cards] != list(self.cards):
            self._arrange(cards)
        elif in_turns and session.pen_is_down and len(cards) > AT_EACH_MOVE + 1:
            others = [card for card in cards if card is not session.card]
            turns = islice(self._turns, AT_EACH_MOVE)
            cards = [session.card, *(others[turn % len(others)] for turn in turns)]
            self._catch_up.start()
        self._display(cards)

    def _display(self, cards: Sequence[Card]) -> None:
        session, chosen = self.session, self.session.card
        for card in cards:
            widget, opened = self.cards[card.id], session.models.get(card.id)
            method = (
                card.recipe.method if card.recipe else opened.model.method if opened else card.id
            )
            title = card.name or (METHODS[method].title if method in METHODS else "")
            status = self.loader.status(card)
            widget.closable = not card.is_shipped and len(self.cards) > 1
            widget.display(title, status or method, "" if status else self._answer_of(card))
            source = opened and opened.model.record.source
            about = f"{title}: {status}" if status else f"{title} ({method})"
            widget.setToolTip(plain_tip(about + f", trained on {source}" * bool(source)))
        for name, widget in self.cards.items():
            if name == chosen.id and not widget.isChecked():
                self.ensureWidgetVisible(widget)
            widget.setChecked(name == chosen.id)
        self._fit()

    def _answer_of(self, card: Card) -> str:
        """The method's own and, if the taught digits change it, theirs."""
        session = self.session
        if not (verdict := self._with_answers and session.verdict_of(card)):
            return ""
        if session.number and session.models[card.id].model.record.has_digits:
            return "?"
        own, final = verdict.own.brief, verdict.brief
        return own if own == final else f"{own} → {final}"

    def _arrange(self, cards: Sequence[Card]) -> None:
        for widget in self.cards.values():
            widget.hide()
            widget.deleteLater()
        self.cards = {card.id: ModelCard() for card in cards}
        for name, widget in self.cards.items():
            widget.clicked.connect(partial(self._choose, name))
            widget.closed.connect(partial(self._close, name))
            self._row.insertWidget(self._row.count() - 1, widget)
            widget.show()
        self._holder.adjustSize()

    def _choose(self, name: str, *_: object) -> None:
        for card in self.session.state.cards:
            if card.id == name:
                self.loader.choose(card)

    def _close(self, name: str) -> None:
        self.session.history.perform(CloseCard(name))

    def _fit(self) -> None:
        bar, height = self.horizontalScrollBar(), self._holder.sizeHint().height()
        self.setFixedHeight(height + (bar.sizeHint().height() if bar.maximum() else 0))
        for widget in self.cards.values():
            if widget.isChecked() and self.sender() is bar:
                self.ensureWidgetVisible(widget)
