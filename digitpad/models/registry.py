"""The table of methods. The window, the commands and the contract tests all read it."""

import os
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from digitpad.base.arrays import Array
from digitpad.base.assets import asset
from digitpad.base.errors import DigitpadError, errors_about
from digitpad.features.batch import Batch
from digitpad.ink.frame import MAX_PIXELS
from digitpad.models import archive
from digitpad.models.methods.gradient_svd import GradientSvd
from digitpad.models.methods.kernel_svm import KernelSvm
from digitpad.models.methods.pca_svm import PcaSvm
from digitpad.models.methods.ridge import Ridge
from digitpad.models.methods.svd import Svd
from digitpad.models.migration import from_version_1
from digitpad.models.model import Model
from digitpad.models.record import Record

METHODS: dict[str, type[Model]] = {
    method.name: method
    for method in (
        Svd,
        PcaSvm,
        Ridge,
        GradientSvd,
        KernelSvm,
    )
}
DEFAULT_METHOD = KernelSvm.name


def make_model(method: str = DEFAULT_METHOD, **settings: Any) -> Model:
    """An untrained model, such as `make_model("svd", k=10)`."""
    if method not in METHODS:
        raise DigitpadError(f"there is no method {method!r}; choose from {', '.join(METHODS)}")
    return METHODS[method]().set_params(**settings)


def shipped_path(method: str) -> Path:
    return asset("models", f"{method}.npz")


def load_model(source: str | os.PathLike[str] = DEFAULT_METHOD) -> Model:
    """The shipped model of the method with this name, or else the model in this file."""
    path = shipped_path(source) if isinstance(source, str) and source in METHODS else source
    with errors_about(path):
        if not Path(path).suffix and not Path(path).exists():
            raise DigitpadError(f"no such file, and none of {', '.join(METHODS)}")
        header, arrays = archive.read(path)
        try:
            return _assemble(header, arrays)
        except DigitpadError:
            raise
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            raise DigitpadError(archive.DAMAGED) from error


@cache
def shipped_model(method: str) -> Model:
    """Loaded once and shared, so copy it before changing its k."""
    return load_model(method)


def _assemble(header: dict[str, Any], arrays: dict[str, Array]) -> Model:
    settings = {
        name: tuple(value) if isinstance(value, list) else value
        for name, value in header["settings"].items()
    }
    model = make_model(header["method"], **settings)
    model.check_settings()
    if header["version"] == 1:
        arrays = from_version_1(arrays, settings.get("families", ()))
    model.name = str(header.get("name", model.name))
    record = archive.restore(Record, "record", arrays)
    model.adopt(archive.restore(model.learns, "learned", arrays), record)
    examples, classes = record.examples, len(record.classes)
    shown = examples.images.shape == (len(examples.labels), *record.frame.shape)
    has_examples = shown and np.array_equal(np.unique(examples.labels), np.arange(classes))
    may_lack_them = record.uses_gate and record.has_digits and not len(examples.labels)
    if np.prod(record.frame.shape) > MAX_PIXELS or not (has_examples or may_lack_them):
        raise DigitpadError(archive.DAMAGED)
    # Arrays that do not belong together fail here, and not under the user's pen.
    blank = Batch(np.zeros((1, *record.frame.shape), np.float32))
    if model.logits(model.scores(blank, [model.value])).shape != (1, classes, 1) or classes < 2:
        raise DigitpadError(archive.DAMAGED)
    return model
