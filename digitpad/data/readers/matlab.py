"""MATLAB's .mat, versions 5 to 7: a header, then elements that each give their type and size.

scipy.io.loadmat trusts those types and sizes, so a damaged file can crash it or fill the memory.
"""

import math
import struct
import zlib
from collections.abc import Iterator
from io import BufferedIOBase

import numpy as np

from digitpad.base.arrays import Array
from digitpad.base.errors import DigitpadError
from digitpad.data.readers.source import MAX_DIMENSIONS, check_size, read_all

HEADER = 128
NUMBERS = {
    1: "i1",
    2: "u1",
    3: "i2",
    4: "u2",
    5: "i4",
    6: "u4",
    7: "f4",
    9: "f8",
    12: "i8",
    13: "u8",
}
COMPRESSED = 15
STRUCT_CLASS = 2
NUMERIC_CLASSES = range(6, 16)
COMPLEX_FLAG = 0x800


def read_mat(file: BufferedIOBase) -> dict[str, Array]:
    """The full, real arrays by name. Those in structs get names such as `dataset.train.images`."""
    data = memoryview(read_all(file))
    if data[:10] == b"MATLAB 7.3":
        raise DigitpadError("MATLAB's version 7.3 is HDF5; save the file with save(..., '-v7')")
    order = ">" if data[HEADER - 2 : HEADER] == b"MI" else "<"
    arrays: dict[str, Array] = {}
    unpacked = 0
    try:
        for kind, content in _elements(data[HEADER:], order):
            if kind == COMPRESSED:
                _, size = struct.unpack(f"{order}II", zlib.decompressobj().decompress(content, 8))
                check_size(unpacked := unpacked + size)
                inflater = zlib.decompressobj()
                content = memoryview(inflater.decompress(content, 8 + size + 1))[8:]
                if not inflater.eof:
                    raise DigitpadError("an array does not have the size that it announces")
            arrays.update(_arrays(content, order, ""))
    except DigitpadError:
        raise
    except (struct.error, ValueError, KeyError, OverflowError, RecursionError) as error:
        raise DigitpadError("the MATLAB file is damaged") from error
    if not arrays:
        raise DigitpadError("it holds no full numeric arrays; cells and sparse ones are not read")
    return arrays


def _elements(data: memoryview, order: str) -> Iterator[tuple[int, memoryview]]:
    while len(data):
        kind, size = struct.unpack_from(f"{order}II", data)
        start, end = 8, 8 + size + (0 if kind == COMPRESSED else -size % 8)
        if kind >> 16:  # up to four bytes share eight with their tag
            kind, size, start, end = kind & 0xFFFF, kind >> 16, 4, 8
        if start + size > len(data):
            raise DigitpadError("the file is cut short")
        yield kind, data[start : start + size]
        data = data[end:]


def _arrays(matrix: memoryview, order: str, prefix: str) -> Iterator[tuple[str, Array]]:
    """A matrix is its flags, its shape, its name, and then its numbers or its fields."""
    if not len(matrix):
        return
    parts = _elements(matrix, order)

    def numbers() -> Array:
        kind, content = next(parts, (0, matrix))
        return np.frombuffer(content, order + NUMBERS[kind])

    flags, _ = numbers()
    array_class = int(flags) & 0xFF
    if array_class != STRUCT_CLASS and array_class not in NUMERIC_CLASSES:
        return
    shape = [int(side) for side in numbers()[:MAX_DIMENSIONS]]
    name = prefix + _text(numbers())
    if array_class in NUMERIC_CLASSES and not int(flags) & COMPLEX_FLAG:
        yield name, numbers().reshape(shape, order="F")
    elif array_class == STRUCT_CLASS and math.prod(shape) == 1:
        (name_length,) = map(int, numbers())
        for field, (_, content) in zip(numbers().reshape(-1, name_length), parts, strict=True):
            yield from _arrays(content, order, f"{name}.{_text(field)}")


def _text(codes: Array) -> str:
    return codes.tobytes().rstrip(b"\0").decode(errors="replace")
