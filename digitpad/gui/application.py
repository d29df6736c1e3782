"""Open the window."""

import gc
import signal
from pathlib import Path

from digitpad.gui.startup import start_qt


def launch(file: Path | None = None) -> int:
    """Open the window, and return when it is closed."""
    gc.disable()  # starting makes many objects and no garbage
    app = start_qt(display=True)
    from threadpoolctl import threadpool_limits

    from digitpad.gui.faults import report_faults
    from digitpad.gui.kit.messages import complaints
    from digitpad.gui.window import MainWindow

    # A pen move makes many small products, on which extra BLAS threads only spin.
    threadpool_limits(1)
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
