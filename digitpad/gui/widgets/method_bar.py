"""A card for each method with its live answer, and the slider for k."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QWidget

from digitpad.base.arrays import DIGITS
from digitpad.gui.session import SHIPPED, Session
from digitpad.gui.theme import colours
from digitpad.gui.widgets.layout import label, named, row, scaled, show_on, slider
from digitpad.models.model import Model
from digitpad.models.registry import METHODS


class MethodCard(QAbstractButton):
    def __init__(self, method: type[Model]) -> None:
        super().__init__()
        self.answer = ""
        self._note = ""
        self.setText(method.name)
        self.setToolTip(method.title)
        self.setCheckable(True)
        self.setAutoExclusive(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        widest = max(map(metrics.horizontalAdvance, (self.text(), "yours")))
        return QSize(widest + 3 * metrics.height() + 4, int(2.5 * metrics.height()))

    def display(self, answer: str, note: str) -> None:
        if (answer, note) != (self.answer, self._note):
            self.answer, self._note = answer, note
            self.setAccessibleName(f"{self.text()} {note} {answer}")
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        look, chosen, box = colours(), self.isChecked(), QRectF(self.rect()).adjusted(1, 1, -1, -1)
        style = Qt.PenStyle.DashLine if self.hasFocus() else Qt.PenStyle.SolidLine
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(look.accent if chosen else look.line), 1 + chosen, style))
            painter.setBrush(QColor(look.tint if chosen else look.panel))
            painter.drawRoundedRect(box, 7, 7)
            box.adjust(9, 0, -8, 0)
            painter.setPen(QColor(look.text))
            painter.drawText(
                box, Qt.AlignmentFlag.AlignVCenter, f"{self.text()}\n{self._note}".strip()
            )
            painter.setPen(QColor(look.contrast if "?" in self.answer else look.accent))
            painter.setFont(scaled(self.font(), 1.7, bold=True))
            painter.drawText(
                box, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight, self.answer
            )


class MethodBar(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.cards = {name: MethodCard(method) for name, method in METHODS.items()}
        for name, card in self.cards.items():
            card.clicked.connect(lambda _=False, name=name: session.update(method=name))
        self.slider = slider("k", 0, 0, session.set_step)
        self.slider.setPageStep(1)
        self.slider.setMinimumWidth(90)
        self.setting, self.accuracy = label(role="heading"), label()
        named(
            self.accuracy,
            "Accuracy at this setting on MNIST's test images of the digits that it knows",
        )
        # Fixed widths keep the slider still under the mouse while the numbers change.
        self.setting.setFixedWidth(self.fontMetrics().horizontalAdvance("c = 3000000") + 12)
        self.accuracy.setFixedWidth(
            self.fontMetrics().horizontalAdvance("100.00% on its own digits")
        )
        self.setting.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.setLayout(
            row(*self.cards.values(), self.setting, (self.slider, 1), self.accuracy, gap=6)
        )

    def refresh(self, with_answers: bool) -> None:
        session, model = self.session, self.session.model
        answer = session.answer if with_answers else None
        for name, card in self.cards.items():
            note = "" if session.origins.get(name, SHIPPED) == SHIPPED else "yours"
            verdict = answer.verdicts.get(name) if answer else None
            card.display("" if not verdict else "?" if session.number else verdict.brief, note)
        self.cards[session.method].setChecked(True)
        self.slider.setEnabled(model is not None and len(model.values) > 1)
        self.setting.setText(model.setting if model else "")
        if model is None:
            self.accuracy.clear()
            return
        show_on(self.slider, session.step, len(model.values) - 1)
        named(self.slider, f"{model.control.name}: {model.control.meaning}")
        measured = model.record.test_accuracy
        whose = "MNIST test" if len(model.classes_) == DIGITS else "its own digits"
        known = len(measured) == len(model.values)
        self.accuracy.setText(
            f"{measured[session.step]:.2%} on {whose}" if known else "not measured yet"
        )
