"""Timing side by side, and printing the rows."""

import statistics
import time

import numpy as np


def race(*runners, rounds=5):
    """Run each in turn, round after round. Returns (median seconds, last result) for each."""
    seconds, results = [[] for _ in runners], [None] * len(runners)
    for _ in range(rounds):
        for index, runner in enumerate(runners):
            time.sleep(0.3)  # the last runner's BLAS threads spin for a while
            start = time.perf_counter()
            results[index] = runner()
            seconds[index].append(time.perf_counter() - start)
    return list(zip(map(statistics.median, seconds), results, strict=True))


def duration(seconds):
    return f"{seconds:.2f} s" if seconds >= 0.2 else f"{1000 * seconds:.1f} ms"


def header():
    print("| work | ours | peer | ratio | accuracy: ours, peer |")
    print("|---|---|---|---|---|")


def row(work, ours, peer, accuracies=(), as_multiple=False):
    """`as_multiple` is for a peer that is a floor, which cannot be beaten."""
    ratio = f"{ours / peer:.2f}× its time" if as_multiple else f"{peer / ours:.1f}× as fast"
    cells = [work, duration(ours), duration(peer), ratio]
    print("|", " | ".join([*cells, ", ".join(f"{a:.2%}" for a in accuracies)]), "|", flush=True)


def p95(seconds):
    return float(np.percentile(seconds, 95))
