"""Tell a file's format by its first bytes, and hand it to its reader."""

import re
import zipfile
from collections.abc import Callable, Mapping
from io import BufferedIOBase
from pathlib import Path

from digitpad.base.arrays import Array
from digitpad.base.errors import DigitpadError
from digitpad.base.isolation import Cancelled
from digitpad.data.readers.hdf5 import read_hdf5
from digitpad.data.readers.matlab import read_mat
from digitpad.data.readers.parquet import read_parquet
from digitpad.data.readers.raw_arrays import read_idx, read_npy, read_npz
from digitpad.data.readers.source import check_size, unpacking
from digitpad.data.readers.stored import Stored
from digitpad.data.readers.text_lines import TextReader, text_lines
from digitpad.data.readers.text_table import read_table
from digitpad.data.readers.workbook import read_workbook

AS_ARRAYS = "save the arrays with numpy.savez"
# What people pass by mistake, by how it begins, and what to tell them.
STRANGERS = {
    rb"\s*<(!doctype|html|head|\?xml)": "a web page, not a data set; the download probably failed",
    rb"version https://git-lfs": "a Git LFS pointer; fetch the data with git lfs pull",
    rb"\x80[\x02-\x05]|\([ld]p\d": f"a pickle, which could run code; {AS_ARRAYS}",
    rb"PK\x03\x04.{26,99}data\.pkl": f"PyTorch's pickle, which could run code; {AS_ARRAYS}",
    rb"\x89PNG|\xff\xd8\xff|GIF8|II\*\0|MM\0\*|RIFF....WEBP|....ftyp|%PDF|BM....\0\0": (
        "one picture; a data set is a folder with a subfolder of pictures for each class"
    ),
    rb"7z\xbc|Rar!|BZh\d|\xfd7zXZ|\(\xb5/\xfd|\x1f[\x8b\x9d]|.{257}ustar": "an archive; unpack it",
    rb"ARROW1|\xff\xff\xff\xff": "an Arrow file, which is not read; save it as Parquet",
    rb"RD[XA]\d|X\n\0\0\0": "R's own format, which is not read; save it with write.csv",
    rb"SQLite format": "a database, which is not read; export its table as CSV",
    rb"# Created by Octave": "Octave's text format, which is not read; save it with -v7",
    rb"[-+]?[\d.]+( +\d+:[-\d.e]+){3}": f"LIBSVM's sparse format, which is not read; {AS_ARRAYS}",
    rb'\s*(\[\s*[\[{]|\{\s*")': "JSON, which is read only as drawings, from a file named .ndjson",
}


def read_arrays(path: Path, read_text: TextReader = read_table) -> dict[str, Stored]:
    """Every array in a file, by name. The only array of a format without names is called ""."""
    readers: dict[bytes, tuple[str, Callable[..., Mapping[str, Array | Stored]]]] = {
        rb"\0\0[\x08\x09\x0b-\x0e][\x01-\x04]": ("IDX file", lambda file: {"": read_idx(file)}),
        rb"\x93NUMPY": ("NumPy file", lambda file: {"": read_npy(file)}),
        rb"(?s)(.{512})?\x89HDF|MATLAB 7\.3": ("HDF5 file", read_hdf5),
        rb"MATLAB.{,120}MAT-file": ("MATLAB file", read_mat),
        rb"PAR1": ("Parquet file", read_parquet),
        rb"\xd0\xcf\x11\xe0": ("workbook", lambda file: read_workbook(file, read_text)),
        rb"PK(\x03\x04|\x05\x06)": ("archive or workbook", lambda file: _read_zip(file, read_text)),
    }
    with unpacking(path) as file:
        head = file.read(1 << 16)
        file.seek(0)
        for opening, what in STRANGERS.items():
            if re.match(opening, head, re.IGNORECASE | re.DOTALL):
                raise DigitpadError(f"this is {what}")
        known = [reader for opening, reader in readers.items() if re.match(opening, head)]
        if not known:
            return {"": read_text(text_lines(file, head))}
        form, read = known[0]
        try:
            found = read(file)
        except (DigitpadError, MemoryError, Cancelled):
            raise
        except Exception as error:  # no library has one exception for a file that it cannot read
            raise DigitpadError(f"the {form} is damaged or cut short ({error!s:.200})") from error
    return {name: one if isinstance(one, Stored) else Stored(one) for name, one in found.items()}


def _read_zip(file: BufferedIOBase, read_text: TextReader) -> Mapping[str, Array | Stored]:
    with zipfile.ZipFile(file) as archive:
        check_size(sum(member.file_size for member in archive.infolist()))
        is_workbook = {"content.xml", "[Content_Types].xml"} & set(archive.namelist())
        return read_workbook(file, read_text) if is_workbook else read_npz(archive)
