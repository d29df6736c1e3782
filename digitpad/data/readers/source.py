"""Opening a file that may be gzipped, damaged, or far larger than it looks."""

import gzip
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedIOBase
from pathlib import Path

from digitpad.base.errors import DigitpadError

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
