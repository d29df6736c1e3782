"""Tell a file's format by its first bytes, and hand it to its reader."""

from collections.abc import Callable
from io import BufferedIOBase
from pathlib import Path

from digitpad.base.errors import DigitpadError
from digitpad.data.readers.idx import is_idx, read_idx
from digitpad.data.readers.matlab import read_mat
from digitpad.data.readers.npy import read_npy, read_npz
from digitpad.data.readers.source import unpacking
from digitpad.data.readers.stored import Stored
from digitpad.data.readers.text_table import read_table

# What people pass by mistake, and what to tell them.
STRANGERS = {
    (b"<!doctype", b"<html", b"<head", b"<?xml"): (
        "this is a web page, not a data set; the download probably failed"
    ),
    (b"version https://git-lfs",): "this is a Git LFS pointer; fetch the data with git lfs pull",
    (b"\x80\x02", b"\x80\x03", b"\x80\x04", b"\x80\x05"): (
        "this is a pickle, which could run code and is never loaded; save it with numpy.savez"
    ),
    (b"\x89hdf",): "HDF5 files are not read; save the arrays with numpy.savez",
    (b"\x89png", b"\xff\xd8\xff"): (
        "this is one picture; a data set is a folder with a subfolder of pictures for each class"
    ),
    (b"\xff\xfe", b"\xfe\xff"): "this is UTF-16 text; save it as UTF-8",
}


def read_arrays(
    path: Path, read_text: Callable[[BufferedIOBase], Stored] = read_table
) -> dict[str, Stored]:
    """Every array in a file, by name. The only array of a format without names is called ""."""
    with unpacking(path) as file:
        head = file.read(256)
        file.seek(0)
        if is_idx(head):
            return {"": Stored(read_idx(file))}
        if head.startswith(b"\x93NUMPY"):
            return {"": Stored(read_npy(file))}
        if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            return {name: Stored(values) for name, values in read_npz(file).items()}
        if head.startswith(b"MATLAB") and b"MAT-file" in head:
            return {name: Stored(values) for name, values in read_mat(file).items()}
        for openings, complaint in STRANGERS.items():
            if head.lstrip().lower().startswith(openings):
                raise DigitpadError(complaint)
        if b"\0" in head:
            raise DigitpadError("this is not IDX, NumPy, MATLAB 5 to 7 or UTF-8 text")
        return {"": read_text(file)}
