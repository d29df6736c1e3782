"""Start Qt, or say what is missing. Left to itself, Qt aborts and blames the wrong library."""

import ctypes
import os
import socket
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from digitpad.base.errors import DigitpadError

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

# Each shared library, and the Debian or Ubuntu package that has it.
QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libxkbcommon.so.0": "libxkbcommon0",
}
X11_LIBRARIES = {
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}
NO_DISPLAY = (
    "there is no display to open the window on. Run digitpad from a desktop, over `ssh -X`, or "
    "under `xvfb-run` (sudo apt install xvfb). The commands in `digitpad --help` need none"
)


def start_qt(display: bool) -> "QApplication":
    """The application object. Without `display`, it draws into files only."""
    if sys.platform == "linux":
        _check_linux(display)
    from PySide6.QtCore import Qt
    from PySide6.QtGui import QFontDatabase
    from PySide6.QtWidgets import QApplication

    if isinstance(app := QApplication.instance(), QApplication):
        return app
    if sys.platform == "win32":  # offscreen, Qt finds no font by itself
        os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["SYSTEMROOT"], "Fonts")))
    app = QApplication(["digitpad", *([] if display else ["-platform", "offscreen"])])
    # Merged mouse moves would cut the corners off a stroke whenever the window is busy.
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_CompressHighFrequencyEvents, False)
    if not QFontDatabase.families():
        raise DigitpadError(
            "there is no font. On Debian or Ubuntu: sudo apt install fonts-dejavu-core"
        )
    return app


def _check_linux(display: bool) -> None:
    chosen = os.environ.get("QT_QPA_PLATFORM", "")
    wayland = display and (chosen == "wayland" or (not chosen and "WAYLAND_DISPLAY" in os.environ))
    if wayland and not _wayland_answers():
        chosen = os.environ["QT_QPA_PLATFORM"] = "xcb"
    x11 = display and (chosen == "xcb" or not (chosen or wayland))
    needed = QT_LIBRARIES | (X11_LIBRARIES if x11 else {})
    if missing := [package for library, package in needed.items() if not _loads(library)]:
        raise DigitpadError(
            "Qt needs system libraries that are missing. On Debian or Ubuntu: "
            f"sudo apt install {' '.join(missing)}"
        )
    if x11 and not _x_server_answers():
        raise DigitpadError(NO_DISPLAY)


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _wayland_answers() -> bool:
    """WAYLAND_DISPLAY outlives its desktop in tmux and over ssh."""
    if "WAYLAND_SOCKET" in os.environ:  # already connected, by whoever started us
        return True
    name = os.environ.get("WAYLAND_DISPLAY", "wayland-0")
    with socket.socket(socket.AF_UNIX) as probe:
        try:
            probe.connect(str(Path(os.environ.get("XDG_RUNTIME_DIR", ""), name)))
        except OSError:
            return False
    return True


def _x_server_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # Left open: an X server with no other client restarts when its last one leaves.
    return not xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None)))
