"""Simulated photos and scans of writing."""

import io
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from digitpad.ink.strokes import bounds
from tests.support.writing import turned, written


@dataclass(frozen=True)
class Scene:
    size: tuple[int, int] = (640, 480)
    fill: float = 0.6  # the share of the picture's width or height that the writing spans
    pen: float = 6  # in the strokes' own units, in which a digit is about 100 high
    ink: tuple[int, int, int] = (20, 20, 30)
    paper: tuple[int, int, int] = (235, 232, 225)
    patchy: float = 0  # how unevenly the ink takes, as with pencil or chalk
    rules: float = 0  # the distance between ruled lines, in the strokes' units
    squared: bool = False
    rule_colour: tuple[int, int, int] = (150, 175, 210)
    desk: tuple[int, int, int] | None = None
    shadow: float = 0  # the share of the light that a hand and a phone take away
    vignette: float = 0
    degrees: float = 0
    blur: float = 0  # in pixels
    grain: float = 0  # in grey levels
    jpeg: int = 0  # the quality, or 0 for none


PHOTO = {"vignette": 0.25, "blur": 0.7, "grain": 4, "jpeg": 80}
SCENES = {
    "scan": Scene(),
    "shadow": Scene(paper=(190, 185, 175), shadow=0.55, **PHOTO),
    "dim": Scene(paper=(90, 80, 65), ink=(35, 30, 30), shadow=0.3, vignette=0.4, grain=6, jpeg=60),
    "pencil": Scene(ink=(140, 140, 145), pen=3.5, patchy=0.5, shadow=0.3, **PHOTO),
    "marker": Scene(pen=15, shadow=0.3, **PHOTO),
    "red pen": Scene(ink=(215, 45, 50), pen=4, **PHOTO),
    "highlighter": Scene(ink=(240, 225, 70), pen=12, **PHOTO),
    "sticky note": Scene(paper=(245, 225, 90), ink=(30, 50, 160), desk=(200, 200, 205), **PHOTO),
    "ruled": Scene(ink=(30, 45, 140), pen=4, rules=85, degrees=3, shadow=0.35, **PHOTO),
    "squared": Scene(pen=4, rules=45, squared=True, degrees=-4, shadow=0.3, **PHOTO),
    "pencil on squares": Scene(ink=(110, 110, 115), pen=4, rules=55, squared=True, **PHOTO),
    "black rules": Scene(pen=5, rules=60, rule_colour=(20, 20, 30)),
    "chalk": Scene(ink=(230, 230, 225), paper=(45, 75, 60), pen=8, patchy=0.6, **PHOTO),
    "desk": Scene(fill=0.45, desk=(115, 75, 45), degrees=7, shadow=0.35, **PHOTO),
    "blurred": Scene(blur=3, pen=8, grain=3, shadow=0.3, jpeg=70),
}


