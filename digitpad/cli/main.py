"""`digitpad`: choose the command, and turn what goes wrong into a message and an exit code."""

import io
import os
import sys
import warnings
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Sequence
from importlib import import_module

from digitpad.base.errors import DigitpadError
from digitpad.cli.terminal import complain, progress_bar

# Each is a module here with `configure(parser)` and `run(options)`, imported only if chosen.
COMMANDS = {
    "predict": "read pictures or drawings",
    "train": "train a model and save it",
    "models": "list, rename or delete your trained models",
    "evaluate": "measure a model's accuracy",
    "study": "do one of the three textbook studies and write its report",
    "export": "write a model's bases and weights for NumPy or MATLAB",
    "rebuild": "train the shipped models again",
}


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # file names in any script can be printed
    warnings.filterwarnings("ignore", module="PIL")  # of odd metadata, and of sizes that we check
    try:
        status = _run(words)
        sys.stdout.flush()
        return status
    except DigitpadError as error:
        complain(error)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes at exit
        return 141


def _run(words: list[str]) -> int:
    if words and words[0] in COMMANDS:
        name = words.pop(0)
        parser = ArgumentParser(f"digitpad {name}", description=COMMANDS[name], allow_abbrev=False)
    else:
        name, listing = "launch", "".join(f"\n  {c:10}{text}" for c, text in COMMANDS.items())
        parser = ArgumentParser(
            "digitpad",
            usage="digitpad [FILE]\n       digitpad COMMAND [--help] ...",
            description="Read handwritten digits. Without a command, the window opens.",
            epilog=f"commands:{listing}",
            formatter_class=RawDescriptionHelpFormatter,
        )
    command = import_module(f"digitpad.cli.{name}")
    command.configure(parser)
    options = parser.parse_intermixed_args(words)
    with progress_bar(enabled=name != "launch"):
        return command.run(options) or 0
