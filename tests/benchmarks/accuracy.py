"""How well single digits are read.

python -m tests.benchmarks.accuracy --data DIR

DIR holds `pendigits/` and `usps/`. Rows whose data is missing are skipped.
"""

import argparse
from pathlib import Path

import numpy as np

from digitpad.data.catalogue import load_dataset
from digitpad.features.batch import Batch
from digitpad.models.registry import DEFAULT_METHOD, METHODS, load_model, make_model
from digitpad.reading.verdict import judge
from tests.support import marks

SEEDS = (0, 1, 2)
BINS = 15


def show(what, share):
    print(f"{what:<64}{share:8.2%}", flush=True)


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
        show(f"not sure: {name} ({len(images)})", doubted(model, Batch(images)))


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
    show(f"{DEFAULT_METHOD} on mnist-train alone, MNIST ({each})", np.mean(wrong))
    for method in METHODS:
        model = load_model(method)
        for name in tests:
            error = 1 - model.score(tests[name].images, tests[name].labels)
            show(f"shipped {method}, {name}", error)

    model = load_model()
    for name in filter(tests.__contains__, ("MNIST", "pendigits")):
        show(f"expected calibration error, {name}", calibration_error(model, tests[name]))
    show_other_marks(model)
    if pens := tests.get("pendigits"):
        show("not sure: pendigits", doubted(model, fitted(model, pens)))


if __name__ == "__main__":
    main()
