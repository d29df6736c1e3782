"""Linear SVMs with and without PCA, by the teaching recipe and solved to convergence."""

from dataclasses import replace

import numpy as np

from digitpad.base.arrays import Floats
from digitpad.base.labels import places_in
from digitpad.base.progress import stage, stages
from digitpad.classifiers.linear_svm import one_against_the_rest, sgd
from digitpad.explain.charts import Plot, Series, Table
from digitpad.lab.evaluation import Evaluation, evaluate
from digitpad.lab.metrics import Confusion
from digitpad.lab.studies.plan import Plan
from digitpad.lab.studies.report import Section
from digitpad.models.methods.pca_svm import PcaSvm, with_constant

COMPONENTS = (5, 10, 20, 50, 100, 200, 500)
METRICS = ("accuracy", "precision", "recall", "F1")
SEEDS = 5
LEVEL = 0.01  # accuracies this close count as equal
BINARY_STEPS = 100_000
STEP_COUNTS = (100, 1000, 10_000, 100_000)
RATES = (1e-5, 1e-4, 1e-3, 1e-2)


def run(plan: Plan) -> tuple[list[Section], Evaluation]:
    ks = sorted(plan.ks) or [k for k in COMPONENTS if k <= plan.train.images[0].size]
    usual = max((k for k in ks if k <= PcaSvm.k), default=ks[0])
    model = PcaSvm(k=usual, sweep=ks, straighten=plan.straighten, seed=plan.seed)
    with stage("Solving to convergence", 0, 0.5):
        converged = evaluate(model.fit(plan.train.images, plan.train.labels), plan.test, ks)
    recipe = _Recipe(plan, model, converged)
    with stage("Descending", 0.5, 0.7):
        runs = [(k, seed) for k in ks for seed in range(SEEDS)]
        metrics = [_metrics(recipe.run(k, seed=seed)[0]) for k, seed in stages(runs, "")]
        by_sgd = np.reshape(metrics, (len(ks), SEEDS, -1)).mean(axis=1)
    by_newton = np.array([_metrics(confusion) for confusion in converged.confusions.values()])
    with stage("Training without PCA", 0.7, 0.8):
        sections = [_binary(plan, model)]
    sections += [
        _components(plan, "sgd", ks, by_sgd, f"The teaching recipe; the mean of {SEEDS} seeds."),
        _components(plan, "newton", ks, by_newton, "The squared hinge loss, at its minimum."),
    ]
    with stage("Varying steps and rate", 0.8, 1):
        sections += _steps_and_rates(recipe, usual)
    return sections, converged


def _metrics(confusion: Confusion) -> list[float]:
    return [confusion.accuracy, *confusion.macro().values()]


class _Recipe:
    """Runs `sgd` again and again on principal coordinates that are computed once."""

    def __init__(self, plan: Plan, model: PcaSvm, tested: Evaluation) -> None:
        self.plan, self.model = plan, model
        project = model.shared_components(model.learned_).coefficients
        self.x, self.x_test = (
            model.prepare(data.images).table(lambda batch: with_constant(project(batch)))
            for data in (plan.train, plan.test)
        )
        self.y, self.tested = _targets(plan, model), tested

    def run(self, k: int, seed: int = 0, **settings: float) -> tuple[Confusion, Floats]:
        solver = replace(self.model, solver="sgd", seed=self.plan.seed + seed).set_params(
            **settings
        )
        w, losses = solver.solve(self.x[:, : k + 1], self.y)
        winners = (w @ self.x_test[:, : k + 1].T).argmax(axis=0)
        answers = places_in(self.tested.classes, self.model.classes_)[winners]
        return Confusion(self.tested.names, self.tested.labels, answers), losses


def _targets(plan: Plan, model: PcaSvm) -> Floats:
    return one_against_the_rest(places_in(model.classes_, plan.train.labels), len(model.classes_))


