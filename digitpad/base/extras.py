"""Libraries that not every installation has."""

import sys
from importlib import import_module
from typing import Any

from digitpad.base.errors import DigitpadError


def optional(module: str, formats: str) -> Any:
    """The module that reads these formats, or else a message that says how to get it."""
    try:
        return import_module(module)
    except ImportError as error:
        package = module.partition(".")[0].replace("_", "-")
        advice = f"reading {formats} needs one more package: python -m pip install {package}"
        if getattr(sys, "frozen", False):
            advice = f"the app does not read {formats}; install digitpad with pip"
        raise DigitpadError(advice) from error
