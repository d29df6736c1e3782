"""How well single digits are read, beside the targets.

python -m tests.benchmarks.accuracy --data DIR

DIR holds `pendigits/` and `usps/`. Rows whose data is missing are skipped.
"""

import argparse
import json
from pathlib import Path

import numpy as np

from digitpad.data.catalogue import load_dataset
from digitpad.features.batch import Batch
from digitpad.models.registry import DEFAULT_METHOD, load_model, make_model
from digitpad.reading.personal import Personal
from digitpad.reading.verdict import judge
from tests.support import marks

SEEDS = (0, 1, 2)
BINS = 15
TAUGHT = 5  # drawings of each digit
MOST_ERRORS = {  # per cent
    "kernel-svm": {"MNIST": 0.4, "pendigits": 2.2, "USPS": 1.8},
    "gradient-svd": {"MNIST": 0.8, "pendigits": 4},
    "svd": {"MNIST": 2, "pendigits": 7},
}


def show(what, share, at_most=None, at_least=None):
    percent = round(100 * float(share), 6)
    met = percent <= at_most if at_least is None else percent >= at_least
    target = f"≤ {at_most}%" if at_least is None else f"≥ {at_least}%"
    print(f"{what:<64}{percent:7.2f}%   {target:<9}{'met' if met else 'MISSED'}", flush=True)


def fitted(model, dataset):
    return model.prepare(dataset.images).batch(slice(None))


def calibration_error(model, test):
    """The gap between confidence and accuracy, averaged over equal bins of confidence."""
    probabilities = model.predict_proba(test.images)
    confidence, right = probabilities.max(axis=1), probabilities.argmax(axis=1) == test.labels
    bins = np.minimum(confidence * BINS, BINS - 1).astype(int)
    return np.abs(np.bincount(bins, confidence - right)).sum() / len(test)


def doubted(model, batch):
    return np.mean([not verdict.sure for verdict in judge(model, batch)])


def errors(model, batch, labels, personal=None):
    return int(np.sum([verdict.digit for verdict in judge(model, batch, personal)] != labels))


def show_other_marks(model):
    rng = np.random.default_rng(100)
    kinds = {
        "drawn letters and signs of kinds in training": marks.drawn(marks.SEEN, 40, rng),
        "printed characters of kinds in training": marks.printed(marks.SEEN_GLYPHS, 10, rng),
        "doodles": marks.doodles(400, rng),
        "drawn letters and signs of other kinds": marks.drawn(marks.UNSEEN, 40, rng),
        "printed characters of other kinds": marks.printed(marks.UNSEEN_GLYPHS, 10, rng),
    }
    for name, images in (kinds | {"all these marks": np.vstack(list(kinds.values()))}).items():
        show(f"not sure: {name} ({len(images)})", doubted(model, Batch(images)), at_least=97)


def show_teaching(model, pens, writers, mnist):
    """Each writer teaches their first five drawings of each digit, and the rest are read."""
    images, others = fitted(model, pens).plain, fitted(model, mnist)
    before, after, on_mnist = [], [], []
    for writer in np.unique(writers):
        own = np.flatnonzero(writers == writer)
        taught = np.concatenate([own[pens.labels[own] == digit][:TAUGHT] for digit in range(10)])
        rest = np.setdiff1d(own, taught)
        personal, batch = Personal(images[taught], pens.labels[taught]), Batch(images[rest])
        before.append(errors(model, batch, pens.labels[rest]))
        after.append(errors(model, batch, pens.labels[rest], personal))
        on_mnist.append(errors(model, others, mnist.labels, personal))
    show(f"teaching: errors left ({sum(after)} of {sum(before)})", sum(after) / sum(before), 50)
    cost = (np.mean(on_mnist) - errors(model, others, mnist.labels)) / len(mnist)
    show("teaching: added error on MNIST, mean over the writers", cost, 0.1)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data", type=Path, metavar="DIR")
    folder = parser.parse_args().data
    tests = {"MNIST": load_dataset("mnist-test")}
    for name, path in {"pendigits": "pendigits/test.ndjson", "USPS": "usps/zip.test.gz"}.items():
        if folder and (folder / path).exists():
            tests[name] = load_dataset(folder / path)
        else:
            print(f"skipping {name}: there is no DIR/{path}")

    train, mnist = load_dataset("mnist-train"), tests["MNIST"]
    models = (make_model(seed=seed).fit(train.images, train.labels) for seed in SEEDS)
    wrong = [1 - model.score(mnist.images, mnist.labels) for model in models]
    each = ", ".join(f"{share:.2%}" for share in wrong)
    show(f"{DEFAULT_METHOD} on mnist-train alone, MNIST ({each})", np.mean(wrong), 0.33)
    for method, targets in MOST_ERRORS.items():
        model = load_model(method)
        for name in filter(tests.__contains__, targets):
            error = 1 - model.score(tests[name].images, tests[name].labels)
            show(f"shipped {method}, {name}", error, targets[name])

    model = load_model()
    for name in filter(tests.__contains__, ("MNIST", "pendigits")):
        show(f"expected calibration error, {name}", calibration_error(model, tests[name]), 2)
    show_other_marks(model)
    if pens := tests.get("pendigits"):
        show("not sure: pendigits", doubted(model, fitted(model, pens)), 3)
        lines = (folder / "pendigits/test.ndjson").read_text().splitlines()
        show_teaching(model, pens, np.array([json.loads(line)["writer"] for line in lines]), mnist)


if __name__ == "__main__":
    main()
