"""`NAME.digitpad`: scenes as JSON. The file needs no other, and names none.

A model that can be trained from the bundled data is there as its recipe, and any other as a copy.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from msgspec import Meta

from digitpad.base.errors import DigitpadError, errors_about
from digitpad.base.folders import data_folder
from digitpad.base.saving import replacing
from digitpad.data.choice import DataChoice
from digitpad.lab.training import BUNDLED
from digitpad.models.registry import METHODS
from digitpad.state.shown import MOST_SCENES, Card, Scene, State
from digitpad.state.storage import check, decode, encode

SUFFIX = ".digitpad"
FORMAT = "digitpad-lesson"
VERSION = 1
MAX_BYTES = 100_000_000
EVERYWHERE = (*BUNDLED, "mnist-test", "mfeat-test")


@dataclass(frozen=True)
class Heading:
    format: str
    version: int


@dataclass(frozen=True)
class LessonFile(Heading):
    scenes: Annotated[tuple[Scene, ...], Meta(min_length=1, max_length=MOST_SCENES)]
    models: dict[str, bytes] = field(default_factory=dict)  # by what stands in a card's `file`


def write_lesson(path: Path, scenes: Sequence[Scene]) -> list[str]:
    """Returns what its author should know about the file."""
    models: dict[str, bytes] = {}
    notes = []

    contents: dict[tuple[str, str], bytes] = {}

    def content_of(card: Card) -> bytes:
        if (key := (card.file, repr(card.recipe))) not in contents:
            contents[key] = _as_file(card)
        return contents[key]

    def portable(card: Card) -> Card:
        if card.is_shipped or (card.recipe and _is_everywhere(card.recipe.data)):
            return replace(card, file="")
        if not (card.file or card.collection):
            raise DigitpadError(f"“{card.name}” learns from a file; Keep it, and record again")
        with errors_about(f"the model “{card.name}”"):
            content = content_of(card)
        models[key := hashlib.sha256(content).hexdigest()[:16]] = content
        notes.append(f"It holds a copy of “{card.name}”, with some of its training images.")
        return replace(card, file=key, recipe=None, edition=0)

    packed = []
    for scene in scenes:
        with errors_about(f"scene “{scene.title}”"):
            state = replace(scene.state, cards=tuple(map(portable, scene.state.cards)))
        if state.view == "Evaluate" and state != _without_own_data(state):
            notes.append(f"“{scene.title}” will use the bundled data instead of your files.")
        if state.view == "My digits":
            notes.append(f"“{scene.title}” will show each reader's own digits.")
        packed.append(replace(scene, state=_without_own_data(_only_what_shows(state))))
    content = encode(LessonFile(FORMAT, VERSION, tuple(packed), models))
    _check_size(len(content))
    with replacing(path) as file:
        file.write(content)
    return list(dict.fromkeys(notes))


def _as_file(card: Card) -> bytes:
    """A collection's model has no file, so it is trained on the collection as that is now."""
    if card.file or not card.recipe:
        return Path(card.file).read_bytes()
    with TemporaryDirectory() as folder:
        card.recipe.train(widest_up_to=inf).save(path := Path(folder) / "model.npz")
        return path.read_bytes()


def read_lesson(path: Path) -> tuple[Scene, ...]:
    with errors_about(path):
        _check_size(path.stat().st_size)
        content = path.read_bytes().removeprefix(b"\xef\xbb\xbf")  # as Notepad saves it
        if FORMAT.encode() not in content or (heading := decode(content, Heading)).format != FORMAT:
            raise DigitpadError("this is not a digitpad lesson")
        if heading.version > VERSION:
            raise DigitpadError("a newer digitpad made this lesson; upgrade to open it")
        lesson = decode(content, LessonFile)
        return tuple(replace(one, state=_unpacked(one.state, lesson)) for one in lesson.scenes)


def _unpacked(state: State, lesson: LessonFile) -> State:
    """Whatever the file says, a scene reaches no file of the reader's."""

    def local(card: Card) -> Card:
        if card.recipe and not _is_everywhere(card.recipe.data):
            raise DigitpadError("it is damaged (a model needs data that is not in it)")
        if card.is_shipped and card.id not in METHODS:
            raise DigitpadError(
                f"it uses {card.id[:40]!r}, and this digitpad has no method of that name"
            )
        if not card.file:
            return card
        if (content := lesson.models.get(card.file)) is None:
            raise DigitpadError("it is damaged (a model is missing)")
        path = data_folder() / "from-lessons" / f"{hashlib.sha256(content).hexdigest()[:16]}.npz"
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as file:
                file.write(content)
        return replace(card, file=str(path))

    state = _without_own_data(check(replace(state, lesson=None)))
    return replace(state, cards=tuple(map(local, state.cards)))


def _is_everywhere(data: DataChoice) -> bool:
    return data.source in EVERYWHERE and not data.labels


def _without_own_data(state: State) -> State:
    test, train = state.test_data, state.train_data
    return replace(
        state,
        test_data=test if test and _is_everywhere(test) else None,
        train_data=train if train and _is_everywhere(train) else None,
    )


def _only_what_shows(state: State) -> State:
    """A photo left open in Numbers must not travel with a scene about something else."""
    hidden = {"page": "Numbers", "corrections": "Numbers", "practice": "My digits"}
    blank = {name: getattr(State(), name) for name, view in hidden.items() if view != state.view}
    return replace(state, **blank, collection=State.collection, practised="")


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise DigitpadError(f"a lesson may be {MAX_BYTES // 10**6} MB at most")
