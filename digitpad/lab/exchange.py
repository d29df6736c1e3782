"""Numbers for other programs: CSV for spreadsheets, arrays for NumPy and MATLAB."""

import csv
import io
import re
from collections.abc import Iterable
from pathlib import Path
from typing import TextIO

import numpy as np

from digitpad.base.errors import DigitpadError
from digitpad.base.saving import replacing
from digitpad.explain.charts import Table
from digitpad.models.model import Model

SIGNED_NUMBER = re.compile(r"[+-][0-9]+([.,][0-9]+)*")


def write_rows(stream: TextIO, rows: Iterable[Iterable[object]], separator: str = ",") -> None:
    csv.writer(stream, delimiter=separator, lineterminator="\n").writerows(
        map(_inert, row) for row in rows
    )


def _inert(cell: object) -> object:
    """A spreadsheet runs text that begins like a formula, unless a quote comes first."""
    if isinstance(cell, str) and cell.startswith(("=", "+", "-", "@", "\t", "\r")):
        return cell if SIGNED_NUMBER.fullmatch(cell) else f"'{cell}"
    return "" if isinstance(cell, float) and np.isnan(cell) else cell


def as_text(table: Table, separator: str) -> str:
    write_rows(text := io.StringIO(), table, separator)
    return text.getvalue()


def save_table(table: Table, path: Path) -> None:
    with replacing(path) as file:
        file.write(as_text(table, ",").encode("utf-8-sig"))  # without the mark, Excel garbles σ


def export_arrays(model: Model, path: Path, order: str = "rows") -> None:
    """The model's bases and weights at its current k, as .npz or .mat.

    `order` says whether an image is flattened by "rows" or by "columns".
    """
    if path.suffix.lower() not in (".npz", ".mat"):
        raise DigitpadError(f"{path}: the name must end in .npz (NumPy) or .mat (MATLAB)")
    arrays = {
        **{
            name: np.asarray(array, float)
            for name, array in model.arrays(model.learned_, model.value).items()
        },
        **({model.control.name: np.asarray(model.value)} if model.control.name else {}),
        "classes": np.array(model.classes_.tolist()),
        **({"digits": np.array(model.record.names, int)} if model.record.has_digits else {}),
        "image_shape": np.array(model.record.frame.shape),
        "straighten": np.asarray(model.straighten),
    }
    if order == "columns":
        if not model.pixel_axes:
            raise DigitpadError(f"{model.method} has no arrays of pixels to order by columns")
        shape = model.record.frame.shape
        by_columns = np.arange(np.prod(shape)).reshape(shape).ravel(order="F")
        for name, axis in model.pixel_axes.items():
            arrays[name] = arrays[name].take(by_columns, axis)
    with replacing(path) as file:
        if path.suffix.lower() == ".mat":
            from scipy.io import savemat

            if arrays["classes"].dtype.kind == "U":  # a cell array, or MATLAB would get them padded
                arrays["classes"] = arrays["classes"].astype(object)
            savemat(file, arrays)
        else:
            np.savez(file, **arrays)  # type: ignore[arg-type]
