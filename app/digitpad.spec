# What PyInstaller puts in the app. `python app/build.py` runs this.
import re
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import copy_metadata

root = Path(SPECPATH).parent
icon = None if sys.platform == "linux" else str(root / "build" / "icon.png")

# Commands and views are imported by name, which PyInstaller does not see.
modules = [
    ".".join(path.relative_to(root).with_suffix("").parts)
    for path in (root / "digitpad").rglob("[!_]*.py")
]
resources = [
    (str(path), str("digitpad" / path.parent.relative_to(root)))
    for path in (root / "resources").rglob("*.*")
    if path.suffix != ".pyc"
]
UNUSED_MODULES = [
    *("sklearn", "pyarrow", "matplotlib", "pandas", "IPython", "tkinter", "setuptools", "pytest"),
    *("PySide6.QtNetwork", "PySide6.QtQml", "PySide6.QtQuick", "pyqtgraph.examples", "readline"),
]
UNUSED_FILES = re.compile(
    r"Qt6(Qml|Quick|Network|Pdf|EglFS)|translations|opengl32sw|eglfs|qvnc"
    r"|qgtk3|^lib(gtk|gdk|atk|atspi|cairo|pango|epoxy|pixman)"  # the window has a style of its own
)

found = Analysis(
    [str(root / "app" / "start.py")],
    pathex=[str(root)],
    hiddenimports=[*modules, "h5py", "pi_heif", "python_calamine"],
    # Each library's metadata holds its licence.
    datas=[*resources, (str(root / "LICENSE"), "."), *copy_metadata("digitpad", recursive=True)],
    excludes=UNUSED_MODULES,
)
files = [entry for entry in found.binaries + found.datas if not UNUSED_FILES.search(entry[0])]
program = EXE(
    PYZ(found.pure), found.scripts, exclude_binaries=True, name="digitpad", console=False, icon=icon
)
folder = COLLECT(program, files, name="digitpad")
if sys.platform == "darwin":
    BUNDLE(folder, name="digitpad.app", icon=icon, version=version("digitpad"))
