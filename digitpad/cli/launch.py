"""`digitpad [FILE]`: open the window."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from digitpad.base.errors import DigitpadError


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help="a picture, drawing, model or lesson"
    )
    parser.add_argument("--version", action="store_true", help="print the version and stop")


def run(options: Namespace) -> int:
    if options.version:
        from importlib.metadata import version

        print(f"digitpad {version('digitpad')}")
        return 0
    if options.file and not options.file.exists():
        raise DigitpadError(f"{options.file}: no such file or command; see digitpad --help")
    from digitpad.gui.application import launch

    return launch(options.file)
