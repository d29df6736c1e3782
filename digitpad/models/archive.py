"""Model files: a versioned .npz of plain arrays with a JSON header. Nothing is pickled.

A dataclass is stored under its field names, as in `learned.pca.axes`, so those names are part of
the format. Renaming one needs a new version and a migration.
"""

import json
import os
import zipfile
from collections.abc import Container, Iterator, Mapping
from contextlib import suppress
from dataclasses import MISSING, fields, is_dataclass
from pathlib import Path
from types import UnionType
from typing import Any, get_args, get_type_hints

import numpy as np

from digitpad.base.arrays import Array
from digitpad.base.errors import DigitpadError
from digitpad.base.saving import replacing

FORMAT = "digitpad-model"
VERSION = 2
MAX_BYTES = 1 << 30
DAMAGED = "this is not a digitpad model, or it is damaged"


def write(path: str | os.PathLike[str], header: dict[str, Any], parts: dict[str, Any]) -> None:
    text = json.dumps(
        {"format": FORMAT, "version": VERSION, **header},
        default=lambda value: np.asarray(value).tolist(),
    )
    arrays = {key: array for name, part in parts.items() for key, array in flatten(name, part)}
    if sum(array.nbytes for array in arrays.values()) > MAX_BYTES:
        raise DigitpadError(f"{path}: the model is larger than 1 GB, and could not be opened again")
    with replacing(path) as file, zipfile.ZipFile(file, "w") as stored:
        for name, array in {"header": np.array(text), **arrays}.items():
            # Learned weights shrink by only a few percent, and unpacking them slows every launch.
            dense = array.dtype.kind == "f" and np.count_nonzero(array) > 0.9 * array.size
            stored.compression = zipfile.ZIP_STORED if dense else zipfile.ZIP_DEFLATED
            with stored.open(f"{name}.npy", "w") as member:
                np.save(member, array, allow_pickle=False)


def read(
    path: str | os.PathLike[str], only: Container[str] | None = None
) -> tuple[dict[str, Any], dict[str, Array]]:
    """The header, and all the arrays or `only` some."""
    with Path(path).open("rb") as file:
        try:
            with np.load(file, allow_pickle=False) as stored:
                if sum(member.file_size for member in stored.zip.infolist()) > MAX_BYTES:
                    raise DigitpadError("a model may unpack to 1 GB at most")
                header = json.loads(stored["header"].item())
                if header["format"] != FORMAT:
                    raise DigitpadError(DAMAGED)
                if header["version"] > VERSION:
                    raise DigitpadError("a newer digitpad made this model; upgrade to open it")
                names = [name for name in stored.files if only is None or name in only]
                arrays = {name: stored[name] for name in names if name != "header"}
                if not all(_is_finite(array) for array in arrays.values()):
                    raise DigitpadError("the model is damaged: it holds NaN or infinite values")
        except DigitpadError:
            raise
        except Exception as error:  # zipfile, zlib, json and NumPy each have their own
            raise DigitpadError(DAMAGED) from error
    return header, arrays


def is_model(path: Path) -> bool:
    """Data sets are .npz too; a model has a header."""
    with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(path) as stored:
        return "header.npy" in stored.namelist()
    return False


def restore(kind: Any, name: str, arrays: Mapping[str, Array]) -> Any:
    """Rebuild the dataclass of type `kind` that was written under `name`."""
    if isinstance(kind, UnionType):  # with None, which is not stored
        kind = get_args(kind)[0]
    if is_dataclass(kind) and isinstance(kind, type):
        hints = get_type_hints(kind)
        # An older file lacks the fields that were added since, which keep their defaults.
        stored = [
            f.name
            for f in fields(kind)
            if any(f"{key}.".startswith(f"{name}.{f.name}.") for key in arrays)
            or not (isinstance(f.default, float | None) or f.default_factory is not MISSING)
        ]
        return kind(**{key: restore(hints[key], f"{name}.{key}", arrays) for key in stored})
    return kind(arrays[name].item()) if kind in (int, float, bool, str) else arrays[name]


def flatten(name: str, value: Any) -> Iterator[tuple[str, Array]]:
    if is_dataclass(value):
        for field in fields(value):
            yield from flatten(f"{name}.{field.name}", getattr(value, field.name))
    elif value is not None:
        array = np.asarray(value)
        # Labels from pandas are Python objects, which only pickle could store as they are.
        yield name, np.array(array.tolist()) if array.dtype == object else array


def _is_finite(array: Array) -> bool:
    return array.dtype.kind in "biuSU" or bool(np.isfinite(array).all())
