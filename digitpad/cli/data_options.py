"""The options that name data sets."""

from argparse import ArgumentParser, Namespace
from typing import get_args

from digitpad.base.errors import DigitpadError
from digitpad.data.catalogue import NAMED_SETS, parse_shape
from digitpad.data.choice import DataChoice
from digitpad.data.readers.stored import LabelColumn, Orientation, Part


def add_data(parser: ArgumentParser, *parts: Part, required: bool = False) -> None:
    group = parser.add_argument_group("data", f"DATA is {', '.join(NAMED_SETS)}, or a path")
    for part in parts:
        group.add_argument(f"--{part}", metavar="DATA", required=required, help=f"to {part} on")
        group.add_argument(
            f"--{part}-labels", metavar="FILE", help="if not in or beside the images"
        )
    group.add_argument(
        "--per-class", type=int, metavar="N", help="train on the first N of each digit"
    )
    unclear = "where a file leaves it open"
    group.add_argument("--orientation", choices=get_args(Orientation), default="auto", help=unclear)
    group.add_argument(
        "--label-column", choices=get_args(LabelColumn), default="auto", help=unclear
    )
    group.add_argument("--shape", default="", metavar="HxW", help=f"of flat images, {unclear}")


def choice(options: Namespace, part: Part, default: str = "") -> DataChoice:
    source, labels = getattr(options, part), getattr(options, f"{part}_labels")
    if labels and source is None:
        raise DigitpadError(f"--{part}-labels needs --{part}")
    layout = options.orientation, options.label_column, parse_shape(options.shape)
    return DataChoice(default if source is None else source, part, labels, *layout)
