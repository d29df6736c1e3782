"""`digitpad`: choose the command, and turn what goes wrong into a message and an exit code."""

import atexit
import errno
import gc
import glob
import io
import os
import sys
import warnings
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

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
IS_WINDOWS = os.name == "nt"
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    if arguments is None:
        _prepare_process()
    _prepare_streams()
    warnings.filterwarnings("ignore", module="PIL")  # of odd metadata, and of sizes that we check
    try:
        try:
            return _run(_expanded(words) if IS_WINDOWS else words)
        finally:
            sys.stdout.flush()
    except DigitpadError as error:
        complain(error)
        return 1
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        is_closed = error.errno == errno.EPIPE or (IS_WINDOWS and error.errno == errno.EINVAL)
        if error.filename or not (is_closed or error.errno in NO_ROOM):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes at exit
        if not is_closed:
            complain(f"the output could not be written: {error.strerror}")
        return 141 if is_closed else 1


def _prepare_process() -> None:
    """Only if it is our own, and before NumPy is imported."""
    # Idle BLAS threads spin for 2²⁸ cycles by default, on cores that have better things to do.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "20")
    gc.set_threshold(10_000)  # importing makes many objects and no garbage
    atexit.register(gc.freeze)  # or Python searches them all once more as it leaves


def _prepare_streams() -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # a program without a console has none
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            # Redirected, Windows would write its old code page, which lacks most scripts.
            stream.reconfigure(encoding="utf-8" if IS_WINDOWS else None, errors="backslashreplace")


def _expanded(words: list[str]) -> list[str]:
    """Windows leaves `*.png` to the program. Brackets there are plain parts of a name."""

    def matches(word: str) -> list[str]:
        is_pattern = words[0] == "predict" and ("*" in word or "?" in word)
        return sorted(glob.glob(word.replace("[", "[[]"))) if is_pattern else []  # noqa: PTH207

    return [match for word in words for match in matches(word) or [word]]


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
