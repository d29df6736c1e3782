"""Time and memory at 240,000 images and at ten times that: python -m tests.benchmarks.scaling

Memory is the peak of NumPy's and Python's allocations beyond the images themselves.
"""

import sys
import time
import tracemalloc
from functools import partial

import numpy as np

import digitpad
from digitpad.data.dataset import Dataset
from digitpad.lab.evaluation import evaluate
from digitpad.models.registry import METHODS


def measured(work):
    tracemalloc.start()
    start = time.perf_counter()
    work()
    seconds, peak = time.perf_counter() - start, tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{seconds:.1f} s, {peak / 1e6:,.0f} MB"


def shifted_copies(count):
    """MNIST, moved by up to three pixels each way, so that no two images are equal."""
    train = digitpad.load_dataset("mnist-train")
    shifts = sorted(np.ndindex(7, 7), key=lambda shift: np.abs(np.subtract(shift, 3)).sum())
    images = np.concatenate(
        [np.roll(train.images, np.subtract(s, 3), (1, 2)) for s in shifts[:count]]
    )
    return Dataset("copies", images, np.tile(train.labels, count))


if __name__ == "__main__":
    sets = [shifted_copies(4), shifted_copies(40)]
    print("| method | fit 240,000 | evaluate 240,000 | fit 2,400,000 | evaluate 2,400,000 |")
    print("|---|---|---|---|---|")
    for method in sys.argv[1:] or METHODS:
        model, cells = digitpad.make_model(method), []
        for data in sets:
            cells.append(measured(partial(model.fit, data.images, data.labels)))
            cells.append(measured(partial(evaluate, model, data)))
        print(f"| `{method}` |", " | ".join(cells), "|", flush=True)
