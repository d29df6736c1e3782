"""The options that choose a model, or say how to train one."""

import re
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from copy import copy
from typing import Any

from digitpad.base.errors import DigitpadError
from digitpad.models.model import Model
from digitpad.models.registry import DEFAULT_METHOD, METHODS, load_model, shipped_model
from digitpad.models.settings import Setting, settings_of

CONTROLS = {method.control.name: method.control for method in METHODS.values()}
MAX_VALUES = 1000


def add_method(parser: ArgumentParser, saved: bool = True, several: bool = False) -> None:
    parser.add_argument(
        "--method", choices=METHODS, type=str.lower, help=f"default: {DEFAULT_METHOD}"
    )
    if saved:
        parser.add_argument(
            "--model", metavar="FILE", help="a saved model instead of a shipped one"
        )
    for name, control in CONTROLS.items():
        users = ", ".join(method for method, kind in METHODS.items() if kind.control.name == name)
        forms = f"; also 5,10,20{' or 5-15' * control.whole}" * several
        parser.add_argument(f"--{name}", help=f"the live setting of {users}{forms}")


def add_training(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("training")
    for name, setting in _training_settings().items():
        flag = f"--{name.replace('_', '-')}"
        if setting.kind is bool:
            group.add_argument(flag, action=BooleanOptionalAction, help=setting.help)
        else:
            choices = setting.choices or None
            group.add_argument(flag, type=setting.kind, choices=choices, help=setting.help)


def _training_settings() -> dict[str, Setting]:
    every = (setting for method in METHODS.values() for setting in settings_of(method))
    return {setting.name: setting for setting in every if setting.name not in CONTROLS}


def training_settings(options: Namespace) -> dict[str, Any]:
    """Those that were given."""
    given = {name: getattr(options, name) for name in _training_settings()}
    return {name: value for name, value in given.items() if value is not None}


def control_values(options: Namespace, model: Model, several: bool = False) -> list[float]:
    """What --k or --c asked for, if anything."""
    control = model.control
    for other in CONTROLS.keys() - {control.name}:
        if getattr(options, other) is not None:
            raise DigitpadError(f"{model.name} has no --{other}; its setting is --{control.name}")
    text = getattr(options, control.name)
    if text is None:
        return []
    values: list[float] = []
    try:
        for word in text.split(","):
            if span := re.fullmatch(r"\s*(\d+)\s*[-–]\s*(\d+)\s*", word):
                low, high = sorted(map(int, span.groups()))
                values += range(low, min(high, low + MAX_VALUES) + 1)
            else:
                values.append(int(word) if control.whole else float(word))
    except ValueError as error:
        forms = "10, 5-15 or 5,10,20" if several else "10"
        raise DigitpadError(
            f"--{control.name} {text}: expected a number, such as {forms}"
        ) from error
    if len(values) > (MAX_VALUES if several else 1):
        raise DigitpadError(f"--{control.name} {text}: too many values for this command")
    for value in values:
        control.check(value)
    return list(dict.fromkeys(values))


def saved_model(options: Namespace) -> Model:
    model = (
        load_model(options.model)
        if options.model
        else copy(shipped_model(options.method or DEFAULT_METHOD))
    )
    if options.method not in (None, model.name):
        raise DigitpadError(f"{options.model}: its method is {model.name}, not {options.method}")
    return model


def tuned_model(options: Namespace) -> Model:
    """The saved model, set to the one k that was asked for."""
    model = saved_model(options)
    for value in control_values(options, model):
        model.check_value(value)
        model.value = value
    return model
