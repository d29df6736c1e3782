"""Read handwritten digits with classical linear algebra."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from digitpad.base.errors import DigitpadError
    from digitpad.data.catalogue import load_dataset
    from digitpad.lab.asking import evaluate, why
    from digitpad.models.registry import load_model, make_model
    from digitpad.reading.reader import read, read_all

__all__ = [
    "DigitpadError",
    "evaluate",
    "load_dataset",
    "load_model",
    "make_model",
    "read",
    "read_all",
    "why",
]

# Imported on first use, so that each command pays only for what it needs.
_HOMES = {
    "DigitpadError": "base.errors",
    "evaluate": "lab.asking",
    "load_dataset": "data.catalogue",
    "load_model": "models.registry",
    "make_model": "models.registry",
    "read": "reading.reader",
    "read_all": "reading.reader",
    "why": "lab.asking",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'digitpad' has no attribute {name!r}")
    return getattr(import_module(f"digitpad.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
