"""Why `pca-svm` answers as it does."""

import numpy as np

from digitpad.base.arrays import Floats
from digitpad.explain.case import Case, Explainer, evidence_map, parts_plot, score_lines
from digitpad.explain.charts import Gallery, Plot, Tile
from digitpad.models.methods.pca_svm import with_constant


def pixel_weights(case: Case, classes: list[int]) -> Floats:
    """The classes' weights, carried back from components to pixels."""
    learned = case.model.learned_
    pixels = learned.at(case.k)[classes, 1:] @ learned.pca.axes[: case.k] / learned.pca.spread
    return pixels.reshape(-1, *case.image.shape)


def pixel_evidence(case: Case) -> Gallery:
    """Each pixel's push, from the image nearest to the mean that would leave the two level."""
    learned, x = case.model.learned_, case.model.features(case.batch)[0]
    w = np.subtract(*pixel_weights(case, case.pair)).ravel()
    bias = np.subtract(*learned.at(case.k)[case.pair, 0])
    level = learned.pca.mean - bias * w / max(w @ w, 1e-12)
    return evidence_map(case, (w * (x - level)).reshape(case.image.shape))


def weights(case: Case) -> Gallery:
    shown, names = case.contenders().tolist(), case.model.record.names
    tiles = [
        Tile(names[index], signed=image, marked=index == case.winner)
        for index, image in zip(shown, pixel_weights(case, shown), strict=True)
    ]
    return Gallery("Each class's weights: ink on blue raises its score", tiles)


def rebuilt(case: Case) -> Gallery:
    components = case.model.shared_components(case.model.learned_)
    picture = components.rebuild(components.coefficients(case.batch)[0, : case.k])
    tiles = [Tile("your drawing", case.image), Tile(f"from {case.k} components", picture)]
    return Gallery("All that the machines get to see", tiles)


def shares(case: Case) -> Plot:
    learned = case.model.learned_
    z = with_constant(learned.pca.project(case.model.features(case.batch), case.k))[0]
    parts = np.subtract(*learned.at(case.k)[case.pair]) * z
    return parts_plot(case, parts, "component (0 is the bias)")


def formula(case: Case) -> str:
    b = case.model.learned_.at(case.k)[:, 0]

    def working(i: int) -> str:
        return f"{case.scores[i] - b[i]:.2f} {'−' if b[i] < 0 else '+'} {abs(b[i]):.2f} = "

    return (
        f"<p>The image, less the mean image m, is projected on the k = {case.k} directions V in "
        "which the training images vary most. Each class has a plane that parts it from the "
        "others by the widest margin, and the highest score wins.</p>"
        "<p>z = V<sub>k</sub>ᵀ(x − m), &nbsp; score = w·z + b</p>"
    ) + score_lines(case, "score", working)


EXPLAINER = Explainer(
    {"Evidence": pixel_evidence, "Rebuilt": rebuilt, "Weights": weights, "Shares": shares}, formula
)
