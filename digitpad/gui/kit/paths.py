"""Asking for a file or a folder, starting where the user last was."""

import re
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from digitpad.base.errors import DigitpadError
from digitpad.gui.kit.preferences import recall, remember


def file_to_open(parent: QWidget, title: str, kinds: str = "") -> Path | None:
    name, _ = QFileDialog.getOpenFileName(parent, title, recall("folder", ""), kinds)
    return _chosen(name)


def folder_to_use(parent: QWidget, title: str) -> Path | None:
    return _chosen(QFileDialog.getExistingDirectory(parent, title, recall("folder", "")))


def file_to_save(parent: QWidget, title: str, suggestion: str | Path, kinds: str) -> Path | None:
    if isinstance(suggestion, str):  # a model's name may hold anything
        suggestion = re.sub(r'[\\/:*?"<>|]', "-", suggestion)
    start = Path(recall("folder", "")) / suggestion
    name, kind = QFileDialog.getSaveFileName(parent, title, str(start), kinds)
    path = _chosen(name)
    if path and path.suffix.lower() not in re.findall(r"\*(\.\w+)", kinds):
        path = path.with_name(path.name + re.findall(r"\*(\.\w+)", kind or kinds)[0])
        if path.exists():  # the dialog asked about another name
            raise DigitpadError(f"{path}: it exists; to replace it, choose it by its full name")
    return path


def _chosen(name: str) -> Path | None:
    if not name:
        return None
    remember("folder", str(Path(name).parent))
    return Path(name)
