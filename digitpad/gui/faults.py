"""An unexpected error goes to a log and a dialog, and the window carries on."""

import logging
import sys
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from types import TracebackType

from PySide6.QtWidgets import QWidget

from digitpad.base.errors import DigitpadError
from digitpad.base.folders import data_folder
from digitpad.gui.kit.messages import warn

_log = logging.getLogger("digitpad")


def report_faults(window: QWidget) -> None:
    def hook(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if isinstance(error, DigitpadError):  # bad input, in the user's own terms
            warn(window, str(error))
            return
        path = data_folder() / "digitpad.log"
        with suppress(OSError):  # with no handler, logging writes to standard error
            path.parent.mkdir(parents=True, exist_ok=True)
            _log.handlers = [RotatingFileHandler(path, "a", 1 << 20, 1, "utf-8")]
            _log.handlers[0].setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        _log.error("Unexpected error", exc_info=(kind, error, trace))
        for handler in _log.handlers:
            handler.close()
        warn(
            window,
            f"Something went wrong: {kind.__name__}: {error}\n\n"
            f"Your drawing is still there. The details are in {path}",
        )

    sys.excepthook = hook
