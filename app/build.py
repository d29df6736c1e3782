"""Build the double-click app for this system, try it, and pack it into dist/.

pip install ".[app]" && python app/build.py
"""

import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import PyInstaller.__main__
from PySide6.QtGui import QIcon

from digitpad.gui.startup import start_qt

ROOT = Path(__file__).resolve().parents[1]
BUILD, DIST = ROOT / "build", ROOT / "dist"
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
PROGRAMS = {"windows": "digitpad/digitpad.exe", "macos": "digitpad.app/Contents/MacOS/digitpad"}


def build() -> None:
    start_qt(display=False)
    BUILD.mkdir(exist_ok=True)
    QIcon(str(ROOT / "resources" / "icon.svg")).pixmap(512).save(str(BUILD / "icon.png"))
    places = ["--workpath", str(BUILD), "--distpath", str(DIST)]
    PyInstaller.__main__.run([str(ROOT / "app" / "digitpad.spec"), "--noconfirm", *places])


def try_out() -> None:
    """A study needs the data, the mathematics and Qt, and a reading needs the shipped models."""
    program = DIST / PROGRAMS.get(SYSTEM, "digitpad/digitpad")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "7.ndjson").write_text(json.dumps({"drawing": [[[0, 60, 25], [0, 0, 100]]]}))
        env = os.environ | {"DIGITPAD_HOME": folder}
        for words, printed in (("predict 7.ndjson", "7"), ("study ridge --out .", "ridge.html")):
            command = [str(program), *words.split()]
            output = subprocess.check_output(command, cwd=folder, env=env, text=True, timeout=600)
            if output.strip() != printed:
                sys.exit(f"digitpad {words} printed {output!r} instead of {printed!r}")


def pack() -> Path:
    """Only tar and ditto keep the links between libraries."""
    name = str(DIST / f"digitpad-{SYSTEM}-{platform.machine().lower()}")
    if SYSTEM != "macos":
        kind = "zip" if SYSTEM == "windows" else "xztar"
        return Path(shutil.make_archive(name, kind, DIST, "digitpad"))
    subprocess.run(
        ["ditto", "-ck", "--keepParent", DIST / "digitpad.app", f"{name}.zip"], check=True
    )
    return Path(f"{name}.zip")


if __name__ == "__main__":
    build()
    try_out()
    packed = pack()
    print(f"{packed}: {packed.stat().st_size / 1e6:.0f} MB")
