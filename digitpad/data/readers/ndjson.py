"""Labelled drawings as a data set."""

import os
from collections.abc import Callable
from pathlib import Path

import numpy as np

from digitpad.base.errors import DigitpadError, errors_about
from digitpad.base.progress import track
from digitpad.data.dataset import Dataset
from digitpad.data.readers.stored import Stored
from digitpad.data.readers.stored_labels import plain_labels
from digitpad.ink.drawings import Drawing, read_drawings
from digitpad.ink.levels import to_bytes


def read_ndjson(path: Path) -> Dataset:
    drawings = labelled_drawings(path, Drawing.label)
    with errors_about(path):
        labels = plain_labels(Stored(np.array([one.label() for one in drawings], object)))
        images = np.stack([to_bytes(one.image()) for one in track(drawings, "Drawing")])
    return Dataset(path.name, images, labels)


def labelled_drawings(
    path: str | os.PathLike[str], label: Callable[[Drawing], object]
) -> list[Drawing]:
    """The drawings of a file that there is something to learn from."""
    drawings = [drawing for drawing in read_drawings(path, check=label) if drawing.has_ink()]
    if not drawings:
        raise DigitpadError(f"{path}: there are no drawings in this file")
    return drawings
