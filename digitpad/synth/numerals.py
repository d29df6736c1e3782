"""Whole lines of numbers, as an imaginary person might write them.

Lengths are in hundredths of a digit's height, as in the styles.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator
from PIL import Image

from digitpad.base.arrays import Array, Integers
from digitpad.ink.strokes import Stroke, bounds, densify
from digitpad.synth.hand import as_stroke, curve, write
from digitpad.synth.non_digits import coil, meander, scribble, zigzag
from digitpad.synth.styles import Knot, Style, pick, styles_of

PLAIN_ONES = 0.35  # the first of the styles, which is easily taken for a slash
SIGN_NAMES = {
    ".": "point",
    ",": "comma",
    "-": "dash",
    "+": "plus",
    "/": "slash",
    ":": "colon",
    "?": "other",
}
# How often each form is written. d is a digit, l is a low one, n is one to four digits, and z is a
# run of zeros.
FORMS = {
    "d": 3, "dd": 8, "n": 4, "ddn": 10, "nz": 4, "n.z": 3, "nzn": 1, "n.n": 6, "n.ddd.": 1,
    "n,": 0.7, "n,n": 3, "-n": 2.5, "-d.n": 1, "+n": 1.5, "d+n": 0.5, "ddd-dddd": 2, "n-n": 1,
    "ld-d-dd": 2, "n.-": 1.5, "ddn-": 1.5, "n.ddd?": 1.5, "ld/ld/dd": 2, "d/ld/dd": 1.5,
    "d/ld": 1, "d/d": 1, "ld:ld": 1.5, "d:ld": 1.5, "?n?": 2, "n?": 2, "d?n": 2, "?": 3, "????": 1,
    "11n": 1, "d1n": 1, "n11": 1, "-": 0.7,
}  # fmt: skip
CHOICES = {"d": 10, "l": 3}
WARP = 0.025  # of a digit's size: how far its parts stray, beyond what its style or its scan has


@dataclass(frozen=True)
class Glyph:
    """One written mark."""

    text: str
    strokes: list[Stroke]
    is_scanned: bool = False  # its one stroke is no path, but all the places that have ink
    is_joined: bool = False  # the pen came to it from the last one without lifting

    def moved(self, matrix: Array, shift: Array | tuple[float, float]) -> "Glyph":
        return replace(self, strokes=[stroke @ matrix + shift for stroke in self.strokes])


@dataclass(frozen=True)
class Scans:
    """Real digits to write with."""

    images: Array  # (n, 28, 28) uint8
    labels: Integers

    def glyph(self, digit: str, rng: Generator) -> Glyph:
        while str(self.labels[row := rng.integers(len(self.labels))]) != digit:
            pass
        grey = np.asarray(
            Image.fromarray(self.images[row]).resize((70, 70), Image.Resampling.BICUBIC)
        )
        y, x = np.nonzero(grey > rng.uniform(0.45, 0.8) * grey.max())
        # Most of its own slant gives way to that of the line.
        slant = np.cov(x, y)[0, 1] / y.var() * rng.uniform(0.5, 1)
        return Glyph(digit, [np.column_stack([x - slant * y, y])], is_scanned=True)


def any_text(rng: Generator) -> str:
    shares = np.array(list(FORMS.values()))
    form = list(FORMS)[rng.choice(len(FORMS), p=shares / shares.sum())]
    form = form.replace("z", "0" * rng.integers(2, 5))
    form = "".join("d" * rng.integers(1, 5) if sign == "n" else sign for sign in form)
    return "".join(str(rng.integers(CHOICES[sign])) if sign in CHOICES else sign for sign in form)


def write_line(text: str, rng: Generator, scans: Scans | None = None) -> list[Glyph]:
    """With `scans`, the digits are taken from them, and otherwise from the styles."""
    width, unevenness = np.exp(rng.normal(0, 0.2)), rng.uniform(0.03, 0.17)
    spacing = rng.choice([0, 10, 22, 45, 110], p=[0.25, 0.3, 0.27, 0.13, 0.05])
    joining = 0.7 * (rng.random() < (0.45 if "00" in text else 0.12))
    zeros = rng.choice([1, rng.uniform(0.5, 1)])
    is_neat = rng.random() < 0.1
    glyphs: list[Glyph] = []
    habits: dict[str, Glyph] = {}
    edge = level = 0.0
    for sign in text:
        if sign not in habits or rng.random() < 0.5:  # people tend to keep to their shapes
            habits[sign] = _glyph(sign, rng, scans, is_neat)
        glyph = _warped(habits[sign], rng) if sign.isdigit() else habits[sign]
        size = np.exp(rng.normal(0, unevenness)) * (zeros if sign == "0" else 1)
        size *= 1 if glyphs else 1 + rng.exponential(unevenness)  # people begin large
        level += rng.normal(0, 25 * unevenness)
        low, high = bounds(glyph.strokes)
        scale = np.array([width * size ** (0.2 if sign == "0" else 0.6), size])
        gap = rng.normal(spacing, 5 + spacing / 3)
        if glyphs and not (glyphs[-1].text + sign).isdigit():
            gap += rng.uniform(3, 18)  # or else a point would be hidden in a digit
        if sign == "0" and glyphs and glyphs[-1].text == "0" and joining:
            gap = rng.normal(-2, 8)  # zeros in a row are dashed off in one go
        left = edge + max(gap, -0.3 * (high - low)[0] * scale[0])
        # Marks stand on the line more often than they hang from its top.
        top = level + rng.uniform(0.3, 1) * 100 * (1 - size) + rng.normal(0, 25 * unevenness)
        glyph = glyph.moved(np.diag(scale), (left - low[0] * scale[0], top))
        if glyphs and sign.isdigit() and glyphs[-1].text in "0002589" and rng.random() < joining:
            glyph = _with_ligature(glyphs[-1], glyph, rng)
        glyphs.append(glyph)
        edge = max(left + (high - low)[0] * scale[0], edge + 12)
        if sign == "5" and not scans:  # its bar may reach over the next digit
            edge -= rng.uniform(0, 0.3) * (high - low)[0] * scale[0]
    slant, slope = rng.normal(0.18, 0.26), rng.normal(0, 0.04)
    return [glyph.moved(np.array([[1, slope], [-slant, 1]]), (0, 0)) for glyph in glyphs]


def _glyph(sign: str, rng: Generator, scans: Scans | None, is_neat: bool) -> Glyph:
    """Neat marks are as steady as print."""
    if sign.isdigit():
        if scans:
            return scans.glyph(sign, rng)
        styles = styles_of(sign)
        if sign == "1" and rng.random() < PLAIN_ONES:
            styles, is_neat = styles[:1], is_neat or rng.random() < 0.4
        return _in_a_style(sign, styles, is_neat, rng)
    if sign == "?" and rng.random() < 0.1:
        doodle = (scribble, scribble, meander, zigzag, coil)[rng.integers(5)]
        return _sized(Glyph(sign, doodle(rng)), 0, 100)
    if sign == "?" and rng.random() < 0.6:
        styles = styles_of("letters" if rng.random() < 0.85 else "signs")
        glyph = _in_a_style(sign, styles, is_neat or rng.random() < 0.2, rng)
        return _sized(glyph, rng.choice([0, 0, rng.uniform(0, 45)]), 100)
    styles = [one for one in styles_of("punctuation") if one.name.startswith(SIGN_NAMES[sign])]
    # A whole hand's jitter and hooks would turn a point into a scribble.
    return _in_a_style(sign, styles, is_neat or sign in ".,:" or rng.random() < 0.5, rng)


def _in_a_style(sign: str, styles: Sequence[Style], is_neat: bool, rng: Generator) -> Glyph:
    sketch = pick(styles, 1, rng)[0].sketch(rng)
    if not is_neat:
        return Glyph(sign, write(sketch, rng, leaning=0.2 if sign == "/" else 0.5))
    shake = rng.uniform(0, 1.2 if sign in ".:" else 2.4)
    lines = (
        curve([Knot(place + complex(*rng.normal(0, shake, 2)), corner) for place, corner in knots])
        for knots in sketch
    )
    return Glyph(sign, [as_stroke(line) for line in lines])


def _warped(digit: Glyph, rng: Generator) -> Glyph:
    """Bent by a few long waves, stretched and tilted, and set on the line."""
    amount = WARP * rng.uniform(0, 2)
    waves, phases = rng.normal(0, 0.03, (2, 3)), rng.uniform(0, 2 * np.pi, 3)
    heights, tilt = rng.normal(0, 100 * amount, (3, 2)), rng.normal(0, 2.5 * amount)
    posture = np.array([[np.exp(rng.normal(0, 3 * amount)), tilt], [-tilt, 1]])
    strokes = _sized(digit, 0, 100).strokes
    bent = [(one + np.sin(one @ waves + phases) @ heights) @ posture for one in strokes]
    bottom = 100 + (digit.text in "1479") * rng.exponential(7)
    return _sized(replace(digit, strokes=bent), rng.uniform(0, 8), bottom)


def _sized(glyph: Glyph, top: float, bottom: float) -> Glyph:
    low, high = bounds(glyph.strokes)
    scale = (bottom - top) / max((high - low)[1], (high - low)[0] / 1.5)
    return glyph.moved(np.eye(2) * scale, (0, top) - low * scale)


def _with_ligature(last: Glyph, glyph: Glyph, rng: Generator) -> Glyph:
    """A line leads on from the last digit: from the foot of a 2, and from the top of the others."""
    before, after = np.vstack(last.strokes), np.vstack(glyph.strokes)
    start = before[(before @ (1, 1 if last.text == "2" else -1.5)).argmax()]
    end = after[(after @ (-rng.uniform(0, 1), -1)).argmax()]
    middle = (start + end) / 2 + (0, rng.uniform(-3, 12))
    line = as_stroke(curve([Knot(complex(*place), False) for place in (start, middle, end)]))
    if glyph.is_scanned:
        return replace(glyph, strokes=[np.vstack([densify(line, 2), after])])
    return replace(glyph, strokes=[line, *glyph.strokes], is_joined=True)


def as_drawing(glyphs: list[Glyph]) -> list[Stroke]:
    """The strokes as a tablet would record them."""
    strokes: list[Stroke] = []
    for glyph in glyphs:
        if not glyph.is_joined:
            strokes += glyph.strokes
            continue
        # The pen retraces the last stroke to where the ligature leaves it, and so for the next.
        ligature, first, *others = glyph.strokes
        last = strokes.pop()
        leaving = np.linalg.norm(last - ligature[0], axis=1).argmin()
        arriving = np.linalg.norm(first - ligature[-1], axis=1).argmin()
        joined = [last, last[leaving:][::-1], ligature, first[: arriving + 1][::-1], first]
        strokes += [np.vstack(joined), *others]
    return strokes
