"""NumPy's .npy and .npz. Sizes are checked before reading, and nothing is ever unpickled."""

import math
import zipfile
from io import BufferedIOBase
from typing import cast

import numpy as np
from numpy.lib import format as npy_format

from digitpad.base.arrays import Array
from digitpad.base.errors import DigitpadError, errors_about
from digitpad.data.readers.source import check_size, library


def read_npy(file: BufferedIOBase) -> Array:
    with library("NumPy file"):
        _check_header(file)
        file.seek(0)
        values = np.load(file, allow_pickle=False)
    if file.read(1):  # reaching the end also makes gzip and zip compare their checksums
        raise DigitpadError(f"there is more data than the header's shape {values.shape} allows")
    return values


def _check_header(file: BufferedIOBase) -> None:
    if npy_format.read_magic(file) == (1, 0):
        shape, _, dtype = npy_format.read_array_header_1_0(file)
    else:
        shape, _, dtype = npy_format.read_array_header_2_0(file)
    if dtype.hasobject:
        raise DigitpadError(
            "it holds Python objects, which need pickle and are never loaded; "
            "save arrays of numbers, and words with .astype(str)"
        )
    if dtype.kind not in "buifSU" or not dtype.itemsize:
        raise DigitpadError(f"it holds {dtype}, not plain numbers")
    check_size(abs(math.prod(shape)) * dtype.itemsize)


def read_npz(archive: zipfile.ZipFile) -> dict[str, Array]:
    members = [member for member in archive.infolist() if member.filename.endswith(".npy")]
    if not members:
        raise DigitpadError("this zip file holds no NumPy arrays; unpack it first")
    check_size(sum(member.file_size for member in members))
    arrays = {}
    for member in members:
        name = member.filename.removesuffix(".npy")
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise DigitpadError(f"{name} is compressed in a way that NumPy never uses")
        with errors_about(name), archive.open(member) as content:
            arrays[name] = read_npy(cast(BufferedIOBase, content))
    return arrays
