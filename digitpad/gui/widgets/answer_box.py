"""The answer in large type, with its confidence."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from digitpad.gui.theme import colours
from digitpad.gui.widgets.layout import scaled
from digitpad.reading.verdict import Verdict


def percent(share: float) -> str:
    """Never 100%: no reading is certain."""
    return f"{min(share, 0.999):.1%}"


class AnswerBox(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.answer, self.headline, self.detail, self.sure = "", "", "", False
        self.setFixedHeight(int(3.6 * self.fontMetrics().height()))

    def display_hint(self, headline: str, detail: str) -> None:
        self._set("", headline, detail, False)

    def display_number(self, text: str) -> None:
        self._set("?", f"That looks like {text}", "Several digits: read them in Numbers", False)

    def display(self, verdict: Verdict) -> None:
        digit, second = verdict.digit, verdict.runner_up
        first_share, second_share = map(percent, verdict.probabilities[[digit, second]])
        if not verdict.is_digit:
            self._set("?", "Not a digit", f"The nearest is {digit}", False)
        elif not verdict.sure:
            detail = f"{first_share} against {second_share}"
            self._set(str(digit), f"Not sure: {digit} or {second}", detail, False)
        else:
            detail = "as you taught it" if verdict.taught else f"next: {second} ({second_share})"
            self._set(str(digit), f"{first_share} sure", detail, True)

    def _set(self, answer: str, headline: str, detail: str, sure: bool) -> None:
        if (answer, headline, detail) != (self.answer, self.headline, self.detail):
            self.answer, self.headline, self.detail, self.sure = answer, headline, detail, sure
            self.setAccessibleName(f"Answer: {answer} {headline}. {detail}")
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        look, side = colours(), self.height()
        left = side + 6 if self.answer else 0
        upper = QRectF(left, 0, self.width() - left, 0.55 * side)
        with QPainter(self) as painter:
            painter.setPen(QColor(look.muted))
            painter.drawText(
                upper.translated(0, upper.height()), Qt.AlignmentFlag.AlignTop, self.detail
            )
            painter.setPen(QColor(look.text))
            painter.setFont(scaled(self.font(), 1.5, bold=True))
            painter.drawText(upper, Qt.AlignmentFlag.AlignBottom, self.headline)
            painter.setPen(QColor(look.accent if self.sure else look.contrast))
            painter.setFont(scaled(self.font(), 4.4, bold=True))
            painter.drawText(QRectF(0, 0, side, side), Qt.AlignmentFlag.AlignCenter, self.answer)
