"""IDX, the format of MNIST and EMNIST: a type, the sizes, then big-endian values."""

import struct
from io import BufferedIOBase

import numpy as np

from digitpad.base.arrays import Array
from digitpad.base.errors import DigitpadError
from digitpad.data.readers.source import read_values

TYPES = {0x08: "u1", 0x09: "i1", 0x0B: ">i2", 0x0C: ">i4", 0x0D: ">f4", 0x0E: ">f8"}


def is_idx(head: bytes) -> bool:
    return len(head) >= 4 and head[:2] == b"\0\0" and head[2] in TYPES and 1 <= head[3] <= 4


def read_idx(file: BufferedIOBase) -> Array:
    try:
        code, dimensions = struct.unpack(">2xBB", file.read(4))
        shape = struct.unpack(f">{dimensions}I", file.read(4 * dimensions))
    except struct.error as error:
        raise DigitpadError("the file is cut short in its header") from error
    return read_values(file, shape, np.dtype(TYPES[code]))
