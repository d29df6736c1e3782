"""Real numbers, pages and digits, parted into a half to tune on and a half to report on.

Where the writers are known, they alternate between the halves. The other sets are cut in the
middle, because neighbouring files tend to have one writer.
"""

import csv
import json
import re
from typing import Any, NamedTuple

import numpy as np

from digitpad.ink.drawings import as_strokes
from digitpad.ink.strokes import bounds
from tests.support.photos import scan

PARTS = ("tuning", "held-back")
HEIGHT, PEN = 64, 3  # pixels, in the pictures of pen numbers


class Sample(NamedTuple):
    source: Any
    text: str
    ignored: str = r"\s"  # what does not count, in the text and in the answer

    def is_read_as(self, answer):
        return self.comparable(answer) == self.comparable(self.text)

    def comparable(self, text):
        return re.sub(self.ignored, "", text).replace(",", ".")


def pen_numbers(path, part):
    records = map(json.loads, path.read_text().splitlines())
    own = (record for record in records if record["writer"] % 2 == PARTS.index(part))
    return [Sample(as_strokes(record), record["word"]) for record in own]


def as_pictures(samples):
    return [
        sample._replace(source=scan(sample.source, _height(sample.source), PEN))
        for sample in samples
    ]


def cheques(folder, part):
    return [sample._replace(ignored=r"\D") for sample in _half(_labelled(folder), part)]


def pages(data):
    """Too few to part. Only the digits count."""
    expected = json.loads((data / "pictures/pages/expected.json").read_text())
    older = [Sample(data / "pictures/pages" / name, text) for name, text in expected.items()]
    return [sample._replace(ignored=r"\D") for sample in _labelled(data / "numbers/pages") + older]


def swiss(folder, part):
    samples = _labelled(folder)
    writers = sorted({_swiss_writer(sample) for sample in samples})[PARTS.index(part) :: 2]
    return [sample for sample in samples if _swiss_writer(sample) in writers]


def austrian(path, part):
    with np.load(path) as stored:
        images, labels = stored["images"], stored["labels"]
    return [
        Sample(image, str(digit))
        for digit in range(10)
        for image in _half(images[labels == digit], part)
    ]


def _height(strokes):
    """A lone dash is not blown up."""
    width, height = np.subtract(*bounds(strokes)[::-1])
    return HEIGHT * min(1, 30 * max(height, 1) / max(width, 1))


def _labelled(folder):
    with (folder / "labels.csv").open(newline="") as file:
        return [Sample(folder / row["file"], row["text"]) for row in csv.DictReader(file)]


def _half(samples, part):
    middle = len(samples) // 2
    return samples[middle:] if PARTS.index(part) else samples[:middle]


def _swiss_writer(sample):
    return sample.source.name.split("-")[1]
