"""The answer in large type, with its confidence."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from digitpad.gui.charts.grid import draw_elided
from digitpad.gui.kit.layout import scaled
from digitpad.gui.kit.theme import colours
from digitpad.reading.verdict import Verdict


def percent(share: float) -> str:
    """Never 100%: no reading is certain."""
    return f"{min(share, 0.999):.1%}"


class AnswerBox(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.answer, self.headline, self.detail, self.sure = "", "", "", False
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(100, int(3.4 * self.fontMetrics().height()))

    def display_hint(self, headline: str, detail: str) -> None:
        self._set("", headline, detail, False)

    def display_number(self, text: str) -> None:
        self._set("?", f"That looks like {text}", "Several digits: read them in Numbers", False)

    def display_guess(self, label: str) -> None:
        self._set(label, "How sure…", "is being worked out", False)

    def display(self, verdict: Verdict) -> None:
        first, second = verdict.label, verdict.runner_up
        shares = [percent(verdict.probabilities[i]) for i in (verdict.best, verdict.second)]
        alone = f"on its own: {verdict.own.brief}" * (verdict.own.brief != verdict.brief)
        if not verdict.is_known:
            headline = "Not a digit" if verdict.unknown_as == "no digit" else "None of its classes"
            self._set("?", headline, f"The nearest is {first}", False)
        elif not verdict.sure:
            self._set(
                first, f"Not sure: {first} or {second}", alone or " against ".join(shares), False
            )
        else:
            detail = f"as you taught it; {alone}" if alone else f"next: {second} ({shares[1]})"
            self._set(first, f"{shares[0]} sure", detail, True)

    def _set(self, answer: str, headline: str, detail: str, sure: bool) -> None:
        if (answer, headline, detail) != (self.answer, self.headline, self.detail):
            self.answer, self.headline, self.detail, self.sure = answer, headline, detail, sure
            self.setAccessibleName(f"Answer: {answer} {headline}. {detail}")
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        look, high = colours(), self.height()
        large = scaled(self.font(), 4.2 if len(self.answer) < 3 else 1.8, bold=True)
        wide = min(QFontMetrics(large).horizontalAdvance(self.answer) + 12, self.width() // 2)
        left = max(wide, high) + 6 if self.answer else 0
        upper = QRectF(left, 0, self.width() - left, 0.55 * high)
        with QPainter(self) as painter:
            painter.setPen(QColor(look.muted))
            lower = upper.translated(0, upper.height())
            draw_elided(painter, lower, self.detail, Qt.AlignmentFlag.AlignTop)
            painter.setPen(QColor(look.text))
            painter.setFont(scaled(self.font(), 1.4, bold=True))
            draw_elided(painter, upper, self.headline, Qt.AlignmentFlag.AlignBottom)
            painter.setPen(QColor(look.accent if self.sure else look.contrast))
            painter.setFont(large)
            draw_elided(painter, QRectF(0, 0, left - 6, high), self.answer)
