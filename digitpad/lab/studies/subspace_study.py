"""The classic exercise: singular values and images of 3 and 8, and accuracy for k = 5 to 15."""

import math
from dataclasses import replace

import numpy as np

from digitpad.base.progress import stage
from digitpad.explain.charts import GREY, Plot, Series, Table
from digitpad.lab.atlas import singular_grid
from digitpad.lab.evaluation import Evaluation, evaluate
from digitpad.lab.studies.plan import Plan
from digitpad.lab.studies.report import Section
from digitpad.models.model import Model
from digitpad.models.registry import make_model

KS = range(5, 16)


def run(plan: Plan) -> tuple[list[Section], Evaluation]:
    model = make_model("svd", k=KS[-1], straighten=plan.straighten)
    with stage("Training", 0, 0.5):
        model.fit(plan.train.images, plan.train.labels)
    with stage("Evaluating", 0.5, 1):
        evaluation = evaluate(model, plan.test, KS)
    known = model.classes_.tolist()
    pair = [3, 8] if {3, 8} <= set(known) else known[:2]
    best = max(KS, key=lambda k: evaluation.confusions[k].accuracy)
    sections = [
        _singular_values(plan, model, pair),
        Section(
            "singular-images",
            "The first three singular images",
            "The first is the digit's dominant shape; the next ones are the main ways in which "
            "people vary it. Blue is positive and orange negative. The sign of a singular vector "
            "is arbitrary; here its largest entry is positive.",
            chart=singular_grid(model, pair, count=3, cut=3),
        ),
        _accuracy(plan, evaluation),
        _best_k(evaluation),
        Section(
            "confusion",
            "Which digits are confused",
            f"At k = {best}, the best in total. The stronger the colour, the more errors.",
            chart=evaluation.confusions[best].heatmap(f"Confusion matrix at k = {best}"),
        ),
    ]
    return sections, evaluation


def _singular_values(plan: Plan, model: Model, pair: list[int]) -> Section:
    series = []
    for colour, digit in enumerate(pair):
        rows, images = np.flatnonzero(plan.train.labels == digit), model.prepare(plan.train.images)
        # By way of A Aᵀ the smallest values would be lost in rounding. The R of a QR
        # decomposition has the same singular values as A, and grows a chunk at a time too.
        r = np.empty((0, math.prod(images.frame.shape)))
        for pixels in images.map(lambda batch: batch.pixels(plan.straighten), rows):
            r = np.asarray(np.linalg.qr(np.vstack([r, pixels]), mode="r"))
        values = np.linalg.svd(r, compute_uv=False)
        series.append(
            Series(
                str(digit),
                np.arange(1, len(values) + 1),
                values,
                ("bold", "dashed")[colour],
                colour,
            )
        )
    leading = "; ".join(f"{', '.join(f'{v:.3f}' for v in s.y[:3])} for {s.name}" for s in series)
    return Section(
        "singular-values",
        "Singular values of {} and {}".format(*pair),
        f"With pixels from 0 to 1, the largest are {leading}. They fall quickly, so a few "
        "singular images describe most of a digit.",
        chart=Plot("Singular values", "index j", "σⱼ", series),
    )


def _accuracy(plan: Plan, evaluation: Evaluation) -> Section:
    digits = np.unique(evaluation.labels).tolist()
    table: Table = [["k", *digits, "total"]]
    for k, confusion in evaluation.confusions.items():
        table.append([k, *confusion.recall[digits].tolist(), confusion.accuracy])
    plot, text = evaluation.accuracy_plot(), "The share of each digit's test images read right."
    if figures := plan.published("subspace-mnist") or plan.published("subspace-course"):
        for row, figure in zip(table, [figures["label"], *figures["accuracy"]], strict=True):
            row.append(figure)
        theirs = Series(
            figures["label"], np.array(KS), 100 * np.array(figures["accuracy"]), "dashed", GREY
        )
        plot, text = replace(plot, series=[*plot.series, theirs]), f"{text} {figures['source']}"
    return Section("accuracy", "Accuracy against k", text, table, plot)


def _best_k(evaluation: Evaluation) -> Section:
    recalls = np.array([confusion.recall for confusion in evaluation.confusions.values()])
    table: Table = [["digit", "best k", "accuracy"]]
    for digit in np.unique(evaluation.labels).tolist():
        table.append([digit, KS[recalls[:, digit].argmax()], float(recalls[:, digit].max())])
    text = "Picked on the test set, so these are a little too good. Ties go to the smaller k."
    return Section("best-k", "Each digit's best k", text, table)