def _binary(plan: Plan, model: PcaSvm) -> Section:
    x, x_test = (
        model.prepare(data.images).table(lambda batch: with_constant(model.features(batch)))
        for data in (plan.train, plan.test)
    )
    y, rng = _targets(plan, model), np.random.default_rng(plan.seed)
    w, _ = sgd(x, y, model.penalty, model.learning_rate, BINARY_STEPS, rng)
    figures = plan.published("binary-svm")
    table: Table = [["class", *METRICS, *(f"published {m}" for m in METRICS[:3] if figures)]]
    labels = places_in(model.classes_, plan.test.labels)
    for index, name in enumerate(model.record.names):
        both = Confusion(("other", name), 1 * (labels == index), 1 * (x_test @ w[index] > 0))
        ours = [both.accuracy, *(float(rate[1]) for rate in (both.precision, both.recall, both.f1))]
        table.append([name, *ours, *(figures[m][index] for m in METRICS[:3] if figures)])
    text = f"Each class against the rest, on the pixels, by {BINARY_STEPS:,} steps of sgd."
    return Section("binary", "A binary SVM for each class, without PCA", text, table)


def _components(plan: Plan, solver: str, ks: list[int], metrics: Floats, text: str) -> Section:
    columns = dict(zip(METRICS, metrics.T, strict=True))
    series = [Series(m, np.array(ks), 100 * columns[m], "bold", i) for i, m in enumerate(METRICS)]
    if solver == "sgd" and ks == list(COMPONENTS) and (figures := plan.published("pca-sgd")):
        columns |= {f"published {m}": np.array(figures[m]) for m in METRICS}
        theirs = 100 * columns["published accuracy"]
        series.append(Series("published accuracy", np.array(ks), theirs, "dashed", 0))
    marker, finding = trend(ks, metrics[:, 0])
    rows = zip(ks, np.column_stack(list(columns.values())).tolist(), strict=True)
    title = f"Metrics against components, by {solver}"
    return Section(
        solver,
        title,
        f"{text} Precision, recall and F1 are macro averages. {finding}",
        [["components", *columns], *([k, *row] for k, row in rows)],
        Plot(title, "principal components", "percent", series, log_x=True, marker=marker),
    )


def trend(ks: list[int], accuracy: Floats) -> tuple[int, str]:
    """What the curve does at its end, and the k at which that begins."""
    best, near_best = int(accuracy.argmax()), accuracy >= accuracy.max() - LEVEL
    start = int(near_best.argmax())
    if start < len(ks) - 1 and near_best[start:].all():
        return ks[start], (
            f"The plateau begins at {ks[start]} components (the upright line): from there on, "
            "accuracy stays within one point of its best."
        )
    peak = f"Accuracy is highest at {ks[best]} components (the upright line): {accuracy[best]:.1%}."
    fall = f" It falls to {accuracy[-1]:.1%} at {ks[-1]}." * (not near_best[-1])
    return ks[best], peak + fall


def _steps_and_rates(recipe: _Recipe, k: int) -> list[Section]:
    accuracy_curves, loss_curves = [], []
    table: Table = [["learning rate", *(f"{steps:,} steps" for steps in STEP_COUNTS)]]
    for colour, rate in enumerate(stages(RATES, "")):
        runs = [recipe.run(k, steps=steps, learning_rate=rate) for steps in STEP_COUNTS]
        accuracies, losses = np.array([confusion.accuracy for confusion, _ in runs]), runs[-1][1]
        name, steps = f"η = {rate:g}", np.linspace(0, STEP_COUNTS[-1], len(losses) + 1)[1:]
        table.append([f"{rate:g}", *accuracies.tolist()])
        accuracy_curves.append(
            Series(name, np.array(STEP_COUNTS), 100 * accuracies, "bold", colour)
        )
        loss_curves.append(Series(name, steps, losses, "bold", colour))
    accuracy = Plot("Accuracy against steps", "steps", "accuracy (%)", accuracy_curves, log_x=True)
    loss = Plot("Loss while descending", "steps", "mean hinge loss", loss_curves)
    return [
        Section(
            "steps", "Step count and learning rate", f"Accuracy of sgd at k = {k}.", table, accuracy
        ),
        Section("loss", "The loss curve", "On a sample of the training images.", chart=loss),
    ]
