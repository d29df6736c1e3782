"""Ten plain digits as pen paths in a unit square, and ways to draw them on a widget."""

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest


def arc(x, y, rx, ry, start, end):
    angles = np.radians(np.linspace(start, end, 14))
    return np.column_stack([x + rx * np.cos(angles), y + ry * np.sin(angles)])


def path(*parts):
    return np.vstack([np.reshape(part, (-1, 2)) for part in parts]).astype(float)


DIGITS = {
    0: [path(arc(0.5, 0.5, 0.2, 0.33, -90, -450))],
    1: [path((0.53, 0.17), (0.48, 0.83))],
    2: [path(arc(0.5, 0.34, 0.18, 0.17, -170, 35), (0.29, 0.82), (0.74, 0.82))],
    3: [path(arc(0.48, 0.33, 0.18, 0.16, -150, 90), arc(0.48, 0.66, 0.21, 0.17, -90, 150))],
    4: [path((0.4, 0.17), (0.28, 0.58), (0.75, 0.58)), path((0.62, 0.22), (0.6, 0.85))],
    5: [path((0.7, 0.18), (0.38, 0.18), arc(0.48, 0.63, 0.21, 0.2, -130, 145))],
    6: [path(arc(0.66, 0.62, 0.34, 0.46, -100, -180), arc(0.5, 0.66, 0.18, 0.17, 180, -170))],
    7: [path((0.28, 0.2), (0.72, 0.2), (0.44, 0.84))],
    8: [path(arc(0.5, 0.32, 0.15, 0.15, 90, -270), arc(0.5, 0.66, 0.19, 0.18, -90, 270))],
    9: [path(arc(0.49, 0.34, 0.17, 0.16, -10, -370), (0.6, 0.85))],
}


def drag(widget, points, button=Qt.MouseButton.LeftButton):
    points = [point.toPoint() for point in points]
    QTest.mousePress(widget, button, pos=points[0])
    for point in points[1:]:
        QTest.mouseMove(widget, point)
    QTest.mouseRelease(widget, button, pos=points[-1])


def on_canvas(canvas, stroke, left=0.0):
    """Unit coordinates → the widget's. `left` moves the digit by so many heights of the page."""
    side = canvas.page().height()
    return [canvas.placement().map(QPointF((x + left) * side, y * side)) for x, y in stroke]


def draw(canvas, strokes, left=0.0):
    for stroke in strokes:
        drag(canvas, on_canvas(canvas, stroke, left))
