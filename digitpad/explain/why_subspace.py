"""Why `svd` and `gradient-svd` answer as they do."""

import numpy as np

from digitpad.base.arrays import Floats
from digitpad.explain.case import Case, Explainer, evidence_map, score_lines
from digitpad.explain.charts import Colour, Gallery, Plot, Series, Tile, class_colours
from digitpad.features.gradients import ARROWS, GRID, direction_planes


def projections(case: Case) -> Gallery:
    model, tiles = case.model, []
    coefficients = model.learned_.coefficients(model.features(case.batch), case.k)[..., 0]
    for index in case.contenders().tolist():
        picture = model.class_components(model.learned_, index).rebuild(coefficients[index])
        tiles.append(Tile(f"as {model.record.names[index]}", picture, marked=index == case.winner))
    return Gallery("Your drawing, as each class would draw it", tiles)


def residual_vectors(case: Case) -> Floats:
    """x − Uₖ Uₖᵀ x for the winner and the rival: (2, d)."""
    x = case.model.features(case.batch)[0]
    return x - case.model.learned_.projections(x, case.k)[case.pair]


def residual_images(case: Case) -> Gallery:
    image, tiles = case.image, []
    for name, residual in zip(
        case.names, residual_vectors(case).reshape(2, *image.shape), strict=True
    ):
        tiles += [
            Tile("your drawing", image),
            Tile(f"= as {name}", image - residual),
            Tile(f"+ residual {np.linalg.norm(residual):.2f}", signed=residual, limit=0.8),
        ]
    return Gallery("What each subspace cannot draw", tiles, columns=3)


def edge_evidence(case: Case) -> Gallery:
    """Each cell's share of the rival's squared residual, less its share of the winner's."""
    winner, rival = (residual_vectors(case) ** 2).reshape(2, -1, GRID, GRID).sum(axis=1)
    return evidence_map(case, rival - winner)


def planes(case: Case) -> Gallery:
    found = direction_planes(case.image[None])
    tiles = [Tile(arrow, plane[0] / 3) for arrow, plane in zip(ARROWS, found, strict=True)]
    return Gallery("Edges, by the direction in which the ink begins", tiles)


def coefficient_bars(case: Case) -> Plot:
    model = case.model
    both = model.learned_.coefficients(model.features(case.batch), case.k)[case.pair, :, 0]
    colours: tuple[Colour, ...] = "accent", "rival"
    series = [
        Series(name, np.arange(1, len(own) + 1), own, "bars", colour)
        for name, own, colour in zip(case.names, both, colours, strict=True)
    ]
    return Plot("How much of each singular image", "singular image j", "uⱼᵀx", series)


def residual_curves(case: Case) -> Plot:
    model, names = case.model, case.model.record.names
    ks, residuals = np.array(model.values), model.scores(case.batch, model.values)[..., 0]
    colours = class_colours(names)
    series = [
        Series(names[i], ks, residuals[:, i], "bold" if i in case.pair else "line", colours[i])
        for i in case.contenders().tolist()
    ]
    return Plot("Each class's residual", "k", "residual", series, marker=case.k)


def _formula(case: Case, features: str) -> str:
    energy = float((case.model.features(case.batch) ** 2).sum())
    return (
        f"<p>{features} Each class's training vectors are the columns of a matrix A = UΣVᵀ. The "
        f"first k = {case.k} columns of U span its subspace, and the nearest subspace wins.</p>"
        "<p>r = ‖x − U<sub>k</sub>U<sub>k</sub>ᵀx‖ = √(‖x‖² − Σ (u<sub>j</sub>ᵀx)²)</p>"
    ) + score_lines(case, "r", lambda i: f"√({energy:.5g} − {energy - case.scores[i] ** 2:.5g}) = ")


OF_PIXELS = Explainer(
    {
        "Projections": projections,
        "Residual": residual_images,
        "Coefficients": coefficient_bars,
        "Against k": residual_curves,
    },
    lambda case: _formula(case, f"An image is a vector x of {case.image.size} pixels."),
)
OF_EDGES = Explainer(
    {
        "Projections": projections,
        "Evidence": edge_evidence,
        "Edges": planes,
        "Against k": residual_curves,
    },
    lambda case: _formula(
        case,
        f"Edges are sorted into {len(ARROWS)} directions and pooled on a {GRID}×{GRID} grid, "
        f"giving a unit vector x of {case.model.learned_.bases.shape[2]:,} numbers."
        + " With so few examples, what tells symbols apart is stressed in it."
        * bool(len(case.model.learned_.emphasis)),
    ),
)
