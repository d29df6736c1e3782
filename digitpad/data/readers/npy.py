"""NumPy's .npy and .npz. Sizes are checked before reading, and nothing is ever unpickled."""

import math
import zipfile
from io import BufferedIOBase
from tokenize import TokenError
from typing import cast

import numpy as np
from numpy.lib import format as npy_format

from digitpad.base.arrays import Array
from digitpad.base.errors import DigitpadError, errors_about
from digitpad.data.readers.source import check_size


def read_npy(file: BufferedIOBase) -> Array:
    try:
        _check_header(file)
        file.seek(0)
        values = np.load(file, allow_pickle=False)
    except DigitpadError:
        raise
    except (ValueError, TypeError, SyntaxError, TokenError, RecursionError, OverflowError) as error:
        raise DigitpadError("the NumPy file is damaged or cut short") from error
    if file.read(1):  # reaching the end also makes gzip and zip compare their checksums
        raise DigitpadError(f"there is more data than the header's shape {values.shape} allows")
    return values


def _check_header(file: BufferedIOBase) -> None:
    if npy_format.read_magic(file) == (1, 0):
        shape, _, dtype = npy_format.read_array_header_1_0(file)
    else:
        shape, _, dtype = npy_format.read_array_header_2_0(file)
    if dtype.hasobject:
        raise DigitpadError(
            "it holds Python objects, which need pickle and are never loaded; "
            "save arrays of numbers, and words with .astype(str)"
        )
    if dtype.kind not in "buifSU" or not dtype.itemsize:
        raise DigitpadError(f"it holds {dtype}, not plain numbers")
    check_size(abs(math.prod(shape)) * dtype.itemsize)


def read_npz(file: BufferedIOBase) -> dict[str, Array]:
    arrays = {}
    try:
        with zipfile.ZipFile(file) as archive:
            members = [member for member in archive.infolist() if member.filename.endswith(".npy")]
            check_size(sum(member.file_size for member in members))
            for member in members:
                name = member.filename.removesuffix(".npy")
                if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise DigitpadError(f"{name} is compressed in a way that NumPy never uses")
                with errors_about(name), archive.open(member) as content:
                    arrays[name] = read_npy(cast(BufferedIOBase, content))
    except (zipfile.BadZipFile, RuntimeError, UnicodeDecodeError) as error:
        raise DigitpadError(f"the archive is damaged or cut short ({error})") from error
    if not arrays:
        raise DigitpadError(
            "this archive holds no NumPy arrays; unpack a zip file, or save a workbook as CSV"
        )
    return arrays
