"""`digitpad train`: train a model, and save it to a file or in the library."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from digitpad.base.errors import DigitpadError
from digitpad.base.saving import check_writable
from digitpad.cli import data_options, model_options
from digitpad.lab.training import Recipe
from digitpad.models import archive
from digitpad.models.library import Library, as_name
from digitpad.models.registry import DEFAULT_METHOD


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("-o", "--out", type=Path, metavar="MODEL.npz", help="default: your library")
    parser.add_argument("--name", help="what to call the model")
    parser.add_argument("--overwrite", action="store_true", help="even a file that is no model")
    parser.add_argument("--json", action="store_true", help="print the summary as JSON")
    model_options.add_method(parser, saved=False)
    data_options.add_data(parser, "train", required=True)
    model_options.add_training(parser)


def run(options: Namespace) -> None:
    method, data = options.method or DEFAULT_METHOD, data_options.training_data(options)
    recipe = Recipe(method, data, options.per_class, model_options.training_settings(options))
    model, name = recipe.untrained(), None if options.name is None else as_name(options.name)
    for value in model_options.control_values(options, model):
        recipe = recipe.with_settings(**{model.control.name: value})
    if path := options.out:
        _check_destination(path, options.overwrite)
        model = recipe.train()
        model.name = name or model.name
        model.save(path)
    else:
        (library := Library()).check()
        model = recipe.train()
        path = library.add(model, name or recipe.suggested_name)

    record, control = model.record, model.control
    summary = {"method": method, "count": record.count, "model": str(path), "name": model.name}
    summary |= {"classes": record.classes.tolist()} | (
        {control.name: model.value} if control.name else {}
    )
    facts = [method, control.describe(model.value), f"trained on {record.count:,} images"]
    if data.test_share:
        summary["accuracy"] = accuracy = record.test_accuracy[model.values.index(model.value)]
        facts.append(f"{accuracy:.2%} right on {record.tested_on}")
    plain = f"{options.out or model.name}: {', '.join(filter(None, facts))}"
    print(json.dumps(summary) if options.json else plain)


def _check_destination(path: Path, overwrite: bool) -> None:
    """Fail before the work. A data set is .npz too, and a slip of the hand must not cost it."""
    check_writable(path)
    if path.exists() and path.stat().st_size and not overwrite and not archive.is_model(path):
        raise DigitpadError(
            f"{path}: this file is not a model; choose another name, or pass --overwrite"
        )
