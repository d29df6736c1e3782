"""Learn `models/emphasis.py`'s directions, by Fisher's discriminant on generated symbols."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from digitpad.base.arrays import Floats
from digitpad.base.labels import DIGIT_NAMES
from digitpad.base.progress import track
from digitpad.data.readers.bundled import mnist
from digitpad.features.batch import Batch
from digitpad.ink.fit import fit_strokes
from digitpad.ink.strokes import Strokes, bounds
from digitpad.synth.hand import write
from digitpad.synth.styles import Knot, Style, styles_of

# Chosen on the first 28 writers of Chars74K; the results change little around them.
SYMBOLS, EACH = 8000, 5
KINDS = (0.3, 0.3, 0.15, 0.25)  # the shares of known, turned, random and joined symbols
DIRECTIONS = 96
STRONGEST = 20  # by how much the best direction is lengthened
REAL_HANDS = 0.3  # the weight of MNIST's variation, beside that of the generated hand
SHRINKAGE = 0.5  # of the covariance within symbols, towards its mean eigenvalue
PLENTY = 5  # beyond this ratio of between to within, a direction hardly counts more


def train_emphasis(rng: Generator) -> Floats:
    styles = [style for name in (*DIGIT_NAMES, "letters", "signs") for style in styles_of(name)]
    x = np.stack([_edges(_drawings(styles, rng)) for _ in track(range(SYMBOLS), "Writing")])
    real = mnist("train").first(SYMBOLS // 16)
    digits = np.stack([_edges(real.images[rows] / np.float32(255)) for rows in real.class_rows])
    within = _within(x)
    between = np.cov(x.mean(axis=1), rowvar=False) - within / EACH
    return fisher_directions(within + REAL_HANDS * _within(digits), between).astype(np.float16)


def fisher_directions(within: Floats, between: Floats) -> Floats:
    """Solve between·v = λ·within·v, and give the best v as the B of x → x + BᵀB x."""
    from scipy.linalg import eigh

    size = len(within)
    shrunk = within + SHRINKAGE * within.trace() / size * np.eye(size)
    ratios, vectors = eigh(between, shrunk, subset_by_index=(size - DIRECTIONS, size - 1))
    weighted = vectors * np.sqrt(ratios / (ratios + PLENTY))
    # x → weightedᵀx gives the same distances as U Σ Uᵀ does, which stays among the features.
    u, sigma, _ = np.linalg.svd(weighted, full_matrices=False)
    return (u * np.sqrt(STRONGEST * sigma / sigma[0])).T


def _within(x: Floats) -> Floats:
    """(classes, each, d) → the (d, d) covariance about each class's own mean."""
    deviations = (x - x.mean(axis=1, keepdims=True)).reshape(-1, x.shape[2])
    return deviations.T @ deviations / (len(deviations) - len(x))


def _edges(images: Floats) -> Floats:
    return Batch(images).both_gradients()


def _drawings(styles: Sequence[Style], rng: Generator) -> Floats:
    """Of one symbol: a known style, one that is turned, a random one, or two that are joined."""
    kind = rng.choice(4, p=KINDS)
    if kind < 3:
        drawings = _written(styles, kind, rng)
    else:
        cut, height, way = rng.uniform(35, 65), rng.uniform(70, 110), rng.choice([-1, 1])
        boxes = np.array([[0, 0, cut, height], [cut, 0, 100 - cut, height]])
        parts = zip(_written(styles, 1, rng), _written(styles, 1, rng), strict=True)
        drawings = [_joined(pair, boxes + rng.normal(0, 4, (2, 4)), way) for pair in parts]
    return np.stack([fit_strokes(strokes) for strokes in drawings])


def _written(styles: Sequence[Style], kind: int, rng: Generator) -> list[Strokes]:
    style = styles[int(rng.integers(len(styles)))]
    turn, mirror = (1j ** rng.integers(4), rng.choice([-1, 1])) if kind else (1, 1)
    if kind < 2:
        sketches = [_turned(style.sketch(rng), turn, mirror) for _ in range(EACH)]
    else:
        sketches = [_invented(rng)] * EACH
    return [write(sketch, rng, leaning=0.6) for sketch in sketches]


def _joined(parts: Sequence[Strokes], boxes: Floats, way: int) -> Strokes:
    """Each part fills its box of (x, y, width, height). A `way` of −1 swaps x and y."""
    joined = []
    for strokes, box in zip(parts, boxes, strict=True):
        low, high = bounds(strokes)
        size = np.maximum(high - low, 0.4 * (high - low).max())
        joined += [((stroke - low) / size * box[2:] + box[:2])[:, ::way] for stroke in strokes]
    return joined


def _turned(sketch: list[list[Knot]], turn: complex, mirror: int) -> list[list[Knot]]:
    return [
        [Knot(turn * complex(mirror * at.real, at.imag), corner) for at, corner in stroke]
        for stroke in sketch
    ]


def _invented(rng: Generator) -> list[list[Knot]]:
    """Up to three strokes through the points of a 5×5 grid."""
    strokes, width, sketch = rng.integers(1, 4), rng.uniform(15, 30), []
    for _ in range(strokes):
        points = rng.choice(25, rng.integers(2, 3 + 5 // strokes), replace=False)
        places, angular = width * (points % 5) + 25j * (points // 5), rng.choice([0, 0.3, 1])
        sketch.append([Knot(place, rng.random() < angular) for place in places])
    return sketch
