"""Generated writing as a scanner or a phone would see it: on paper, among rules and shadows."""

import io
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw
from scipy.ndimage import gaussian_filter

from digitpad.base.arrays import Array, Floats, Mask
from digitpad.ink.strokes import bounds, rasterise, stamp
from digitpad.synth.numerals import Glyph, Scans, any_text, write_line


class Scene(NamedTuple):
    picture: Image.Image
    glyphs: list[Glyph]  # in the picture's pixels
    written: Mask  # where they left ink


def cutting(glyphs: list[Glyph], rng: Generator) -> Scene:
    """One line, cut out closely. Half of them are on the patterned paper of a cheque or a form."""
    height, is_form = rng.uniform(19, 42), rng.random() < 0.5
    pen = max(height * rng.uniform(0.04, 0.15 if is_form else 0.12), 1.1)
    before, after = pen / 2 + height * rng.uniform(0, 0.5, (2, 2)) * rng.choice([0.2, 1, 1, 1])
    glyphs = _placed(glyphs, height / 100, before)
    shape = _shape(glyphs, after)
    ink = _inked(glyphs, shape, pen, rng)
    darkness = rng.uniform(0.4, 0.92)
    printed = np.zeros(shape, np.float32)
    if is_form:
        printed = _pattern(shape, rng) * darkness * rng.uniform(0.05, 0.45)
        for level in (before[1] + height * rng.normal(1.05, 0.12), rng.uniform(0, 3)):
            if rng.random() < 0.4:
                ends = np.array([[0, level], [shape[1], level + rng.normal(0, 1)]])
                rule = rasterise([ends], shape, rng.uniform(0.8, 2))
                printed = np.maximum(printed, rule * darkness * rng.uniform(0.3, 1.1))
    elif rng.random() < 0.25:  # written right on a line, which hides the foot of a 2
        feet = [bounds(glyph.strokes)[1][1] for glyph in glyphs]
        level = rng.choice(feet) + rng.normal(0, pen / 3)
        printed = darkness * rasterise([np.array([[0, level], [shape[1], level]])], shape, pen)
    if rng.random() < 0.35:
        printed = np.maximum(printed, darkness * _specks(shape, pen, int(rng.integers(1, 4)), rng))
    light = rng.uniform(0.5, 1) * (1 - printed.clip(max=1)) * (1 - darkness * ink)
    return Scene(_seen(light[None], rng), glyphs, ink > 0.1)


def close_up(scans: Scans, rng: Generator) -> Scene:
    """One digit that fills a small picture, as in a data set."""
    image = Image.fromarray(scans.images[rng.integers(len(scans.images))])
    left, top, right, bottom = image.getbbox() or (0, 0, *image.size)
    margin = int(rng.integers(5))
    image = image.crop((left - margin, top - margin, right + margin, bottom + margin))
    zoom = np.exp(rng.uniform(-0.4, 2))
    size = max(round(image.width * zoom), 4), max(round(image.height * zoom), 4)
    ink = np.asarray(image.resize(size, Image.Resampling.BICUBIC)) / np.float32(255)
    return Scene(_seen(1 - rng.uniform(0.4, 1) * ink[None], rng), [], ink > 0.1)


def clean(glyphs: list[Glyph], rng: Generator) -> Scene:
    """On plain paper or a screen, at any size, with any pen from a hairline to a brush."""
    height = np.exp(rng.uniform(2.5, 5.8 if len(glyphs) < 3 else 4.6))
    pen = max(height * np.exp(rng.uniform(-4.8, -1.6)), 1)
    before, after = pen / 2 + height * rng.exponential(0.5, (2, 2)) * rng.choice([0, 0.3, 1, 1])
    glyphs = _placed(glyphs, height / 100, before)
    ink = _inked(glyphs, _shape(glyphs, after), pen, rng)
    drawn = [ink, ink > 0.3, ink > rng.random(ink.shape), ink * rng.uniform(0.3, 1, ink.shape)]
    light = 1 - rng.uniform(0.3, 1.4) * drawn[rng.choice([0, 0, 0, 1, 2, 3])][None]
    return Scene(_seen(light.clip(min=0), rng), glyphs, ink > 0.02)


