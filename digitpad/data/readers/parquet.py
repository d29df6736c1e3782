"""Parquet: a column for each pixel, or an image in each cell, as Hugging Face publishes it."""

import json
from io import BufferedIOBase

import numpy as np

from digitpad.base.arrays import Array
from digitpad.base.extras import optional
from digitpad.data.readers.dialect import number
from digitpad.data.readers.folder import as_stack
from digitpad.data.readers.names import digits_named
from digitpad.data.readers.source import check_size, library
from digitpad.data.readers.stored import Stored
from digitpad.data.readers.text_table import in_pixel_order
from digitpad.ink.stacks import as_numbers


def read_parquet(file: BufferedIOBase) -> dict[str, Stored]:
    parquet = optional("pyarrow.parquet", "Parquet")
    with library("Parquet file"):
        source = parquet.ParquetFile(file)
        groups = map(source.metadata.row_group, range(source.num_row_groups))
        chunks = [group.column(i) for group in groups for i in range(group.num_columns)]
        check_size(sum(max(one.total_uncompressed_size, 8 * one.num_values) for one in chunks))
        table = source.read()
        about = json.loads((table.schema.metadata or {}).get(b"huggingface", "{}"))
        columns = {}
        for name, column in zip(table.column_names, table.columns, strict=True):
            values = column.to_numpy()
            if names := about.get("info", {}).get("features", {}).get(name, {}).get("names"):
                values = np.array([*(digits_named(names) or names), ""], object)[values]  # −1: none
            if len(values) and isinstance(values[0], dict) and "bytes" in values[0]:
                values = as_stack([(cell["bytes"] or b"", 1) for cell in values])
            elif len(values) and isinstance(values[0], np.ndarray):
                values = as_numbers(column.to_pylist())
            if not name.startswith("__index_level"):  # pandas's row numbers
                columns[name] = values
    if not table.num_rows or any(values.ndim > 1 for values in columns.values()):
        return {name: Stored(values) for name, values in columns.items()}
    return {"": _as_table(columns)}


def _as_table(columns: dict[str, Array]) -> Stored:
    numbers, words = list(columns.values()), {}
    for place, values in enumerate(numbers):
        if values.dtype.kind not in "buif":
            words[place] = np.array(["" if cell is None else str(cell) for cell in values], object)
            numbers[place] = np.array([number(cell) or 0 for cell in words[place]], np.float32)
    return in_pixel_order(Stored(np.stack(numbers, axis=1), list(columns), words=words))