def photograph(strokes, scene=SCENES["scan"], seed=0):
    """An RGB picture of the strokes. With none, it shows the empty scene."""
    rng = np.random.default_rng(seed)
    size = np.array(scene.size)
    strokes = turned(strokes, scene.degrees)
    low, high = bounds(strokes) if strokes else (np.zeros(2), np.full(2, 200))
    scale = scene.fill * (size / (high - low + scene.pen)).min()
    placed = [(stroke - (low + high) / 2) * scale + size / 2 for stroke in strokes]

    picture = Image.new("RGB", scene.size, scene.paper)
    if scene.rules:
        rules = _rules(scene, scene.rules * scale, rng)
        picture.paste(scene.rule_colour, mask=coverage(rules, scene.size, max(1, scale * 1.2)))
    ink = coverage(placed, scene.size, max(1, scene.pen * scale))
    if scene.patchy:
        taken = 1 - scene.patchy * _clouds(scene.size, size // max(2, round(3 * scale)), rng)
        ink = Image.fromarray((np.asarray(ink) * taken).astype(np.uint8))
    picture.paste(scene.ink, mask=ink)
    if scene.desk:
        picture = _on_a_desk(picture, scene, rng)

    picture = picture.filter(ImageFilter.GaussianBlur(scene.blur))
    pixels = np.asarray(picture) * _light(scene, rng)[..., None]
    if scene.grain:
        pixels += scene.grain * rng.standard_normal((*size[::-1], 1), np.float32)
    picture = Image.fromarray(pixels.clip(0, 255).astype(np.uint8))
    if scene.jpeg:
        picture.save(file := io.BytesIO(), "JPEG", quality=scene.jpeg)
        picture = Image.open(file).convert("RGB")
    return picture


def page_photo(size=(4000, 3000), lines=6, digits=10, seed=0):
    """A phone's photo of a page of numbers on a desk, and the text on it."""
    rng = np.random.default_rng(seed)
    text = "\n".join("".join(map(str, row)) for row in rng.integers(10, size=(lines, digits)))
    scene = Scene(size, fill=0.55, pen=4, desk=(115, 75, 45), shadow=0.4, degrees=2, **PHOTO)
    return photograph(written(text), scene, seed), text


def coverage(strokes, size, pen):
    """Mode L: how much of each pixel a round pen covers. Pillow draws it, not the program."""
    zoom = 3 if max(size) <= 700 else 1
    mask = Image.new("L", (size[0] * zoom, size[1] * zoom))
    draw = ImageDraw.Draw(mask)
    for stroke in strokes:
        points = (stroke * zoom).tolist()
        draw.line([tuple(point) for point in points], 255, round(pen * zoom))
        for x, y in points:
            radius = max(pen * zoom - 1, 0) / 2
            draw.ellipse((x - radius, y - radius, x + radius, y + radius), 255)
    return mask.reduce(zoom)


def scan(strokes, height, pen, margin=10):
    """Black on white in mode L, `height` pixels high without the pen and the margin."""
    low, high = bounds(strokes)
    scale, border = height / max(high[1] - low[1], 1), pen / 2 + margin
    size = np.ceil((high - low) * scale + 2 * border).astype(int).tolist()
    ink = coverage([(stroke - low) * scale + border for stroke in strokes], size, pen)
    return ink.point(lambda level: 255 - level)


def _rules(scene, spacing, rng):
    far = max(scene.size)
    rules = [np.array([[-far, y], [far, y]]) for y in np.arange(-far, far, spacing)]
    rules += [rule[:, ::-1] for rule in rules] if scene.squared else []
    middle = np.array(scene.size) / 2 + rng.uniform(0, spacing, 2)
    return [rule + middle for rule in turned(rules, scene.degrees)]


def _on_a_desk(picture, scene, rng):
    size = np.array(scene.size)
    corners = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * size * rng.uniform(0.38, 0.5, 2)
    outline = turned([corners], scene.degrees)[0] + size / 2
    sheet = Image.new("L", scene.size)
    ImageDraw.Draw(sheet).polygon([tuple(corner) for corner in outline.tolist()], 255)
    wood = 1 - 0.35 * _clouds(scene.size, (6, 120), rng)
    desk = Image.fromarray((wood[..., None] * np.float32(scene.desk)).astype(np.uint8))
    return Image.composite(picture, desk, sheet)


def _light(scene, rng):
    y, x = np.mgrid[-1:1:120j, -1:1:160j]
    across, along = turned([np.dstack([x, y])], rng.uniform(0, 360))[0].transpose(2, 0, 1)
    # The corner of a phone, with edges from hard to soft.
    inside = np.minimum(across - rng.uniform(-0.3, 0.4), along - rng.uniform(-0.8, 0))
    shade = (1 + np.tanh(inside / rng.uniform(0.01, 0.15))) / 2
    light = (1 - scene.shadow * shade) * (1 - scene.vignette * (x**2 + y**2) / 2)
    return _enlarged(light, scene.size)


def _clouds(size, cells, rng):
    return _enlarged(rng.random((cells[1], cells[0])), size)


def _enlarged(values, size):
    return np.asarray(Image.fromarray(np.float32(values)).resize(size, Image.Resampling.BILINEAR))
