"""`digitpad rebuild`: train the shipped models again, from the bundled data."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from digitpad.lab.shipping import rebuild


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "methods",
        nargs="*",
        metavar="NAME",
        help="methods, gate, sieve, scorer or emphasis; default: all",
    )
    parser.add_argument("--out", type=Path, metavar="DIR", help="default: in place")


def run(options: Namespace) -> None:
    rebuild(options.methods, options.out)