def photo(scans: Scans, rng: Generator) -> Scene:
    """A sheet on a table, with from no lines of writing to many."""
    shape = int(rng.integers(200, 640)), int(rng.integers(200, 640))
    height = min(shape) * np.exp(rng.uniform(-3.5, -0.7))
    height, tilt = max(height, 12), rng.normal(0, 0.07)
    pen = max(height * np.exp(rng.uniform(-3.8, -1.8)), 1.1)
    fill, skew = (rng.uniform(0.7, 1.15, 2), 0.06) if rng.random() < 0.6 else (0.99, 0.01)
    outline = (np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) - 0.5) * fill
    outline = (outline + rng.normal(0, skew * rng.random(), (4, 2)) + 0.5) * shape[::-1]
    sheet = _filled(outline, shape) if rng.random() < 0.7 else np.ones(shape, np.float32)

    glyphs, turned = [], np.array([[1, tilt], [-tilt, 1]])
    levels = np.arange(0.15 * shape[0], shape[0], height * rng.uniform(1.4, 4))
    for level in levels[: rng.choice([0, 0, *range(1, 7)])]:
        line = write_line(any_text(rng), rng, scans if rng.random() < 0.3 else None)
        size = height * np.exp(rng.normal(0, 0.25))
        line = [glyph.moved(turned, (0, 0)) for glyph in line]
        for glyph in _placed(line, size / 100, np.array([rng.uniform(0, 0.5) * shape[1], level])):
            x, y = np.array(bounds(glyph.strokes)).astype(int).T
            if x[1] < shape[1] and y[1] < shape[0] and sheet[np.ix_(y, x)].min() == 1:
                glyphs.append(glyph)
    ink = _inked(glyphs, shape, pen, rng)
    if rng.random() < 0.3:  # several pens
        ink *= 1 - 0.6 * (_clouds(shape, 2 * height, rng) > 0.5)

    colour = rng.uniform(0.25, 0.92) * rng.uniform(rng.choice([0.3, 0.95]), 1, (3, 1, 1))
    marks = _specks(shape, pen, rng.choice([0, 5, 40]), rng) * rng.uniform(0.2, 0.8)
    if rng.random() < 0.3:  # what shows through from the back
        marks += gaussian_filter(np.roll(ink[::-1], 20), 1 + pen / 3) * rng.uniform(0.05, 0.35)
    if rng.random() < 0.15:  # the dots of a printed tint, or the crumbs of an eraser
        tinted = _clouds(shape, 3 * height, rng) > 0.65
        marks += tinted * (rng.random(shape) < rng.uniform(0.01, 0.2)) * rng.uniform(0.3, 1)
    if rng.random() < 0.55:
        rules = _rules(shape, height * rng.uniform(0.5, 2), tilt, rng)
        marks = np.maximum(marks, rules * rng.choice([rng.uniform(0.1, 0.6), 1]))
    paper = rng.uniform(0.6, 1) * rng.uniform(rng.choice([0.5, 0.9, 0.9]), 1, (3, 1, 1))
    page = paper * (1 - colour * ink) * (1 - colour * marks.clip(max=1))
    light = (page * sheet + _table(sheet, rng) * (1 - sheet)) * _lighting(shape, rng)
    is_chalk = rng.random() < 0.07
    return Scene(_seen(1 - 0.8 * light if is_chalk else light, rng), glyphs, ink > 0.1)


def _placed(glyphs: list[Glyph], scale: float, corner: Floats) -> list[Glyph]:
    low, _ = bounds([stroke for glyph in glyphs for stroke in glyph.strokes])
    return [glyph.moved(np.eye(2) * scale, corner - low * scale) for glyph in glyphs]


def _shape(glyphs: list[Glyph], margin: Floats) -> tuple[int, int]:
    _, high = bounds([stroke for glyph in glyphs for stroke in glyph.strokes])
    width, height = np.ceil(high + margin).astype(int).tolist()
    return height, width


def _inked(glyphs: list[Glyph], shape: tuple[int, int], pen: float, rng: Generator) -> Floats:
    """From 0 to 1. The ink takes unevenly, and now and then not at all."""
    ink = np.zeros(shape, np.float32)
    for glyph in glyphs:
        width = pen * (rng.uniform(1, 1.5) if glyph.text in ".:" else 1)
        low, high = bounds(glyph.strokes)
        left, top = corner = (low - width).clip(0).astype(int)
        own = ink[top : int(high[1] + width) + 1, left : int(high[0] + width) + 1]
        strokes = [stroke - corner for stroke in glyph.strokes]
        if glyph.is_scanned:
            drawn = stamp(strokes[0], own.shape, max(np.ptp(strokes[0][:, 1]) / 35, 1))
        else:
            drawn = rasterise(strokes, own.shape, width)
        np.maximum(own, drawn, out=own)
    patchy = rng.choice([0.1, 0.4, 0.6, 1], p=[0.4, 0.35, 0.17, 0.08])
    return ink * (1 - patchy * _clouds(shape, rng.uniform(1.5, 4) * pen, rng) ** 1.5)


