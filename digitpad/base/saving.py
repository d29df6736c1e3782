"""Saving so that a crash or a full disk never leaves half a file."""

import os
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from digitpad.base.errors import DigitpadError, errors_about

LONGEST_SAVE = 3600  # seconds


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A new file that takes the place of `path` only once it is whole and on the disk."""
    with _draft_for(path) as (draft, target):
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)


def check_writable(path: str | os.PathLike[str]) -> None:
    """Fail before the work, and not after it."""
    with _draft_for(path) as (draft, _):
        draft.touch()


@contextmanager
def _draft_for(path: str | os.PathLike[str]) -> Iterator[tuple[Path, Path]]:
    target = Path(path).resolve()
    draft = target.parent / f".digitpad-{os.getpid()}-{secrets.token_hex(4)}.part"
    with errors_about(path):
        if target.is_dir() or not target.parent.is_dir():
            raise DigitpadError("expected a file name in a folder that exists")
        # Renaming over a file asks only for the folder's permission, so the file's is checked here.
        if target.exists() and not (target.stat().st_mode & 0o222 and os.access(target, os.W_OK)):
            raise DigitpadError("the file is write-protected")
        for other in target.parent.glob(".digitpad-*.part"):
            with suppress(OSError):
                if _is_abandoned(other):
                    other.unlink()
        try:
            yield draft, target
        finally:
            with suppress(OSError):
                draft.unlink()


def _is_abandoned(draft: Path) -> bool:
    """Whether the process that wrote a draft was killed."""
    if time.time() - draft.stat().st_mtime > LONGEST_SAVE:
        return True
    writer, _, token = draft.stem.removeprefix(".digitpad-").partition("-")
    try:
        if token and os.name == "posix":
            os.kill(int(writer), 0)  # signal 0 only asks whether it is there
    except (ProcessLookupError, ValueError, OverflowError):
        return True
    return False
