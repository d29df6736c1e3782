"""Tell a file's format by its first bytes, and hand it to its reader."""

import re
import zipfile
from pathlib import Path

from digitpad.base.errors import DigitpadError
from digitpad.data.readers.hdf5 import read_hdf5
from digitpad.data.readers.idx import is_idx, read_idx
from digitpad.data.readers.matlab import read_mat
from digitpad.data.readers.npy import read_npy, read_npz
from digitpad.data.readers.source import library, unpacking
from digitpad.data.readers.stored import Stored
from digitpad.data.readers.text_lines import TextReader, encoding_of, from_arff, line_batches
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
    rb"7z\xbc|Rar!|BZh\d|\xfd7zXZ|\x28\xb5\x2f\xfd|\x1f[\x8b\x9d]|.{257}ustar": (
        "an archive; unpack it first"
    ),
    rb"ARROW1|\xff\xff\xff\xff": "an Arrow file, which is not read; save it as Parquet",
    rb"RD[XA]\d|X\n\0\0\0": "R's own format, which is not read; save it with write.csv",
    rb"SQLite format": "a database, which is not read; export its table as CSV",
    rb"# Created by Octave": "Octave's text format, which is not read; save it with -v7",
    rb"[-+]?[\d.]+( +\d+:[-\d.e]+){3}": f"LIBSVM's sparse format, which is not read; {AS_ARRAYS}",
    rb'\s*(\[\s*[\[{]|\{\s*")': "JSON, which is read only as drawings, from a file named .ndjson",
}


def read_arrays(path: Path, read_text: TextReader = read_table) -> dict[str, Stored]:
    """Every array in a file, by name. The only array of a format without names is called ""."""
    with unpacking(path) as file:
        head = file.read(1 << 16)
        file.seek(0)
        if is_idx(head):
            return {"": Stored(read_idx(file))}
        if head.startswith(b"\x93NUMPY"):
            return {"": Stored(read_npy(file))}
        for opening, what in STRANGERS.items():
            if re.match(opening, head, re.IGNORECASE | re.DOTALL):
                raise DigitpadError(f"this is {what}")
        if head.startswith(b"PAR1"):
            from digitpad.data.readers.parquet import read_parquet  # pictures are slow to import

            return read_parquet(file)
        if head.startswith((b"\x89HDF", b"MATLAB 7.3")):
            arrays = read_hdf5(file)
        elif head.startswith(b"MATLAB") and b"MAT-file" in head[:128]:
            arrays = read_mat(file)
        elif head.startswith(b"\xd0\xcf\x11\xe0"):
            return read_workbook(file, read_text)
        elif head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            with library("archive"), zipfile.ZipFile(file) as archive:
                if not {"content.xml", "[Content_Types].xml"}.isdisjoint(archive.namelist()):
                    return read_workbook(file, read_text)
                arrays = read_npz(archive)
        else:
            text = head.decode(encoding := encoding_of(head), "replace")
            if re.search(r"[\0-\x08]", text[:256]):
                raise DigitpadError(
                    "this is not text, IDX, NumPy, MATLAB 5 or later, HDF5, Parquet or a workbook"
                )
            lines = line_batches(file, encoding)
            is_arff = re.search(r"^@relation\s", text, re.IGNORECASE | re.MULTILINE)
            return {"": read_text(from_arff(lines) if is_arff else lines)}
        return {name: Stored(values) for name, values in arrays.items()}