def _pattern(shape: tuple[int, int], rng: Generator) -> Floats:
    """The fine waves that are printed to hinder forgers."""
    y, x = np.indices(shape, np.float32)
    waves = []
    for _ in range(rng.integers(1, 3)):
        angle, period = rng.choice([rng.normal(0, 0.2), rng.uniform(0, np.pi)]), rng.uniform(3, 10)
        bends = rng.uniform(0, 14) * _clouds(shape, rng.uniform(15, 50), rng)
        phase = (y * np.cos(angle) + x * np.sin(angle) + bends) * (2 * np.pi / period)
        waves.append(((1 + np.cos(phase)) / 2) ** (period / 3))
    return np.max(waves, axis=0)


def _rules(shape: tuple[int, int], spacing: float, tilt: float, rng: Generator) -> Floats:
    y, x = np.indices(shape, np.float32)
    bends, width = 5 * _clouds(shape, 300, rng), rng.uniform(0.5, 2)
    levels = [y - tilt * x + bends, x + tilt * y + bends][: rng.integers(1, 3)]
    heavy = rng.choice([0, rng.uniform(0.5, 2.5)])  # every third, as in a sudoku
    rules = np.max(
        [
            width + heavy * (level // spacing % 3 == 0) - np.abs(level % spacing - spacing / 2)
            for level in levels
        ],
        axis=0,
    )
    return rules.clip(0, 1) * (1 - rng.uniform(0, 0.8) * _clouds(shape, rng.choice([2, 25]), rng))


def _specks(shape: tuple[int, int], pen: float, count: int, rng: Generator) -> Floats:
    places = rng.random((count, 2)) * shape[::-1]
    return stamp(places, shape, max(pen * rng.uniform(0.3, 0.8), 1)) * rng.uniform(0.4, 1)


def _table(sheet: Floats, rng: Generator) -> Floats:
    """Wood, cloth or other sheets, with the thin shadow that the page throws."""
    shape = sheet.shape
    far = 3 * max(shape) // 2
    cells = rng.integers(3, 40), rng.integers(30, 250)
    grain = Image.fromarray(rng.random(cells, np.float32)).resize(
        (far, far), Image.Resampling.BICUBIC
    )
    grain = grain.rotate(rng.uniform(0, 180), Image.Resampling.BILINEAR)
    top, left = (far - shape[0]) // 2, (far - shape[1]) // 2
    wood = np.asarray(grain)[top : top + shape[0], left : left + shape[1]]
    colour = rng.uniform(0.05, 1) * rng.uniform(rng.choice([0.4, 0.9]), 1, (3, 1, 1))
    shadow = gaussian_filter(np.roll(sheet, rng.integers(-3, 4, 2), (0, 1)), rng.uniform(0.7, 3))
    wood = wood + _specks(shape, 5, rng.choice([0, 80]), rng)
    return colour * (1 - rng.uniform(0, 0.6) * wood) * (1 - rng.uniform(0, 1) * shadow)


def _lighting(shape: tuple[int, int], rng: Generator) -> Floats:
    """Uneven, and with the shadow of a hand or a phone."""
    small = shape[0] // 4, shape[1] // 4
    corners = rng.uniform(-0.4, 1.4, (rng.integers(3, 6), 2)) * small[::-1]
    shadow = gaussian_filter(_filled(corners, small), np.exp(rng.uniform(-1.5, 2)))
    light = (1 - rng.uniform(0, 0.9) * shadow) * (1 - rng.uniform(0, 0.4) * _clouds(small, 60, rng))
    return np.asarray(Image.fromarray(light).resize(shape[::-1], Image.Resampling.BILINEAR))


def _filled(corners: Floats, shape: tuple[int, int]) -> Floats:
    picture = Image.new("F", shape[::-1])
    ImageDraw.Draw(picture).polygon(corners.ravel().tolist(), 1)
    return np.asarray(picture)


def _clouds(shape: tuple[int, int], size: float, rng: Generator) -> Floats:
    """Smooth noise from 0 to 1, in blobs about `size` across."""
    cells = rng.random((int(shape[0] / size) + 2, int(shape[1] / size) + 2), np.float32)
    return np.asarray(Image.fromarray(cells).resize(shape[::-1], Image.Resampling.BILINEAR))


def _seen(light: Array, rng: Generator) -> Image.Image:
    """(channels, h, w) from 0 to 1, through a lens and a sensor, and now and then a JPEG file."""
    blur, grain = rng.uniform(0.1, 0.9), rng.choice([0, 0.01, 0.03]) * rng.random()
    light = gaussian_filter(light.astype(np.float32), blur, axes=(1, 2))
    light += grain * gaussian_filter(rng.standard_normal(light.shape[1:], np.float32), blur) * 2
    pixels = (255 * light.clip(0, 1)).astype(np.uint8).transpose(1, 2, 0).squeeze()
    if rng.random() < 0.7:
        return Image.fromarray(pixels)
    Image.fromarray(pixels).save(file := io.BytesIO(), "JPEG", quality=int(rng.integers(50, 95)))
    return Image.open(file)
