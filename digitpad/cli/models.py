"""`digitpad models`: list the library of your trained models, and look after it."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from digitpad.base.errors import DigitpadError
from digitpad.models.library import Library


def configure(parser: ArgumentParser) -> None:
    group = parser.add_mutually_exclusive_group()
    group.add_argument("--rename", nargs=2, metavar=("NAME", "NEW"))
    group.add_argument("--delete", metavar="NAME")
    group.add_argument("--restore", metavar="NAME", help="bring a deleted model back")


def run(options: Namespace) -> None:
    library = Library()

    def find(name: str, deleted: bool = False) -> Path:
        if path := library.find(name, deleted):
            return path
        raise DigitpadError(f"there is no {'deleted ' * deleted}model called {name}")

    if options.rename:
        library.rename(find(options.rename[0]), options.rename[1])
    elif options.delete:
        library.delete(find(options.delete))
    elif options.restore:
        library.restore(find(options.restore, deleted=True))
    else:
        lines = [f"{one.name}: {one.method}, {one.about}" for one in library.models()]
        print("\n".join(lines) or "You have trained no models yet.")
