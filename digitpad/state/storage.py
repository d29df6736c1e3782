"""States as JSON, and the window as it was when it was closed."""

from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import numpy as np

from digitpad.base.errors import DigitpadError, errors_about
from digitpad.base.folders import data_folder
from digitpad.base.saving import replacing
from digitpad.ink.drawings import as_strokes
from digitpad.ink.fit import SIDE
from digitpad.state.canvas_ink import FINE, PAGE, Ink
from digitpad.state.shown import State

T = TypeVar("T")


def encode(value: object) -> bytes:
    return msgspec.json.encode(value, enc_hook=lambda array: array.astype(float).round(4).tolist())


def decode(text: bytes, kind: type[T]) -> T:
    """Only what `kind` and its fields declare is ever built."""
    try:
        return msgspec.json.decode(text, type=kind, dec_hook=_array)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise DigitpadError(f"it is damaged ({error})") from error


def check(state: State) -> State:
    """What the types of its fields cannot say."""
    for ink in (state.drawing, state.page, state.practice):
        _check_ink(ink)
    if state.drawing.photo or state.practice.photo or state.page.image is not None:
        raise DigitpadError("it is damaged (a picture is on the wrong canvas)")
    if len({card.id for card in state.cards}) < len(state.cards):
        raise DigitpadError("it is damaged (a model stands twice)")
    if state.lesson:
        for inner in (state.lesson.before, *(scene.state for scene in state.lesson.scenes)):
            check(inner)
    return state


def _check_ink(ink: Ink) -> None:
    if not all(s.shape[1] == 2 and np.abs(s).max() <= 2 * max(PAGE) for s in ink.strokes):
        raise DigitpadError("it is damaged (a stroke is not on the canvas)")
    as_strokes(ink.strokes)  # for its limits
    shapes = [(FINE, FINE)] if ink.strokes else [(FINE, FINE), (SIDE, SIDE)]
    if ink.image is not None and (ink.image.shape not in shapes or np.abs(ink.image).max() > 1):
        raise DigitpadError("it is damaged (an image does not fit the canvas)")


def _array(kind: type, rows: Any) -> np.ndarray:
    array = np.array(rows, float)
    if array.ndim != 2 or not array.size or not np.isfinite(array).all():
        raise ValueError("expected rows of numbers")
    return array


def _window_file() -> Path:
    return data_folder() / "window.json"


def save_window(state: State) -> None:
    with errors_about(data_folder()):
        data_folder().mkdir(parents=True, exist_ok=True)
    with replacing(_window_file()) as file:
        file.write(encode(state))


def last_window() -> State:
    """As it was closed, or else the first screen. A file that cannot be read is set aside."""
    path = _window_file()
    with suppress(OSError):
        try:
            return check(decode(path.read_bytes(), State))
        except DigitpadError:
            path.replace(path.with_suffix(".unread.json"))
    return State()
