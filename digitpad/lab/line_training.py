"""Teach the sieve what writing is, and the scorer what a mark is, from generated writing."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator
from scipy.spatial import KDTree

from digitpad.base.arrays import Floats, Integers, spread_out
from digitpad.base.linalg import squared_norms
from digitpad.base.progress import stage, track
from digitpad.classifiers.kernel_logistic import fit_logistic
from digitpad.features.pca import Pca, sums
from digitpad.ink.strokes import bounds, densify
from digitpad.page.clutter import Sieve
from digitpad.page.lines import find_lines
from digitpad.page.pieces import Piece, StrokePiece
from digitpad.page.rules import pen_width
from digitpad.page.strip import Strip
from digitpad.page.writing import find_patches, find_writing
from digitpad.reading.description import describe
from digitpad.reading.lattice import Lattice
from digitpad.reading.scorer import MISCUT, SPECK, TEXTS, Projection, Scorer
from digitpad.synth import scenes
from digitpad.synth.numerals import Glyph, Scans, any_text, as_drawing, write_line

NOISE = 0.3  # of each feature's spread, to shake the examples by

SCENES = 4000
PATCHES = 30  # of each kind, at most, from one scene
SIEVE_CENTRES, SIEVE_STEPS = 800, 600
SIEVE_SHARPNESS = 0.35

LINES = 32_000
MISCUTS = 2.2  # for each real mark of a line
COMPONENTS = 110
PLACE_WEIGHT = 0.5  # the spread of a candidate's place, beside that of its shape
SHARPNESS = 0.6  # γ, times the mean ‖z‖²
CENTRES, STEPS = 2000, 1600
# How well a candidate's ink agrees with that of a mark, by intersection over union.
WHOLE, PART = 0.78, 0.66  # in between, it teaches nothing, unless no cut does better
UNCLEAR = -1


def train_sieve(scans: Scans, rng: Generator) -> Sieve:
    with stage("", 0, 0.95):
        examples = [patch_examples(scans, rng) for _ in track(range(SCENES), "Taking photos")]
    measures, labels = (np.concatenate(part) for part in zip(*filter(None, examples), strict=True))
    mean, spread = measures.mean(axis=0), measures.std(axis=0)
    with stage("", 0.95, 1):
        z = (measures - mean) / spread
        gamma = SIEVE_SHARPNESS / len(mean)
        machine = fit_logistic(z, labels, SIEVE_CENTRES, gamma, SIEVE_STEPS, rng, NOISE)
    return Sieve(mean, spread, machine)


def patch_examples(scans: Scans, rng: Generator) -> tuple[Floats, Integers] | None:
    """The measures of some patches of one scene, and 1 for each that is writing."""
    kind = rng.random()
    if kind < 0.35:
        scene = scenes.photo(scans, rng)
    elif kind < 0.45:
        scene = scenes.close_up(scans, rng)
    elif kind < 0.75:
        text = any_text(rng)
        scene = scenes.clean(write_line(text if kind < 0.58 else text[-1], rng), rng)
    else:
        scene = scenes.cutting(write_line(any_text(rng), rng), rng)
    if not (found := find_patches(scene.picture)):
        return None
    patches, measures, _ = found
    labels = (patches.mean(scene.written[patches.y, patches.x]) > 0.25).astype(int)
    # A crumb that is smaller than any point is of no use, even if it broke off a stroke.
    labels[np.diff(patches.starts) < max(3, pen_width(scene.written) ** 2 / 6)] = 0
    # Large patches are few, and matter most.
    order = np.argsort(rng.exponential(size=len(labels)) / np.diff(patches.starts) ** 0.5)
    rows = np.concatenate([order[labels[order] == label][:PATCHES] for label in (0, 1)])
    return measures[rows], labels[rows]


def train_scorer(scans: Scans, rng: Generator) -> Scorer:
    with stage("", 0, 0.75):
        examples = [mark_examples(scans, rng) for _ in track(range(LINES), "Writing lines")]
    with stage("", 0.75, 1):
        shapes, places, labels = map(np.concatenate, zip(*filter(None, examples), strict=True))
        return fit_scorer(shapes, places, labels, rng)


def fit_scorer(shapes: Floats, places: Floats, labels: Integers, rng: Generator) -> Scorer:
    marks = np.flatnonzero(labels != MISCUT)
    some = shapes[marks[spread_out(len(marks), 30_000)]].astype(np.float32)
    pca = Pca.fit(iter([sums(some)]), COMPONENTS)
    size = np.sqrt(squared_norms(pca.project(some)).mean() / places.shape[1])
    projection = Projection(
        pca.axes.T, PLACE_WEIGHT * size / places.std(axis=0, dtype=float).astype("f4")
    )
    z = projection.apply(shapes, places)
    origin = z[marks].mean(axis=0, dtype=float).astype(np.float32)
    # Rounded as the file will be.
    z = (z - origin).astype(np.float16).astype(np.float32)
    gamma, noise = SHARPNESS / float(squared_norms(z[marks]).mean()), NOISE * z[marks].std(axis=0)
    machine = fit_logistic(z, labels, CENTRES, gamma, STEPS, rng, noise)
    return Scorer(projection, origin, replace(machine, centres=machine.centres.astype(np.float16)))


def mark_examples(scans: Scans, rng: Generator) -> tuple[Floats, Floats, Integers] | None:
    """The shapes, places and classes of the marks of one line, and of some wrong candidates."""
    kind, text = rng.random(), any_text(rng)
    glyphs = write_line(text, rng, scans if kind < 0.3 else None)
    if kind < 0.65:
        picture, glyphs, _ = (scenes.cutting if rng.random() < 0.78 else scenes.clean)(glyphs, rng)
        pieces: Sequence[Piece] = find_writing(picture).pieces
    else:
        strokes = as_drawing(glyphs)
        if rng.random() < 0.15:  # the pen touched down by accident
            low, high = bounds(strokes)
            reach = np.array([90, 20])
            strokes.append(rng.uniform(low - reach, high + reach) + rng.normal(0, 1, (2, 2)))
        pieces = [StrokePiece([stroke]) for stroke in strokes]
    if not pieces:
        return None
    line = max(find_lines(pieces), key=lambda line: sum(piece.size for piece in line))
    # The search cuts the pieces that it doubts, which may be any of them.
    share = rng.choice([0.2, 1, 1])
    lattice = Lattice(line, Strip(line), {piece for piece in line if rng.random() < share})
    labels, likeness = classes_of(lattice, glyphs, rng)
    marks = np.flatnonzero((labels < SPECK) & (labels != UNCLEAR))
    # Near misses teach most, and so do wrong candidates that need no cut: the search likes those.
    cuts = lattice.is_cut[lattice.starts] + lattice.is_cut[lattice.ends]
    order = np.argsort(rng.exponential(size=len(labels)) * (1 + cuts) / (0.1 + likeness**3))
    wrong = order[labels[order] == MISCUT][: int(MISCUTS * len(text))]
    specks = order[labels[order] == SPECK][: 2 * len(text)]  # a pattern may leave hundreds
    if not len(runs := np.concatenate([marks, wrong, specks])):
        return None
    shapes, places = describe(lattice, runs)
    return shapes.astype(np.float16), places, labels[runs]


def classes_of(
    lattice: Lattice, glyphs: Sequence[Glyph], rng: Generator
) -> tuple[Integers, Floats]:
    """The class of each candidate, and how well it agrees with any of the glyphs."""
    strip, edges = lattice.strip, np.column_stack([lattice.x, lattice.y])
    paths = [
        np.vstack(
            [one if glyph.is_scanned else densify(one, strip.height / 30) for one in glyph.strokes]
        )
        for glyph in glyphs
    ]
    owners = np.arange(len(paths)).repeat([len(path) for path in paths])
    tree = KDTree(strip.straightened(np.vstack(paths)))
    _, nearest = tree.query(edges, distance_upper_bound=0.15)
    # The ink that each candidate has of each glyph, and last of none.
    ink = np.zeros((len(edges) + 1, len(glyphs) + 1))
    owner = np.append(owners, len(glyphs))[nearest]
    ink[np.arange(len(edges)) + 1, owner] = np.abs(lattice.gradients)
    running = ink.cumsum(axis=0)
    held = running[lattice.first_edges[lattice.ends]] - running[lattice.first_edges[lattice.starts]]
    own, stray, whole = held[:, :-1], held[:, -1:], running[-1, :-1] + 1e-6
    agreement = own / (own.sum(axis=1, keepdims=True) + stray / 2 + whole - own)
    likeness = agreement.max(axis=1)
    # A digit with a point is no digit, however small the point.
    agreement[(own > 0.6 * whole).sum(axis=1) > 1] = 0

    labels = np.where(agreement.max(axis=1) < PART, MISCUT, UNCLEAR)
    labels[stray[:, 0] >= 2 * own.sum(axis=1)] = SPECK
    for glyph, path, fits, found in zip(glyphs, paths, agreement.T, whole, strict=True):
        best = fits.argmax()
        is_cut = lattice.is_cut[lattice.starts[best]] or lattice.is_cut[lattice.ends[best]]
        # Ink that faded away altogether may have left something else.
        is_there = found > 0.3 * len(path) or glyph.is_scanned or not glyph.text.isdigit()
        if fits.max() > (PART if is_cut else WHOLE) and is_there:
            near = np.flatnonzero(fits >= min(max(fits.max() - 0.12, WHOLE), fits.max()))
            labels[[best, rng.choice(near)]] = TEXTS.index(glyph.text)
    return labels, likeness
