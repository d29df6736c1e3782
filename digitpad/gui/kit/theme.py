"""Colours, light and dark. Blue and orange stay apart under all common colour blindness."""

from dataclasses import asdict, dataclass
from string import Template

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from digitpad.base.assets import asset
from digitpad.explain.charts import Colour


@dataclass(frozen=True)
class Colours:
    window: str
    panel: str
    paper: str  # under ink
    line: str
    text: str
    muted: str
    accent: str  # also positive values
    on_accent: str
    tint: str  # a selected thing's background
    contrast: str  # negative values, rivals and doubts
    series: tuple[str, ...]

    def of_series(self, colour: Colour) -> str:
        if isinstance(colour, int):
            return self.series[colour % len(self.series)]
        named = {"accent": self.accent, "rival": self.contrast, "grey": self.muted}
        return named.get(colour, self.text)


# fmt: off
LIGHT = Colours(
    window="#eef1f5", panel="#ffffff", paper="#f7f8fa", line="#d5dae3", text="#1c2330",
    muted="#5d6879", accent="#1f6fd6", on_accent="#ffffff", tint="#e0ecfb", contrast="#c85a00",
    series=("#4aa3df", "#dd7500", "#009e73", "#c2362f", "#8a5cc2",
            "#8c5a3c", "#dc6fb4", "#6b7280", "#a3a300", "#14395e"),
)
DARK = Colours(
    window="#14171d", panel="#1e232c", paper="#171b22", line="#363e4c", text="#e7ebf2",
    muted="#9aa5b6", accent="#5aa2ff", on_accent="#0c1420", tint="#233a59", contrast="#ffa04d",
    series=("#4aa8f0", "#ffa030", "#35c76a", "#f2504a", "#a47cff",
            "#a87c58", "#f9a8d8", "#9aa3b2", "#e0e040", "#30e8e0"),
)
# fmt: on
THEMES = ("system", "light", "dark")
TEXT_SIZES = range(-2, 9)  # steps of an eighth


def colours() -> Colours:
    """Those now in use."""
    return DARK if QGuiApplication.palette().window().color().lightness() < 128 else LIGHT


def text_scale(window: QSize, text_size: int) -> float:
    """Text grows with the window, a little more slowly, and then as the user asks."""
    room = max(min(window.width() / 1280, window.height() / 720), 1)
    return round(room**0.8 * 8) / 8 * 1.125**text_size


def apply_theme(app: QApplication, theme: str, scale: float = 1) -> None:
    system_is_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    chosen = DARK if theme == "dark" or (theme != "light" and system_is_dark) else LIGHT
    points = max(app.font().pointSizeF(), 10) * scale
    sizes = {"size": f"{points:.1f}pt", "large": f"{1.35 * points:.1f}pt"}
    sizes |= {"gap": f"{round(4 * scale)}px", "wide_gap": f"{round(12 * scale)}px"}
    sheet = Template(asset("style.qss").read_text("utf-8")).substitute(asdict(chosen) | sizes)
    if sheet == app.styleSheet():
        return
    role, palette = QPalette.ColorRole, QPalette(QColor(chosen.panel), QColor(chosen.window))
    for roles, colour in (
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), chosen.text),
        ((role.Base, role.ToolTipBase), chosen.panel),
        ((role.Highlight, role.Accent, role.Link), chosen.accent),
        ((role.HighlightedText,), chosen.on_accent),
        ((role.PlaceholderText,), chosen.muted),
    ):
        for one in roles:
            palette.setColor(one, QColor(colour))
    for one in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, one, QColor(chosen.muted))
    if not app.styleSheet():
        app.setStyle("Fusion")
    app.setPalette(palette)
    app.setStyleSheet(sheet)
