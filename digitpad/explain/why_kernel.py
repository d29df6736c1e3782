"""Why `kernel-svm` answers as it does.

Its weights nearly cancel, so no few training images explain an answer. Instead the lead is
followed along a straight line, from a shape between the two classes that leaves them level to
the drawing. Each feature gets what it adds on the way (integrated gradients, after Sundararajan,
Taly and Yan, 2017), and those parts add up to the lead.
"""

import numpy as np

from digitpad.base.arrays import Floats, largest
from digitpad.base.linalg import squared_norms
from digitpad.classifiers.kernel import KernelMachine
from digitpad.explain.case import Case, Explainer, for_and_against, score_lines
from digitpad.explain.charts import Gallery, Tile
from digitpad.features.gradients import GRID

ALIKE = 3  # training images shown for each side
TYPICAL_OF = 100  # so many of a class's centres give its typical shape


def lead_by_cell(case: Case) -> Floats:
    """(GRID, GRID): what each part of the image adds to the winner's lead over the rival."""
    learned, x = case.model.learned_, case.model.features(case.batch)
    machine, z = learned.at[case.k], learned.pca.project(x, case.k)[0]
    alpha = np.subtract(*machine.weights[:, case.pair].T)
    start = _level_point(case, machine, alpha)
    gradient = machine.mean_gradient(start, z, alpha) @ learned.pca.axes[: case.k]
    parts = gradient * (x[0] - learned.pca.rebuild(start))
    cells = parts.reshape(-1, GRID, GRID).sum(axis=0)
    # The start is level only nearly; what is left belongs to no place.
    return cells + (np.subtract(*case.scores[case.pair]) - cells.sum()) / cells.size


def _level_point(case: Case, machine: KernelMachine, alpha: Floats) -> Floats:
    labels = case.model.learned_.labels
    members = [np.flatnonzero(labels == index)[:TYPICAL_OF] for index in case.pair]
    winner, rival = (machine.centres[r].sum(axis=0, dtype="f4") / max(len(r), 1) for r in members)
    steps = np.linspace(0, 1, 5, dtype=np.float32)
    leads = machine.likeness_along(rival, winner, steps) @ alpha
    return rival + np.float32(np.interp(0, np.maximum.accumulate(leads), steps)) * (winner - rival)


def evidence(case: Case) -> Gallery:
    learned, tiles = case.model.learned_, []
    z = learned.pca.project(case.model.features(case.batch), case.k)
    sides = zip(case.pair, case.names, for_and_against(case, lead_by_cell(case)), strict=True)
    for index, name, side in sides:
        own = np.flatnonzero(learned.labels == index)
        nearest = own[largest(-squared_norms(learned.at[case.k].points[own] - z), ALIKE)]
        alike = [Tile(name, learned.images[row] / 255) for row in nearest]
        tiles += [side, *alike, *[Tile("", 0 * case.image)] * (ALIKE - len(alike))]
    title = "For {} and for {}, with the most alike of each".format(*case.names)
    return Gallery(title, tiles, 1 + ALIKE)


def formula(case: Case) -> str:
    machine = case.model.learned_.at[case.k]
    return (
        f"<p>Edge directions are reduced to k = {case.k} principal components z. Each of "
        f"{len(machine.centres):,} stored training images then votes with its weight α, times its "
        "likeness to yours. The weights solve (K + λI) α = Y, and the highest score wins.</p>"
        f"<p>score = Σ α<sub>i</sub> exp(−γ‖z − z<sub>i</sub>‖²), "
        f"&nbsp; γ = {machine.gamma:.2f}</p>"
    ) + score_lines(case, "score")


EXPLAINER = Explainer({"Evidence": evidence}, formula)
