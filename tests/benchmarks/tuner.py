"""Fit the weights of the search and of a number's confidence, and write `resources/reading.toml`.

python -m tests.benchmarks.tuner --data DIR

It sees the tuning half of each set, the photos, and generated lines, which bring the signs and
letters that those lack. Both fits are logistic regressions. Run it after `digitpad rebuild`.
"""

import argparse
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, logsumexp

from digitpad.base.assets import asset
from digitpad.models.registry import DEFAULT_METHOD, shipped_model
from digitpad.reading.arrangement import Layout
from digitpad.reading.numbers import add_verdicts, scored
from digitpad.reading.pages import page_of
from digitpad.reading.rivals import Rivals
from digitpad.reading.search import rival_paths, step_features, weights
from digitpad.reading.verdict import judge_inks
from digitpad.synth.numerals import any_text, as_drawing, write_line
from digitpad.synth.scenes import clean, cutting
from tests.support import real_sets
from tests.support.real_sets import Sample

HEADER = "# Fitted by tests/benchmarks/tuner.py. The features are in digitpad/reading/rivals.py.\n"
ROUNDS = 2  # the weights decide which rivals the search finds, so it is run again
PULL = 0.5  # towards the scorer's own opinion
UNTUNED = {"digit_fit": 1, "other_fit": 1, "written": 1, "miscut": -4, "lead": 1}


def samples_of(data):
    """Each with its weight: the few long numbers count for as much as the many short ones."""
    maths = real_sets.pen_numbers(data / "numbers/maths.ndjson", "tuning")
    notes = real_sets.pen_numbers(data / "numbers/notes.ndjson", "tuning")
    sets = [
        (maths, 0.7),
        (notes, 2),
        (real_sets.as_pictures(maths[::2]), 0.7),
        (real_sets.as_pictures(notes), 1.5),
        (real_sets.cheques(data / "numbers/cheques", "tuning"), 2),
        (real_sets.austrian(data / "scans/cvl.npz", "tuning")[::5], 0.5),
        (real_sets.swiss(data / "scans/swiss", "tuning"), 1),
        (generated(as_drawing), 0.7),
    ]
    return [(sample, weight) for samples, weight in sets for sample in samples]


def generated(shown):
    rng = np.random.default_rng(99)
    texts = [any_text(rng) for _ in range(600)] + ["?"] * 150
    return [Sample(shown(write_line(text, rng)), text) for text in texts]


def generated_pictures():
    """They teach which specks are no points, for the labels of the cheques have no signs."""
    rng = np.random.default_rng(98)
    samples = generated(partial(cutting, rng=rng)) + generated(partial(clean, rng=rng))
    return [(sample._replace(source=sample.source.picture), 0.3) for sample in samples]


def lines_of(samples):
    """Those samples that are one line, each with that line and its page's doubts."""
    layouts = [Layout(page_of(sample.source).writing) for sample, _ in samples]
    return [
        (sample, weight, *scored(layout.rows), layout.writing.doubts)
        for (sample, weight), layout in zip(samples, layouts, strict=True)
        if len(layout.rows) == 1
    ]


def lines_of_pages(pages):
    """Photos bring the specks and the remains of rules that are no points."""
    found = []
    for page in pages:
        writing = page_of(page.source).writing
        texts, lines = page.text.split("\n"), scored(Layout(writing).rows)
        if len(texts) == len(lines):
            pairs = zip(texts, lines, strict=True)
            found += [(Sample(None, text), 3, line, writing.doubts) for text, line in pairs]
    return found


def rivals_of(line):
    line = replace(line)  # with the newest weights
    rivals = Rivals(line, rival_paths(line.lattice, line.scores, line.path))
    add_verdicts([rivals], partial(judge_inks, shipped_model(DEFAULT_METHOD), None))
    return rivals


def fit(table, loss):
    """Minimise `loss`, which gives its gradient too, and put the weights to use."""
    names = list(weights()[table])
    untuned = np.array([UNTUNED.get(name, 0) for name in names], float)

    def pulled(w):
        value, gradient = loss(w)
        return value + PULL * ((w - untuned) ** 2).sum(), gradient + 2 * PULL * (w - untuned)

    # A mark that fits worse must never make its number surer.
    bounds = [(0 if name.startswith("worst") else None, None) for name in names]
    best = minimize(pulled, untuned, jac=True, method="L-BFGS-B", bounds=bounds).x
    weights()[table].update(zip(names, best.round(2).tolist(), strict=True))


def rows(table, features):
    return np.array([[one.get(name, 0) for name in weights()[table]] for one in features], float)


def path_rows(rivals):
    """All the features of each path: its own, and the sums of its steps'."""
    line, names = rivals.line, weights()["search"]
    steps = step_features(line.lattice, line.fits)
    table = np.dstack(np.broadcast_arrays(*(steps.get(name, 0) for name in names)))
    features = rivals.features | rivals.opinions
    own = np.column_stack(np.broadcast_arrays(*(features.get(name, 0) for name in names)))
    return own + [sum(table[step] for step in path) for path in rivals.paths]


def fit_search(cases):
    """Make the right paths likely. A number none of whose paths is right teaches nothing."""
    judged = [
        (path_rows(rivals), [sample.is_read_as(t) for t in rivals.texts], weight)
        for sample, weight, rivals, _ in cases
    ]
    judged = [case for case in judged if any(case[1]) and not all(case[1])]
    most = max(len(right) for _, right, _ in judged)
    x = np.array([np.pad(x, ((0, most - len(x)), (0, 0))) for x, _, _ in judged])
    exists = np.array([np.arange(most) < len(right) for _, right, _ in judged])
    right = np.array([np.pad(right, (0, most - len(right))) for _, right, _ in judged])
    weight = np.array([weight for *_, weight in judged])

    def loss(w):
        every, good = (np.where(mask, x @ w, -np.inf) for mask in (exists, right))
        total, wanted = (logsumexp(one, axis=1, keepdims=True) for one in (every, good))
        excess = np.exp(every - total) - np.exp(good - wanted)
        return weight @ (total - wanted)[:, 0], np.einsum("n,np,npf->f", weight, excess, x)

    fit("search", loss)


def fit_confidence(cases):
    cases = [case for case in cases if case[2].runs]
    evidence = [rivals.evidence(doubts.near(rivals.box())) for *_, rivals, doubts in cases]
    x, weight = rows("confidence", evidence), np.array([weight for _, weight, *_ in cases])
    right = np.array([s.is_read_as(r.texts[r.shares.argmax()]) for s, _, r, _ in cases])

    def loss(w):
        logits = x @ w
        value = np.logaddexp(0, logits) - right * logits
        return weight @ value, (weight * (expit(logits) - right)) @ x

    fit("confidence", loss)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data", type=Path, required=True)
    data = parser.parse_args().data
    lines = lines_of(samples_of(data)) + lines_of_pages(real_sets.pages(data))
    pictures = lines_of(generated_pictures())
    for _ in range(ROUNDS):
        cases = [(*known, rivals_of(line), doubts) for *known, line, doubts in lines + pictures]
        fit_search(cases)
    # Generated pictures lose whole marks far more often than real ones, so here they count less.
    timid = [(sample, weight / 3, *rest) for sample, weight, *rest in cases[len(lines) :]]
    fit_confidence(cases[: len(lines)] + timid)
    text = HEADER + "".join(
        f"\n[{name}]\n" + "".join(f"{key} = {value}\n" for key, value in table.items())
        for name, table in weights().items()
    )
    asset("reading.toml").write_text(text, encoding="utf-8")
    print(text)


if __name__ == "__main__":
    main()
