"""Settings that are remembered between launches. A damaged one counts as not set."""

from typing import TypeVar

from PySide6.QtCore import QSettings

from digitpad.base.folders import data_folder

T = TypeVar("T", str, int, float)


def _settings() -> QSettings:
    return QSettings(str(data_folder() / "settings.ini"), QSettings.Format.IniFormat)


def recall(name: str, default: T) -> T:
    stored = _settings().value(name)
    try:
        return type(default)(stored) if isinstance(stored, str) else default
    except ValueError:
        return default


def remember(name: str, value: str | float) -> None:
    _settings().setValue(name, str(value))
