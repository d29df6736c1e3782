"""Opening a file that may be gzipped, damaged, or far larger than it looks."""

import gzip
import math
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BufferedIOBase
from pathlib import Path

import numpy as np

from digitpad.base.arrays import Array
from digitpad.base.errors import DigitpadError
from digitpad.base.progress import track

MAX_BYTES = 8 << 30  # unpacked; 2.4 million images of 28×28 in float32 stay below it
PIECE = 1 << 20


@contextmanager
def unpacking(path: Path) -> Iterator[BufferedIOBase]:
    """The content of a file. Browsers unzip downloads and keep the name, so the name is ignored."""
    with path.open("rb") as file:
        try:
            yield gzip.GzipFile(fileobj=file) if file.peek(2).startswith(b"\x1f\x8b") else file
        except EOFError as error:
            raise DigitpadError("the file is cut short") from error
        except (zlib.error, gzip.BadGzipFile) as error:
            raise DigitpadError(f"the compressed data is damaged ({error})") from error


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise DigitpadError(f"unpacked, the data is larger than the limit of {MAX_BYTES >> 30} GiB")


def read_all(file: BufferedIOBase) -> bytearray:
    data = bytearray()
    while piece := file.read(PIECE):
        check_size(len(data) + len(piece))
        data += piece
    return data


def read_values(file: BufferedIOBase, shape: Sequence[int], dtype: np.dtype) -> Array:
    """The array that a header announced."""
    size = math.prod(shape) * dtype.itemsize
    check_size(size)
    # Growing as the data arrives means that a header that lies costs no memory.
    data = bytearray()
    for start in track(range(0, size, PIECE), "Reading"):
        wanted = min(PIECE, size - start)
        data += file.read(wanted)
        if len(data) < start + wanted:
            raise DigitpadError(f"the file is cut short: {len(data):,} of {size:,} bytes are there")
    if file.read(1):  # reaching the end also makes gzip and zip compare their checksums
        raise DigitpadError(f"there is more data than the header's shape {tuple(shape)} allows")
    return np.frombuffer(data, dtype).reshape(shape if size else (0, 0))
