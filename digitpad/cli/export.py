"""`digitpad export`: a model's bases and weights, for NumPy or MATLAB."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from digitpad.base.errors import DigitpadError
from digitpad.cli import model_options
from digitpad.lab.exchange import export_arrays


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "-o", "--out", required=True, type=Path, metavar="FILE", help=".npz or .mat"
    )
    parser.add_argument("--overwrite", action="store_true", help="replace the file if it exists")
    parser.add_argument(
        "--order",
        choices=("rows", "columns"),
        default="rows",
        help="flatten images row by row as NumPy does, or column by column as MATLAB does",
    )
    model_options.add_method(parser)


def run(options: Namespace) -> None:
    if options.out.exists() and not options.overwrite:
        raise DigitpadError(f"{options.out}: it exists; choose another name, or pass --overwrite")
    export_arrays(model_options.tuned_model(options), options.out, options.order)
    print(options.out)
