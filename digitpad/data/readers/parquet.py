"""Parquet: a column for each pixel, or an image in each cell, as Hugging Face publishes it."""

import json
from collections.abc import Mapping
from io import BufferedIOBase

import numpy as np

from digitpad.base.arrays import Array
from digitpad.base.extras import optional
from digitpad.data.readers.names import digits_named
from digitpad.data.readers.source import check_size
from digitpad.data.readers.stored import Stored
from digitpad.ink.stacks import as_numbers


def read_parquet(file: BufferedIOBase) -> Mapping[str, Array | Stored]:
    from digitpad.data.readers.folder import as_stack  # pictures are slow to import

    source = optional("pyarrow.parquet", "Parquet").ParquetFile(file)
    groups = map(source.metadata.row_group, range(source.num_row_groups))
    chunks = [group.column(i) for group in groups for i in range(group.num_columns)]
    check_size(sum(max(one.total_uncompressed_size, 8 * one.num_values) for one in chunks))
    table, columns = source.read(), {}
    about = json.loads((table.schema.metadata or {}).get(b"huggingface", "{}"))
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
    is_table = table.num_rows and all(values.ndim == 1 for values in columns.values())
    return {"": Stored.of(columns.values(), list(columns))} if is_table else columns
