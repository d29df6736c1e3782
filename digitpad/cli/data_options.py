"""The options that name data sets."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from typing import get_args

from digitpad.base.errors import DigitpadError
from digitpad.base.labels import parse_classes
from digitpad.cli.terminal import complain
from digitpad.data.catalogue import NAMED_SETS, is_own_collection, parse_shape
from digitpad.data.choice import DataChoice
from digitpad.data.readers.stored import LabelColumn, Orientation, Part


def add_data(parser: ArgumentParser, *parts: Part, required: bool = False) -> None:
    kinds = f"DATA is {', '.join(NAMED_SETS)}, the name of one of your collections, or a path"
    group = parser.add_argument_group("data", kinds)
    for part in parts:
        group.add_argument(f"--{part}", metavar="DATA", required=required, help=f"to {part} on")
        group.add_argument(
            f"--{part}-labels",
            metavar="FILE",
            help="if not in or beside the images; in-order means 0 to 9 in ten equal runs",
        )
    group.add_argument("--classes", default="", metavar="3,8", help="only these classes")
    group.add_argument(
        "--per-class", type=int, metavar="N", help="train on the first N of each class"
    )
    group.add_argument(
        "--test-share",
        type=float,
        metavar="0.5",
        help="test on this last part of each class of --train, and train on the rest",
    )
    unclear = "where a file leaves it open"
    group.add_argument("--orientation", choices=get_args(Orientation), default="auto", help=unclear)
    group.add_argument(
        "--label-column", choices=get_args(LabelColumn), default="auto", help=unclear
    )
    group.add_argument("--shape", default="", metavar="HxW", help=f"of flat images, {unclear}")


def hold_back_by_default(options: Namespace) -> None:
    """No built-in set has a collection's own classes, so it is tested on a part of itself."""
    names_test = options.test or options.test_labels or options.test_share is not None
    if options.train and not names_test and is_own_collection(options.train):
        options.test_share = 1 / 3
        complain(f"with no --test, the last third of each class of {options.train} is the test")


def training_data(options: Namespace, default: str = "") -> DataChoice:
    return replace(_named(options, "train", default), test_share=options.test_share)


def testing_data(options: Namespace, default: str, default_training: str = "") -> DataChoice:
    if options.test_share is None:
        return _named(options, "test", default)
    if options.test or options.test_labels:
        raise DigitpadError("choose --test or --test-share, not both")
    return replace(training_data(options, default_training), part="test")


def _named(options: Namespace, part: Part, default: str) -> DataChoice:
    source, labels = getattr(options, part), getattr(options, f"{part}_labels")
    if labels and source is None:
        raise DigitpadError(f"--{part}-labels needs --{part}")
    return DataChoice(
        default if source is None else source,
        part,
        labels,
        options.orientation,
        options.label_column,
        parse_shape(options.shape),
        classes=parse_classes(options.classes),
    )
