"""Every speed figure, ours and the peer's in the same run.

python -m tests.benchmarks.speed [svd pca_svm ridge kernel_svm network window files]
"""

import os
import subprocess
import sys
import tempfile
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from PIL import Image
from pyarrow import csv
from sklearn.decomposition import PCA
from sklearn.linear_model import RidgeClassifierCV
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC, LinearSVC

import digitpad
from digitpad.classifiers.ridge_regression import RidgePath, cross_validate, normal_equations
from digitpad.models.methods.ridge import PENALTIES
from tests.benchmarks.timing import header, race, row
from tests.support.photos import page_photo

TRAIN, TEST = map(digitpad.load_dataset, ("mnist-train", "mnist-test"))
# Peers get float32 rows, prepared outside the clock. Ours starts from the bytes.
X, X_TEST = (data.images.reshape(len(data), -1) / np.float32(255) for data in (TRAIN, TEST))
CLASSES = [X[TRAIN.labels == digit] for digit in range(10)]


def fit(method, **settings):
    return digitpad.make_model(method, **settings).fit(TRAIN.images, TRAIN.labels)


def accuracy(answers):
    return np.mean(answers == TEST.labels)


def nearest(x, bases, ks):
    """The nearest subspace at each k, from one product and a running sum: (n, len(ks))."""
    kept = bases[:, : max(ks)]
    coefficients = (x @ kept.reshape(-1, x.shape[1]).T).reshape(len(x), *kept.shape[:2])
    return np.cumsum(coefficients**2, axis=2)[:, :, np.array(ks) - 1].argmax(axis=1)


def svd():
    (ours, model), (peer, pcas) = race(
        lambda: fit("svd", k=64, straighten=False),
        lambda: [PCA(64, svd_solver="covariance_eigh").fit(x) for x in CLASSES],
    )
    misses = [X_TEST - pca.inverse_transform(pca.transform(X_TEST)) for pca in pcas]
    theirs = np.linalg.norm(misses, axis=2).argmin(axis=0)
    row("fit `svd`", ours, peer, [model.score(TEST.images, TEST.labels), accuracy(theirs)])

    ks = range(5, 16)
    (ours, answers), (peer, theirs) = race(
        lambda: model.predict_sweep(TEST.images, ks),
        lambda: nearest(X_TEST, model.learned_.bases, ks),
        rounds=15,
    )
    row("evaluate k = 5 to 15", ours, peer, [accuracy(answers[:, -1]), accuracy(theirs[:, -1])])


def pca_svm():
    x = 2 * X - 1
    (ours, model), (peer, pipeline) = race(
        lambda: fit("pca-svm", k=50, straighten=False),
        lambda: make_pipeline(PCA(50), LinearSVC(dual=False)).fit(x, TRAIN.labels),
        rounds=3,
    )
    both = model.score(TEST.images, TEST.labels), pipeline.score(2 * X_TEST - 1, TEST.labels)
    row("fit `pca-svm`, k = 50", ours, peer, both)


def ridge():
    model = digitpad.load_model("ridge")
    s, s_test = (
        model.prepare(data.images).table(lambda b: model.features(b, model.learned_.means))
        for data in (TRAIN, TEST)
    )
    s64 = s.astype(float)  # in float32 these equations are too ill-conditioned for the peer

    def choose_and_fit():
        errors = cross_validate(lambda _: s, TRAIN.labels, PENALTIES)
        return RidgePath.fit(normal_equations(s, TRAIN.labels, 10)), PENALTIES[errors.argmin()]

    (ours, (path, c)), (peer, search) = race(
        choose_and_fit, lambda: RidgeClassifierCV(PENALTIES).fit(s64, TRAIN.labels)
    )
    both = accuracy(path.outputs(s_test, [c])[0].argmax(axis=0)), search.score(s_test, TEST.labels)
    row("choose `ridge`'s c among 20, and fit", ours, peer, both)


def kernel_svm():
    (ours_fit, model), (peer_fit, pipeline) = race(
        lambda: fit("kernel-svm"),
        lambda: make_pipeline(PCA(50), SVC(C=10, cache_size=2000)).fit(X, TRAIN.labels),
        rounds=3,
    )
    (ours, answers), (peer, theirs) = race(
        lambda: model.predict(TEST.images), lambda: pipeline.predict(X_TEST)
    )
    both = accuracy(answers), accuracy(theirs)
    row("fit `kernel-svm`, features included", ours_fit, peer_fit, both)
    row("predict 10,000 with `kernel-svm`", ours, peer, both)


def network():
    """The peer gets whichever batch size and number of threads suits it best."""
    if not (find_spec("onnx") and find_spec("onnxruntime")):
        print("The network needs the bench extra.", file=sys.stderr)
        return
    from tests.benchmarks.network import predictor

    model = digitpad.load_model("kernel-svm")
    for how, batches in (("one image a call", [1]), ("in batches", [20, 100, 500])):
        peers = [
            partial(predictor(batch, threads), X_TEST)
            for batch in batches
            for threads in {1, os.cpu_count()}
        ]
        (ours, answers), *timed = race(lambda: model.predict(TEST.images), *peers)
        work = f"predict 10,000 with the shipped `kernel-svm`, against a network, {how}"
        row(work, ours, min(seconds for seconds, _ in timed), [accuracy(answers)])


def by_arrow(path):
    names = [str(column) for column in range(785)]
    reading = csv.ReadOptions(column_names=names, block_size=16 << 20)
    types = csv.ConvertOptions(column_types=dict.fromkeys(names, "uint8"))
    return np.array([column.to_numpy() for column in csv.read_csv(path, reading, None, types)]).T


def files():
    def process(*words):
        return lambda: subprocess.run([sys.executable, *words], check=True, capture_output=True)

    with tempfile.TemporaryDirectory() as name:
        small, page, table = (Path(name) / file for file in ("7.png", "page.jpg", "mnist.csv"))
        Image.fromarray(255 - TEST.images[0]).resize((112, 112)).save(small)
        (ours, _), (peer, _) = race(
            process("-m", "digitpad", "predict", small),
            process("-c", "import numpy, scipy.ndimage, PIL.Image"),
            rounds=9,
        )
        row("`digitpad predict`, whole process", ours, peer, as_multiple=True)

        photo, text = page_photo(seed=11)
        photo.save(page, quality=90)
        (ours, reading), (peer, _) = race(
            lambda: digitpad.read(page), lambda: Image.open(page).load()
        )
        right = np.mean([line in reading.text.splitlines() for line in text.splitlines()])
        row("read a 12-megapixel page", ours, peer, as_multiple=True, accuracies=[right])

        np.savetxt(
            table, np.column_stack([TRAIN.labels, TRAIN.images.reshape(60_000, -1)]), "%d", ","
        )
        (ours, _), *peers = race(
            lambda: digitpad.load_dataset(table),
            lambda: np.loadtxt(table, np.uint8, delimiter=","),
            lambda: by_arrow(table),
            rounds=3,
        )
        row("load a 60,000-row CSV", ours, min(seconds for seconds, _ in peers))


def window():
    """In a process of its own, set up as the real launch is."""
    for part in ("latency", "retraining"):
        subprocess.run([sys.executable, "-m", "tests.benchmarks.window", part], check=True)


if __name__ == "__main__":
    header()
    for benchmark in (svd, pca_svm, ridge, kernel_svm, network, window, files):
        if benchmark.__name__ in (sys.argv[1:] or [benchmark.__name__]):
            benchmark()
