"""Labelled drawings as a data set."""

import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from digitpad.base.errors import DigitpadError
from digitpad.base.progress import track
from digitpad.data.dataset import Dataset
from digitpad.ink.drawings import Drawing, read_drawings
from digitpad.ink.fit import SIDE
from digitpad.ink.levels import to_bytes


def read_ndjson(path: Path) -> Dataset:
    return dataset_of(path.name, labelled_drawings(path))


def labelled_drawings(path: str | os.PathLike[str]) -> list[Drawing]:
    """The drawings of a file that there is something to learn from."""
    drawings = [drawing for drawing in read_drawings(path, labelled=True) if drawing.has_ink()]
    if not drawings:
        raise DigitpadError(f"{path}: there are no drawings in this file")
    return drawings


def dataset_of(name: str, drawings: Sequence[Drawing]) -> Dataset:
    images = np.empty((len(drawings), SIDE, SIDE), np.uint8)
    for row, drawing in enumerate(track(drawings, "Drawing digits")):
        images[row] = to_bytes(drawing.image())
    return Dataset(name, images, np.array([drawing.digit() for drawing in drawings], np.int64))
