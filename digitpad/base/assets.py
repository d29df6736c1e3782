"""Where the bundled data, models and icon are."""

from importlib.resources import files
from pathlib import Path


def asset(*parts: str) -> Path:
    """The path of a file in `resources/`."""
    return Path(str(files("digitpad.resources"))).joinpath(*parts)
