"""A method's settings, described so that the commands and the window can ask for them."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, get_args, get_type_hints

from digitpad.models.model import Model


@dataclass(frozen=True)
class Setting:
    name: str
    kind: type  # bool, int, float or str
    default: Any  # None lets the method choose
    help: str
    choices: Sequence[str]


def settings_of(method: type[Model]) -> list[Setting]:
    """The fields that hold one number, word or switch."""
    hints, found = get_type_hints(method), []
    for field in fields(method):
        kinds = get_args(hints[field.name])
        kind = kinds[0] if type(None) in kinds else hints[field.name]
        if kind in (bool, int, float, str):
            meaning = method.control.meaning if field.name == method.control.name else ""
            text, choices = field.metadata.get("help", meaning), field.metadata.get("choices", ())
            found.append(Setting(field.name, kind, field.default, text, choices))
    return sorted(found, key=lambda setting: setting.name != method.control.name)
