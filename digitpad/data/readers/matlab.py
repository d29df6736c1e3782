"""MATLAB's .mat, versions 5 to 7, as `scipy.io.loadmat` reads it.

SciPy trusts the types and sizes in a file, so a damaged one can crash it or fill the memory. They
are checked first: after the header, each element gives its type and size, and may hold others.
"""

import io
import math
import struct
import zlib
from collections.abc import Iterator
from typing import Any

import numpy as np

from digitpad.base.arrays import Array
from digitpad.base.errors import DigitpadError
from digitpad.data.readers.source import check_size, read_all

HEADER = 128
MATRIX, COMPRESSED = 14, 15
PLAIN_TYPES = {1, 2, 3, 4, 5, 6, 7, 9, 12, 13, 16, 17, 18}
CHARACTERS, SPARSE, LAST_NUMERIC = 4, 5, 15  # classes of matrix; the others hold matrices


def read_mat(file: io.BufferedIOBase) -> dict[str, Array]:
    """The arrays of numbers or words. Those in structs get names such as `dataset.train.images`."""
    from scipy.io import loadmat  # slow to import

    return usable_arrays(loadmat(_checked(memoryview(read_all(file)))))


def usable_arrays(variables: dict[str, Any]) -> dict[str, Array]:
    names = [name for name in variables if not name.startswith("__")]
    arrays = dict(pair for name in names for pair in _named(name, variables[name]))
    is_sparse = any(hasattr(value, "toarray") for value in variables.values())
    if is_sparse and all(array.squeeze().ndim < 2 for array in arrays.values()):
        raise DigitpadError("its images are a sparse matrix; save them with full(X)")
    if not arrays:
        raise DigitpadError("it holds no full arrays; cells of several sizes are not read")
    return arrays


def _named(name: str, value: Any) -> Iterator[tuple[str, Array]]:
    if not isinstance(value, np.ndarray):
        return
    if value.dtype.names and value.size == 1:
        for field in value.dtype.names:
            yield from _named(f"{name}.{field}", value[field].item())
    elif value.dtype == object and all(np.size(cell) == 1 for cell in value.flat):
        yield name, np.array([np.ravel(cell)[0] for cell in value.flat], object)
    elif value.dtype == object and len({np.shape(cell) for cell in value.flat}) == 1:
        yield name, np.stack(list(value.flat))  # an image in each cell
    elif value.dtype.kind == "U" and value.size == 1:  # a row of characters, one for each image
        yield name, np.array(list(value.item()))
    elif value.dtype.kind in "buifSU":
        yield name, value


def _checked(data: memoryview) -> io.BytesIO:
    """The same file, unpacked."""
    order = "<" if data[HEADER - 2 : HEADER] == b"IM" else ">"
    unpacked = io.BytesIO()
    unpacked.write(data[:HEADER])
    for kind, content in _elements(data[HEADER:], order):
        if kind == COMPRESSED:
            _, size = struct.unpack(f"{order}II", zlib.decompressobj().decompress(content, 8))
            check_size(unpacked.tell() + size)
            inflater = zlib.decompressobj()
            content = memoryview(inflater.decompress(content, 8 + size + 1))[8:]
            if not inflater.eof:
                raise DigitpadError("an array does not have the size that it announces")
        _check_matrix(content, order)
        unpacked.write(struct.pack(f"{order}II", MATRIX, len(content)))
        unpacked.write(content)
    return unpacked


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


def _check_matrix(matrix: memoryview, order: str) -> None:
    """A matrix is its flags, its shape and its name, and then its values or more matrices."""
    if not len(matrix):
        return
    parts = list(_elements(matrix, order))
    flags, _ = struct.unpack(f"{order}II", parts[0][1])
    matrix_class, is_complex = flags & 0xFF, bool(flags & 0x800)
    holds_values = CHARACTERS <= matrix_class <= LAST_NUMERIC
    is_sound = not holds_values or len(parts) == 4 + 2 * (matrix_class == SPARSE) + is_complex
    if matrix_class <= LAST_NUMERIC and matrix_class != SPARSE:
        shape = np.frombuffer(parts[1][1], f"{order}u4").tolist()
        is_sound &= len(shape) >= 2 and math.prod(shape) <= len(matrix)
    for kind, content in parts:
        if kind == MATRIX and not holds_values:
            _check_matrix(content, order)
        elif kind not in PLAIN_TYPES:
            is_sound = False
    if not is_sound:
        raise DigitpadError("the MATLAB file is damaged")
