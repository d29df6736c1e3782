"""The folder of the user's trained models. Nothing in it is ever written over by training."""

import os
import secrets
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from digitpad.base.errors import DigitpadError, errors_about
from digitpad.base.folders import data_folder
from digitpad.base.labels import listing
from digitpad.base.saving import check_writable
from digitpad.models import archive
from digitpad.models.model import Model
from digitpad.models.registry import DEFAULT_METHOD, METHODS, load_model

LONGEST_NAME = 80
DAYS_IN_THE_BIN = 30
DESCRIBED = ("record.classes", "record.count", "record.source")


@dataclass(frozen=True)
class Listed:
    """What can be said of a model without loading it."""

    path: Path
    name: str
    method: str = ""
    about: str = ""  # its training, or why it cannot be opened


class Library:
    def __init__(self) -> None:
        self.folder = data_folder() / "trained"
        self.bin = self.folder / "deleted"

    def models(self, deleted: bool = False) -> list[Listed]:
        """The oldest first."""
        found = []
        for path in (self.bin if deleted else self.folder).glob("*.npz"):
            with suppress(FileNotFoundError):  # another window has just deleted it
                found.append((path.stat().st_mtime, _listed(path)))
        return [listed for _, listed in sorted(found, key=lambda pair: pair[0])]

    def find(self, name: str, deleted: bool = False) -> Path | None:
        paths = {one.name.casefold(): one.path for one in self.models(deleted)}
        return paths.get(name.strip().casefold())

    def check(self) -> None:
        """That models can be saved here."""
        with errors_about(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
        check_writable(self.folder / "model.npz")

    def add(self, model: Model, name: str) -> Path:
        """Save a model under this name or, if that is taken, under the name and a number."""
        model.name = self._free(as_name(name))
        self.check()
        model.save(path := self.folder / f"{model.method}-{secrets.token_hex(6)}.npz")
        return path

    def rename(self, path: Path, name: str) -> None:
        name = as_name(name)
        if name.casefold() in METHODS or self.find(name) not in (None, path):
            raise DigitpadError(f"there already is a model called {name}")
        model = load_model(path)
        model.name, made = name, path.stat().st_mtime
        model.save(path)
        os.utime(path, (made, made))  # it keeps its place in the list

    def delete(self, path: Path) -> None:
        """Move a model to the bin, from which `restore` brings it back."""
        with errors_about(path):
            self.bin.mkdir(exist_ok=True)
            for old in self.bin.glob("*.npz"):
                if time.time() - old.stat().st_mtime > DAYS_IN_THE_BIN * 86_400:
                    old.unlink()
            path.replace(self.bin / path.name).touch()

    def restore(self, path: Path) -> None:
        """`path` is where the model was, or where it is in the bin."""
        binned, home = self.bin / path.name, self.folder / path.name
        listed = _listed(binned)
        name = self._free(listed.name)
        with errors_about(home):
            if home.exists():
                raise DigitpadError("another model has taken this file's place")
            binned.rename(home)
        if name != listed.name:
            self.rename(home, name)

    def _free(self, name: str) -> str:
        taken = {*METHODS, *(one.name.casefold() for one in self.models())}
        numbered = (f"{name[: LONGEST_NAME - 6]} ({n})" for n in range(2, len(taken) + 3))
        return next(one for one in (name, *numbered) if one.casefold() not in taken)


def as_name(text: str) -> str:
    name = " ".join(text.split())
    if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
        raise DigitpadError(f"a model's name must be 1 to {LONGEST_NAME} printable characters")
    return name


def open_model(source: str | os.PathLike[str] = DEFAULT_METHOD) -> Model:
    """A shipped model by its method's name, a model file, or a model in the library by its name."""
    if isinstance(source, str) and source not in METHODS and not os.path.isfile(source):  # noqa: PTH113
        return load_model(Library().find(source) or source)
    return load_model(source)


def shown_name(name: str, path: Path) -> str:
    """A model that was never given a name goes by its file's."""
    if name not in METHODS:
        return name
    return f"my {path.stem}" if path.stem in METHODS else path.stem


def _listed(path: Path) -> Listed:
    try:
        header, arrays = archive.read(path, only=DESCRIBED)
        classes, count = listing(arrays["record.classes"]), int(arrays["record.count"])
        source = str(arrays.get("record.source", "")) or "its training set"
        method = str(header["method"])
        name = shown_name(str(header.get("name", method)), path)
        return Listed(path, name, method, f"{count:,} images of {source}; classes {classes}")
    except (OSError, ValueError, TypeError, KeyError, IndexError) as error:
        return Listed(path, path.name, about=f"cannot be opened: {error}")
