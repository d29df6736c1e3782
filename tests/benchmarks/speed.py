"""Every speed figure, ours and the peer's in the same run.

python -m tests.benchmarks.speed [svd pca_svm ridge kernel_svm window files]
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image
from sklearn.decomposition import PCA
from sklearn.linear_model import RidgeClassifier
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC, LinearSVC

import digitpad
from digitpad.classifiers import ridge_regression as ridge_solver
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


def nearest(bases, k, means=(0,) * 10):
    """The textbook's loop: project once for each class."""
    residuals = []
    for basis, mean in zip(bases, means, strict=True):
        x = X_TEST - mean if np.any(mean) else X_TEST
        residuals.append(np.linalg.norm(x - x @ basis[:k].T @ basis[:k], axis=1))
    return np.argmin(residuals, axis=0)


def svd():
    (ours, model), (lapack, bases), (eigh, pcas) = race(
        lambda: fit("svd", k=64, straighten=False),
        lambda: [np.linalg.svd(x, full_matrices=False)[2][:64] for x in CLASSES],
        lambda: [PCA(64, svd_solver="covariance_eigh").fit(x) for x in CLASSES],
        rounds=3,
    )
    own = model.score(TEST.images, TEST.labels)
    centred = nearest([pca.components_ for pca in pcas], 64, [pca.mean_ for pca in pcas])
    row(
        "fit `svd`, against `numpy.linalg.svd`",
        ours,
        lapack,
        [own, accuracy(nearest(bases, 64))],
    )
    row("fit `svd`, against scikit-learn's `PCA`", ours, eigh, [own, accuracy(centred)])
    (ours, answers), (peer, looped) = race(
        lambda: model.predict_sweep(TEST.images, range(5, 16)),
        lambda: [nearest(bases, k) for k in range(5, 16)],
    )
    row(
        "evaluate k = 5 to 15",
        ours,
        peer,
        [accuracy(answers[:, -1]), accuracy(looped[-1])],
    )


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
    s = model.prepare(TRAIN.images).table(lambda b: model.features(b, model.learned_.means))
    # In float32 these normal equations are too ill-conditioned for the peer, so it gets float64.
    search, s64 = (
        GridSearchCV(RidgeClassifier(), {"alpha": PENALTIES}, cv=10, n_jobs=2),
        s.astype(float),
    )
    (ours, errors), (peer, _) = race(
        lambda: ridge_solver.cross_validate(lambda _: s, TRAIN.labels, PENALTIES),
        lambda: search.fit(s64, TRAIN.labels),
        rounds=3,
    )
    row(
        "`ridge`, 10 folds × 20 values of c",
        ours,
        peer,
        [1 - errors.min(), search.best_score_],
    )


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
        (ours, _), (peer, _) = race(
            lambda: digitpad.load_dataset(table),
            lambda: np.loadtxt(table, np.float32, delimiter=","),
            rounds=3,
        )
        row("load a 60,000-row CSV", ours, peer, as_multiple=True)


def window():
    """In a process of its own, set up as the real launch is."""
    for part in ("latency", "retraining"):
        subprocess.run([sys.executable, "-m", "tests.benchmarks.window", part], check=True)


if __name__ == "__main__":
    header()
    for benchmark in (svd, pca_svm, ridge, kernel_svm, window, files):
        if benchmark.__name__ in (sys.argv[1:] or [benchmark.__name__]):
            benchmark()
