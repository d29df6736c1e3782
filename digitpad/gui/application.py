"""Open the window."""

import gc
import signal
from importlib import import_module
from pathlib import Path

from threadpoolctl import threadpool_limits

from digitpad.gui.startup import start_qt

# PySide6 reads through the source of every module that is imported after it, so these go first.
WITHOUT_QT = ("state.presenting", "state.collecting", "reading.reader", "explain.reasons")


def launch(file: Path | None = None) -> int:
    """Open the window, and return when it is closed."""
    gc.disable()  # starting makes many objects and no garbage
    for name in WITHOUT_QT:
        import_module(f"digitpad.{name}")
    threadpool_limits(1)  # a pen move makes many small products, on which more threads only spin
    app = start_qt(display=True)
    from digitpad.gui.faults import report_faults
    from digitpad.gui.kit.messages import complaints
    from digitpad.gui.window import MainWindow

    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python's handler never runs while Qt is idle
    window = MainWindow()
    report_faults(window)
    window.show()
    gc.freeze()
    gc.enable()
    if file:
        with complaints(window):
            window.files.open(file)
    return app.exec()
