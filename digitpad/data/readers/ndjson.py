"""Labelled drawings as a data set."""

from collections.abc import Sequence

import numpy as np

from digitpad.base.progress import track
from digitpad.data.dataset import Dataset
from digitpad.ink.drawings import Drawing
from digitpad.ink.fit import SIDE
from digitpad.ink.levels import to_bytes


def dataset_of(name: str, drawings: Sequence[Drawing]) -> Dataset:
    images = np.empty((len(drawings), SIDE, SIDE), np.uint8)
    for row, drawing in enumerate(track(drawings, "Drawing digits")):
        images[row] = to_bytes(drawing.image())
    return Dataset(name, images, np.array([drawing.digit() for drawing in drawings], np.int64))
