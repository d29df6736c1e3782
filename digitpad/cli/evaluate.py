"""`digitpad evaluate`: measure a shipped, saved or freshly trained model."""

import json
from argparse import ArgumentParser, Namespace

from digitpad.base.errors import DigitpadError
from digitpad.cli import data_options, model_options
from digitpad.cli.terminal import complain
from digitpad.explain.charts import Table, formatted
from digitpad.lab.evaluation import Evaluation, evaluate
from digitpad.lab.training import Recipe
from digitpad.models.registry import DEFAULT_METHOD


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    model_options.add_method(parser, several=True)
    data_options.add_data(parser, "train", "test")
    model_options.add_training(parser)


def run(options: Namespace) -> None:
    settings = model_options.training_settings(options)
    # With a saved model, --train and --test-share only name the part that was held back.
    is_held_back = options.model and options.train and options.test_share
    if options.train is None or is_held_back:
        about_data = () if is_held_back else ("train_labels", "test_share")
        for name in (*settings, "per_class", *about_data):
            if getattr(options, name) is not None:
                flag = f"--{'no-' * (settings.get(name) is False)}{name.replace('_', '-')}"
                raise DigitpadError(
                    f"{flag} is for training; add --train DATA, such as mnist-train"
                )
        model = model_options.saved_model(options)
    elif options.model:
        raise DigitpadError("choose --train or --model, not both")
    else:
        method, data = options.method or DEFAULT_METHOD, data_options.training_data(options)
        model = Recipe(method, data, options.per_class, settings).untrained()
    values = model_options.control_values(options, model, several=True)
    data_options.hold_back_by_default(options)
    test = data_options.testing_data(options, "mnist-test").load()
    if options.train is not None and not is_held_back:
        train = data_options.training_data(options).load().first(options.per_class)
        if values:
            model.value, model.sweep = max(values), values
        model.fit(train.images, train.labels)

    evaluation = evaluate(model, test, values)
    if evaluation.warning:
        complain(evaluation.warning)
    if options.json:
        print(json.dumps(evaluation.to_json()))
    else:
        print(f"{model.name} on {len(test):,} images of {test.name}\n")
        _print_tables(evaluation)


def _print_tables(evaluation: Evaluation) -> None:
    table: Table = [[evaluation.control.name, "errors", "accuracy", "precision", "recall", "F1"]]
    for value, confusion in evaluation.confusions.items():
        accuracy = f"{confusion.accuracy:.2%}"
        setting = f"{value:g}" * bool(evaluation.control.name)
        table.append([setting, confusion.errors, accuracy, *confusion.macro().values()])
    _print_table(table)
    if len(evaluation.values) == 1:
        print()
        _print_table(confusion.table()[:-1])


def _print_table(table: Table) -> None:
    cells = formatted(table)
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        print("  ".join(cell.rjust(width) for cell, width in zip(row, widths, strict=True)))
