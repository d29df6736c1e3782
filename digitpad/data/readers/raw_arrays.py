"""IDX and NumPy's files: a header with the type and the shape, and then the bare values."""

import math
import struct
import zipfile
from typing import Any

import numpy as np
from numpy.lib.format import read_array_header_1_0, read_array_header_2_0, read_magic

from digitpad.base.arrays import Array
from digitpad.base.errors import DigitpadError, errors_about
from digitpad.base.progress import track
from digitpad.data.readers.source import PIECE, check_size

IDX_TYPES = {0x08: "u1", 0x09: "i1", 0x0B: ">i2", 0x0C: ">i4", 0x0D: ">f4", 0x0E: ">f8"}


def read_idx(file: Any) -> Array:
    code, dimensions = struct.unpack(">2xBB", file.read(4))
    shape = struct.unpack(f">{dimensions}I", file.read(4 * dimensions))
    values = _values(file, shape, False, np.dtype(IDX_TYPES[code]))
    is_qmnist = code == 0x0C and shape[1:] == (8,)  # the class, then who wrote it and where
    return values[:, 0] if is_qmnist else values


def read_npy(file: Any) -> Array:
    read_header = read_array_header_1_0 if read_magic(file) == (1, 0) else read_array_header_2_0
    return _values(file, *read_header(file))


def read_npz(archive: zipfile.ZipFile) -> dict[str, Array]:
    members = [member for member in archive.infolist() if member.filename.endswith(".npy")]
    if not members:
        raise DigitpadError("this zip file holds no NumPy arrays; unpack it first")
    arrays = {}
    for member in members:
        with errors_about(name := member.filename.removesuffix(".npy")):
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise DigitpadError("it is compressed in a way that NumPy never uses")
            arrays[name] = read_npy(archive.open(member))
    return arrays


def _values(file: Any, shape: tuple[int, ...], by_columns: bool, dtype: np.dtype) -> Array:
    if dtype.hasobject:
        raise DigitpadError(
            "it holds Python objects, which need pickle and are never loaded; "
            "save arrays of numbers, and words with .astype(str)"
        )
    if dtype.kind not in "buifSU":
        raise DigitpadError(f"it holds {dtype}, not plain numbers")
    check_size(size := math.prod(shape) * dtype.itemsize)
    data = np.empty(size, np.uint8)  # it takes no memory until it is filled
    starts = track(range(0, size, PIECE), "Reading")
    if (found := sum(file.readinto(data[start : start + PIECE]) for start in starts)) < size:
        raise DigitpadError(f"the file is cut short: {found:,} of {size:,} bytes are there")
    if file.read(1):  # reaching the end also makes gzip and zip compare their checksums
        raise DigitpadError(f"there is more data than the header's shape {shape} allows")
    return data.view(dtype).reshape(shape, order="F" if by_columns else "C")
