"""Why `ridge` answers as it does."""

import numpy as np

from digitpad.explain.case import Case, Explainer, parts_plot, score_lines
from digitpad.explain.charts import Gallery, Plot, Tile
from digitpad.features import shapes


def marked_features(case: Case) -> Gallery:
    image, means = case.image, case.model.learned_.means
    holes = shapes.hole_labels(image[None])[0]
    rows, columns = (-shapes.run_starts(image[None], axis)[0] for axis in (2, 1))
    blocks = shapes.blocks(image[None], means).reshape(shapes.BLOCK_ROWS, -1)
    tiles = [
        Tile(f"template of {case.names[0]}", image, means[case.winner].reshape(image.shape)),
        Tile(f"holes: {holes.max()}", image, -1.0 * (holes > 0), 1),
        Tile(f"row stripes: {-rows.sum():.0f}", image, rows, 1),
        Tile(f"column stripes: {-columns.sum():.0f}", image, columns, 1),
        Tile("blocks", image, blocks / shapes.FULL_INK),
    ]
    return Gallery("What is counted and measured", tiles)


def shares(case: Case) -> Plot:
    learned = case.model.learned_
    w = np.subtract(*learned.path.weights([case.model.value], case.pair)[0])
    families = case.model.by_family(case.batch, learned.means)
    starts = np.cumsum([0, *(columns.size for columns in families.values())])[:-1]
    parts = np.add.reduceat(w * np.hstack([*families.values()])[0], starts)
    return parts_plot(case, parts, "feature family", list(families))


def formula(case: Case) -> str:
    model = case.model
    return (
        f"<p>The image becomes a vector s of {model.learned_.path.axes.shape[1]} shape features: "
        f"{', '.join(model.families)}. Least squares maps s to 1 for the right class and 0 for "
        f"the rest, while the penalty {model.control.describe(model.value)} keeps the weights "
        "small. The largest output wins.</p><p>W = YᵀS (SᵀS + cI)⁻¹, &nbsp; y = W s</p>"
    ) + score_lines(case, "y")


EXPLAINER = Explainer({"Features": marked_features, "Shares": shares}, formula)
