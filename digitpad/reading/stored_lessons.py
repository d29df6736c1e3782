"""The store's digits as lessons. Each page of it is worked through once."""

from functools import lru_cache
from weakref import WeakKeyDictionary

import numpy as np

from digitpad.base.progress import track
from digitpad.data.shelf import Page, Shelf, shelf_of
from digitpad.data.store import MY_DIGITS, Store
from digitpad.reading.personal import Personal

_lessons: WeakKeyDictionary[Page, Personal] = WeakKeyDictionary()


def stored_personal() -> Personal | None:
    return personal_of(shelf_of(Store()))


def personal_of(shelf: Shelf) -> Personal | None:
    pages = tuple(page for page in shelf.pages.values() if MY_DIGITS in page.examples)
    return _of_pages(pages) if pages else None


@lru_cache(maxsize=1)
def _of_pages(pages: tuple[Page, ...]) -> Personal:
    for page in track([page for page in pages if page not in _lessons], "Learning your digits"):
        entries, images = zip(*page.examples[MY_DIGITS], strict=True)
        digits = np.array([entry.digit for entry in entries])
        _lessons[page] = Personal(np.stack(images) / np.float32(255), digits)
    return _lessons[pages[0]].followed_by([_lessons[page] for page in pages[1:]])
