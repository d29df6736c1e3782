"""Work on big arrays a chunk at a time, on every core."""

import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache, wraps
from typing import Any, TypeVar

import numpy as np
from threadpoolctl import ThreadpoolController

from digitpad.base.arrays import Array
from digitpad.base.progress import track

T = TypeVar("T")
R = TypeVar("R")

WORKERS = min(os.cpu_count() or 1, 8)
CHUNK = 1024  # rows: enough for an efficient matrix product, and a few megabytes
BLOCK = 128  # images: few enough that each step finds the last one's result in the cache

# OpenBLAS overflows the 512 KB that macOS gives a thread.
threading.stack_size(max(threading.stack_size(), 8 << 20))


def chunks(count: int, size: int = CHUNK) -> list[slice]:
    """Even slices of at most `size` that cover `count` rows."""
    pieces = -(-count // size)
    if pieces > 1:
        pieces = min(pieces + -pieces % WORKERS, count)  # no core is left idle at the end
    return [slice(count * i // pieces, count * (i + 1) // pieces) for i in range(pieces)]


def in_parallel(work: Callable[[T], R], items: Sequence[T], label: str = "Working") -> Iterator[R]:
    """`map(work, items)` on every core, with only a few results waiting at any time."""
    if len(items) < 2:
        yield from map(work, items)
        return
    # NumPy releases the interpreter lock, so threads help, if BLAS starts none of its own.
    with one_blas_thread, ThreadPoolExecutor(WORKERS) as pool:
        running: deque[Future[R]] = deque()
        for item in track(items, label):
            running.append(pool.submit(work, item))
            if len(running) > WORKERS:
                yield running.popleft().result()
        for future in running:
            yield future.result()


class _OneBlasThread:
    """The limit holds for the whole process: the first in sets it, the last out lifts it."""

    def __init__(self) -> None:
        self._lock, self._users = threading.Lock(), 0
        self._limit: Any = None

    def __enter__(self) -> None:
        with self._lock:
            if not self._users:
                self._limit = _blas(len(sys.modules)).limit(limits=1)
            self._users += 1

    def __exit__(self, *error: object) -> None:
        with self._lock:
            self._users -= 1
            if not self._users:
                self._limit.restore_original_limits()


one_blas_thread = _OneBlasThread()


@lru_cache(maxsize=1)
def _blas(imports: int) -> ThreadpoolController:
    """Finding the BLAS libraries is slow, and only an import can bring another."""
    return ThreadpoolController()


def in_blocks(transform: Callable[[Array], Array]) -> Callable[[Array], Array]:
    """Make a function of a stack of images take it a cache-sized block at a time."""

    @wraps(transform)
    def blockwise(images: Array) -> Array:
        return np.concatenate([transform(images[rows]) for rows in chunks(len(images), BLOCK)])

    return blockwise


def sum_of(parts: Iterator[Array]) -> Array:
    """Add up float32 chunks in float64."""
    total = next(parts).astype(float)
    for part in parts:
        total += part
    return total
