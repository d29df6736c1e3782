"""The classic exercise: singular values and images of 3 and 8, and accuracy for k = 5 to 15."""

import math
from dataclasses import replace

import numpy as np

from digitpad.base.labels import places_in
from digitpad.base.progress import stage
from digitpad.explain.charts import Plot, Series, Table
from digitpad.explain.spectra import Spectrum, singular_grid
from digitpad.lab.evaluation import Evaluation, evaluate
from digitpad.lab.studies.plan import Plan
from digitpad.lab.studies.report import Section
from digitpad.models.registry import make_model

KS = range(5, 16)
FEW = 4  # of so few classes, every one's singular values are shown


def run(plan: Plan) -> tuple[list[Section], Evaluation]:
    ks = sorted(plan.ks or KS)
    model = make_model("svd", k=max(ks[-1], 3), straighten=plan.straighten)
    with stage("Training", 0, 0.5):
        model.fit(plan.train.images, plan.train.labels)
    with stage("Evaluating", 0.5, 1):
        evaluation = evaluate(model, plan.test, ks)
    names = model.record.names
    shown = names if len(names) <= FEW else ["3", "8"] if {"3", "8"} <= set(names) else names[:2]
    spectra = [Spectrum.of(model, names.index(name)) for name in shown]
    best = max(ks, key=lambda k: evaluation.confusions[k].accuracy)
    sections = [
        _singular_values(plan, spectra),
        Section(
            "singular-images",
            "The first three singular images",
            "The first is the class's dominant shape; the next ones are the main ways in which "
            "its images vary. Blue is positive and orange negative. The sign of a singular vector "
            "is arbitrary; here its largest entry is positive.",
            chart=singular_grid(spectra, count=3),
        ),
        _accuracy(plan, evaluation),
        _best_k(evaluation),
        Section(
            "confusion",
            "Which classes are confused",
            f"At k = {best}, the best in total. The stronger the colour, the more errors.",
            chart=evaluation.confusions[best].heatmap(f"Confusion matrix at k = {best}"),
        ),
    ]
    return sections, evaluation


def _singular_values(plan: Plan, spectra: list[Spectrum]) -> Section:
    series, findings = [], []
    for order, spectrum in enumerate(spectra):
        images = spectrum.model.prepare(plan.train.images)
        rows = np.flatnonzero(places_in([spectrum.name], plan.train.labels) == 0)
        # By way of A Aᵀ the smallest values would be lost in rounding. The R of a QR
        # decomposition has the same singular values as A, and grows a chunk at a time too.
        r = np.empty((0, math.prod(images.frame.shape)))
        for pixels in images.map(lambda batch: batch.pixels(plan.straighten), rows):
            r = np.asarray(np.linalg.qr(np.vstack([r, pixels]), mode="r"))
        values = np.linalg.svd(r, compute_uv=False)
        j = np.arange(1, len(values) + 1)
        series.append(
            Series(spectrum.name, j, values, "dashed" if order % 2 else "bold", spectrum.colour)
        )
        findings.append(
            f"{', '.join(f'{value:.3f}' for value in values[:3])} for {spectrum.name}, which hold "
            f"{spectrum.components.energy_kept(3):.0%} of its energy"
        )
    return Section(
        "singular-values",
        f"Singular values of {' and '.join(one.name for one in spectra)}",
        f"With pixels from 0 to 1, the largest are {'; '.join(findings)}.",
        chart=Plot("Singular values", "index j", "σⱼ", series),
    )


def _accuracy(plan: Plan, evaluation: Evaluation) -> Section:
    tested = np.unique(evaluation.labels)
    table: Table = [["k", *(evaluation.names[index] for index in tested), "total"]]
    for k, confusion in evaluation.confusions.items():
        table.append([k, *confusion.recall[tested].tolist(), confusion.accuracy])
    plot, text = evaluation.accuracy_plot(), "The share of each class's test images read right."
    if max(evaluation.values) > (most := int(plan.train.counts().max())):
        text += f" No class has more than {most} training images, so a larger k changes nothing."
    figures = plan.published("subspace-mnist") or plan.published("subspace-course")
    if figures and not set(KS).isdisjoint(evaluation.values):
        theirs = dict(zip(KS, figures["accuracy"], strict=True))
        table[0].append(figures["label"])
        for row in table[1:]:
            row.append(theirs.get(row[0], ""))  # type: ignore[call-overload]
        ks = np.intersect1d(KS, evaluation.values)
        curve = Series(
            figures["label"], ks, 100 * np.array([theirs[k] for k in ks]), "dashed", "grey"
        )
        plot, text = replace(plot, series=[*plot.series, curve]), f"{text} {figures['source']}"
    return Section("accuracy", "Accuracy against k", text, table, plot)


def _best_k(evaluation: Evaluation) -> Section:
    recalls = np.array([confusion.recall for confusion in evaluation.confusions.values()]).T
    table: Table = [["class", "best k", "accuracy"]]
    for index in np.unique(evaluation.labels):
        best = recalls[index].argmax()
        table.append(
            [evaluation.names[index], evaluation.values[best], float(recalls[index, best])]
        )
    text = "Picked on the test set, so these are a little too good. Ties go to the smaller k."
    return Section("best-k", "Each class's best k", text, table)
