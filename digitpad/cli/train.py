"""`digitpad train`: train a model and save it."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from digitpad.base.errors import DigitpadError
from digitpad.cli import data_options, model_options
from digitpad.lab.training import train
from digitpad.models import archive
from digitpad.models.registry import DEFAULT_METHOD, make_model


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("-o", "--out", required=True, type=Path, metavar="MODEL.npz")
    parser.add_argument("--overwrite", action="store_true", help="even a file that is no model")
    parser.add_argument("--json", action="store_true", help="print the summary as JSON")
    model_options.add_method(parser, saved=False)
    data_options.add_data(parser, "train", required=True)
    model_options.add_training(parser)


def run(options: Namespace) -> None:
    settings = model_options.training_settings(options)
    model = make_model(options.method or DEFAULT_METHOD, **settings)
    for value in model_options.control_values(options, model):
        settings[model.control.name] = value
    _check_destination(options.out, options.overwrite)
    data = data_options.choice(options, "train").load().first(options.per_class)
    model = train(model.name, data, **settings)
    model.save(options.out)
    if options.json:
        summary = {"method": model.name, model.control.name: model.value, "count": len(data)}
        print(json.dumps({**summary, "model": str(options.out)}))
    else:
        print(f"{options.out}: {model.name}, {model.setting}, trained on {len(data):,} images")


def _check_destination(path: Path, overwrite: bool) -> None:
    """Fail before the work. A data set is .npz too, and a slip of the hand must not cost it."""
    if not path.parent.is_dir() or path.is_dir():
        raise DigitpadError(f"{path}: expected a file name in a folder that exists")
    if path.exists() and path.stat().st_size and not overwrite and not archive.is_model(path):
        raise DigitpadError(
            f"{path}: this file is not a model; choose another name, or pass --overwrite"
        )
