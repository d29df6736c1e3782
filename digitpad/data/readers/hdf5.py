"""HDF5, which is also what MATLAB saves as version 7.3."""

import re
import struct
from io import BufferedIOBase
from typing import Any

import numpy as np

from digitpad.base.arrays import Array
from digitpad.base.errors import DigitpadError
from digitpad.base.extras import optional
from digitpad.data.readers.matlab import usable_arrays
from digitpad.data.readers.source import check_size, read_all

MOST_PACKING = 10_000  # gzip reaches a tenth of this
NOT_PLAIN = {"MATLAB_empty", "MATLAB_object_decode"}


def read_hdf5(file: BufferedIOBase) -> dict[str, Array]:
    """The arrays of numbers or words, with names such as `train/data`."""
    h5py, found, size = optional("h5py", "HDF5 and MATLAB 7.3"), {}, 0

    def values_of(node: Any) -> Any:
        nonlocal size
        if not isinstance(node, h5py.Dataset) or not node.size or node.external or node.is_virtual:
            return None  # the last two would read other files
        check_size(size := size + node.nbytes)
        if node.nbytes > MOST_PACKING * node.id.get_storage_size() or NOT_PLAIN & set(node.attrs):
            return None  # never written, or not an array
        if node.dtype.hasobject and not h5py.check_ref_dtype(node.dtype):
            if not h5py.check_string_dtype(node.dtype):
                return None  # rows of several lengths, or words of a damaged type
            _check_words(file, node.id.get_offset(), node.size)
        values, kind = np.asarray(node[()]), node.attrs.get("MATLAB_class")
        if kind == b"cell":
            cells = [values_of(root[reference]) for reference in values.T.flat]
            return np.fromiter(cells, object)
        if kind == b"char":
            return np.array(["".join(map(chr, row)) for row in values.T])
        return values if kind is None else values.T  # MATLAB's axes are stored last to first

    def visit(name: str, node: Any) -> None:
        if not name.startswith("#"):  # where MATLAB keeps the contents of cells
            found[name] = values_of(node)

    with h5py.File(file) as root:
        root.visititems(visit)
    return usable_arrays(found)


def _check_words(file: BufferedIOBase, start: int | None, count: int) -> None:
    """HDF5 makes room for a word of any stated length, and loops for ever on one of no length."""
    file.seek(0)
    data = read_all(file)
    if start and np.frombuffer(data, "<u4", 4 * count, start)[::4].sum(dtype=float) > len(data):
        raise DigitpadError("the HDF5 file is damaged")
    for heap in re.finditer(b"GCOL\x01\0\0\0", data):
        place, end = heap.end() + 8, heap.start() + struct.unpack_from("<Q", data, heap.end())[0]
        while place + 16 <= end:
            is_used, size = struct.unpack_from("<H6xQ", data, place)
            step = 16 + size + -size % 8 if is_used else size
            if not 0 < step <= end - place:
                raise DigitpadError("the HDF5 file is damaged")
            place += step
