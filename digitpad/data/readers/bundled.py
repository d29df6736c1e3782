"""The two data sets that come with the program."""

import numpy as np

from digitpad.base.arrays import DIGITS, Array
from digitpad.base.assets import asset
from digitpad.base.errors import errors_about
from digitpad.data.dataset import Dataset
from digitpad.data.readers.raw_arrays import read_idx
from digitpad.data.readers.source import unpacking
from digitpad.data.readers.stored import Part
from digitpad.ink.stacks import MFEAT_SHAPE


def mnist(part: Part) -> Dataset:
    """60,000 or 10,000 images of 28×28, uint8."""
    prefix = {"train": "train", "test": "t10k"}[part]
    images = _mnist_file(f"{prefix}-images-idx3-ubyte.gz")
    labels = _mnist_file(f"{prefix}-labels-idx1-ubyte.gz")
    return Dataset(f"mnist-{part}", images, labels.astype(np.int64))


def mfeat(part: Part) -> Dataset:
    """1,000 images of 16×15, float32: the first or the last 100 of each digit's 200."""
    path = asset("mfeat", "mfeat-pix.txt.gz")
    with errors_about(path):
        halves = np.loadtxt(path, np.uint8).reshape(DIGITS, 2, -1, *MFEAT_SHAPE)
    images = halves[:, {"train": 0, "test": 1}[part]].astype(np.float32) / 6
    labels = np.repeat(np.arange(DIGITS), images.shape[1])
    return Dataset(f"mfeat-{part}", images.reshape(-1, *MFEAT_SHAPE), labels)


def _mnist_file(name: str) -> Array:
    path = asset("mnist", name)
    with errors_about(path), unpacking(path) as file:
        return read_idx(file)
