"""Digits, letters and whole numbers as pen strokes, for tests and benchmarks."""

import re

import numpy as np

from digitpad.ink.strokes import bounds


def line(*coordinates):
    return np.array(coordinates, float).reshape(-1, 2)


def arc(x, y, across, down, start=0, end=360):
    """Part of an ellipse. The angles run clockwise from three o'clock."""
    angles = np.radians(np.linspace(start, end, 24))
    return np.column_stack([x + across * np.cos(angles), y + down * np.sin(angles)])


# Each is about 100 high.
SIGNS = {
    "0": [arc(30, 50, 30, 50)],
    "1": [line(12, 0, 0, 100)],
    "2": [np.vstack([arc(30, 25, 27, 25, 190, 400), line(0, 100, 65, 98)])],
    "3": [np.vstack([arc(25, 24, 28, 24, 210, 450), arc(25, 74, 33, 26, 270, 510)])],
    "4": [line(12, 0, 0, 58, 65, 55), line(52, 0, 46, 100)],
    "5": [np.vstack([line(12, 0, 6, 45), arc(26, 70, 32, 30, 240, 510)]), line(12, 2, 65, 0)],
    "6": [np.vstack([arc(50, 70, 50, 70, 265, 180), arc(28, 74, 28, 26, 180, -170)])],
    "7": [line(0, 2, 62, 0, 20, 100)],
    "8": [arc(30, 23, 24, 23), arc(28, 73, 28, 27)],
    "9": [np.vstack([arc(30, 25, 28, 25, 0, -360), line(56, 60, 48, 100)])],
    "A": [line(0, 100, 38, 0, 76, 100), line(14, 62, 62, 62)],
    "E": [line(0, 0, 0, 100), line(0, 0, 60, 0), line(0, 50, 50, 50), line(0, 100, 60, 100)],
    "H": [line(0, 0, 0, 100), line(0, 50, 65, 50), line(65, 0, 65, 100)],
    "K": [line(0, 0, 0, 100), line(60, 0, 2, 52, 64, 100)],
    "M": [line(0, 100, 8, 0, 48, 75, 88, 0, 96, 100)],
    "N": [line(0, 100, 2, 0, 66, 100, 68, 0)],
    "R": [line(0, 0, 0, 100), np.vstack([arc(2, 26, 52, 26, 270, 450), line(60, 100)])],
    "W": [line(0, 0, 28, 100, 58, 25, 88, 100, 116, 0)],
    "X": [line(0, 0, 70, 100), line(70, 0, 0, 100)],
}


# These keep their size and their height on the line.
PUNCTUATION = {
    ".": [line(0, 95, 2, 97)],
    ",": [line(9, 90, 0, 122)],
    "-": [line(0, 54, 48, 52)],
    "+": [line(0, 52, 56, 52), line(28, 24, 28, 80)],
    "/": [line(52, -14, 0, 116)],
    ":": [line(2, 32, 3, 35), line(0, 84, 1, 87)],
    "(": [arc(50, 50, 50, 72, 240, 120)],
    ")": [arc(0, 50, 50, 72, -60, 60)],
    "=": [line(0, 38, 52, 38), line(0, 66, 52, 66)],
}
SPACE = 110


def in_a_row(signs, gaps):
    """Lists of strokes side by side, with `gaps` between their boxes. Negative gaps overlap."""
    strokes, x = [], 0.0
    for sign, gap in zip(signs, [*gaps, 0], strict=False):
        low, high = bounds(sign)
        width, height = high - low
        is_small = any(sign is own for own in PUNCTUATION.values())
        scale = 1 if is_small else 100 / max(height, width / 1.3)
        y = low[1] if is_small else 50 - height * scale / 2
        strokes += [(stroke - low) * scale + (x, y) for stroke in sign]
        x += width * scale + gap
    return strokes


def written(text, gap=28, leading=170):
    """The strokes of one or more lines of text."""
    strokes = []
    for row, words in enumerate(text.split("\n")):
        marks = re.findall(r"(\S)( *)", words)
        signs = [(SIGNS | PUNCTUATION)[sign] for sign, _ in marks]
        gaps = [gap + SPACE * len(spaces) for _, spaces in marks]
        indent = SPACE * (len(words) - len(words.lstrip()))
        strokes += [stroke + np.array([indent, leading * row]) for stroke in in_a_row(signs, gaps)]
    return strokes


def turned(strokes, degrees):
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return [stroke @ np.array([[cos, sin], [-sin, cos]]) for stroke in strokes]
