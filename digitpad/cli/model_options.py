"""The options that choose a model, or say how to train one."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from copy import copy
from typing import Any

from digitpad.base.errors import DigitpadError, errors_about
from digitpad.models.control import parse_values
from digitpad.models.library import open_model
from digitpad.models.model import Model
from digitpad.models.registry import DEFAULT_METHOD, METHODS, shipped_model
from digitpad.models.settings import Setting, settings_of

CONTROLS = {
    method.control.name: method.control for method in METHODS.values() if method.control.name
}


def add_method(parser: ArgumentParser, saved: bool = True, several: bool = False) -> None:
    parser.add_argument(
        "--method", choices=METHODS, type=str.lower, help=f"default: {DEFAULT_METHOD}"
    )
    if saved:
        parser.add_argument("--model", help="a model file, or the name of one in your library")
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
            own = f"; its setting is --{control.name}" * bool(control.name)
            raise DigitpadError(f"{model.method} has no --{other}{own}")
    text = getattr(options, control.name, None)
    if text is None:
        return []
    with errors_about(f"--{control.name} {text}"):
        values = parse_values(text, control)
        if len(values) > 1 and not several:
            raise DigitpadError("too many values for this command")
    return values


def saved_model(options: Namespace) -> Model:
    model = (
        open_model(options.model)
        if options.model
        else copy(shipped_model(options.method or DEFAULT_METHOD))
    )
    if options.method not in (None, model.method):
        raise DigitpadError(f"{options.model}: its method is {model.method}, not {options.method}")
    return model


def tuned_model(options: Namespace) -> Model:
    """The saved model, set to the one k that was asked for."""
    model = saved_model(options)
    for value in control_values(options, model):
        model.check_value(value)
        model.value = value
    return model
