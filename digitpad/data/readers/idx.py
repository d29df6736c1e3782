"""IDX, the format of MNIST, EMNIST and QMNIST: a type, the sizes, then big-endian values."""

import math
import struct
from io import BufferedIOBase

import numpy as np

from digitpad.base.arrays import Array
from digitpad.base.errors import DigitpadError
from digitpad.data.readers.source import check_size, library, read_all

TYPES = {0x08: "u1", 0x09: "i1", 0x0B: ">i2", 0x0C: ">i4", 0x0D: ">f4", 0x0E: ">f8"}


def is_idx(head: bytes) -> bool:
    return len(head) >= 4 and head[:2] == b"\0\0" and head[2] in TYPES and 1 <= head[3] <= 4


def read_idx(file: BufferedIOBase) -> Array:
    with library("header"):
        code, dimensions = struct.unpack(">2xBB", file.read(4))
        shape = struct.unpack(f">{dimensions}I", file.read(4 * dimensions))
    check_size(size := math.prod(shape) * np.dtype(TYPES[code]).itemsize)
    data = read_all(file, size)
    if len(data) < size:
        raise DigitpadError(f"the file is cut short: {len(data):,} of {size:,} bytes are there")
    if len(data) > size:
        raise DigitpadError(f"there is more data than the header's shape {shape} allows")
    values = np.frombuffer(data, TYPES[code]).reshape(shape if size else (0, 0))
    is_qmnist = code == 0x0C and values.shape[1:] == (8,)  # the class, then who wrote it and where
    return values[:, 0] if is_qmnist else values
