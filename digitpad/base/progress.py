"""Long work reports here, and whoever is watching may stop it by raising an exception."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import accumulate, pairwise
from typing import TypeAlias, TypeVar

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., object])
Watcher: TypeAlias = Callable[[str, float], None]

_watcher: ContextVar[Watcher] = ContextVar("watcher", default=lambda label, fraction: None)


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    """Send each report made inside to `watcher(label, fraction done)`."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def report(label: str, fraction: float) -> None:
    _watcher.get()(label, fraction)


@contextmanager
def stage(label: str, start: float, end: float) -> Iterator[None]:
    """Squeeze the reports made inside into the part from `start` to `end` of the whole."""
    outer = _watcher.get()
    outer(label, start)
    with watching(_squeezed(outer, label, start, end)):
        yield


def progress_from(start: float, end: float) -> Callable[[F], F]:
    """A decorator: the function's reports fill this part of its caller's progress."""
    return stage("", start, end)


def track(items: Collection[T], label: str) -> Iterator[T]:
    """Loop over `items`, reporting before each."""
    for done, item in enumerate(items):
        report(label, done / len(items))
        yield item


def stages(items: Sequence[T], label: str, weights: Sequence[float] = ()) -> Iterator[T]:
    """Loop over `items`, giving each its share of the whole for the reports made meanwhile."""
    outer = inner = _watcher.get()
    edges = [0, *accumulate(weights or [1] * len(items))]
    try:
        for item, (start, end) in zip(items, pairwise(edges), strict=True):
            outer(label, start / edges[-1])
            _watcher.set(inner := _squeezed(outer, label, start / edges[-1], end / edges[-1]))
            yield item
    finally:
        if _watcher.get() is inner:  # an abandoned loop may be collected under another watcher
            _watcher.set(outer)


def _squeezed(outer: Watcher, label: str, start: float, end: float) -> Watcher:
    reached = 0.0

    def pass_on(_: str, fraction: float) -> None:
        nonlocal reached
        reached = max(reached, fraction)  # a second loop must not run the bar backwards
        outer(label, start + reached * (end - start))

    return pass_on
