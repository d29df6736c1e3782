"""Ridge regression on shape features: choosing c, the errors, and what each family is worth."""

from dataclasses import replace

import numpy as np

from digitpad.base.arrays import largest
from digitpad.base.progress import stages
from digitpad.classifiers.ridge_regression import FOLDS
from digitpad.explain.charts import MOST_CLASSES, Plot, Series, Table
from digitpad.features.shapes import FAMILIES
from digitpad.lab.evaluation import Evaluation, evaluate
from digitpad.lab.metrics import Confusion
from digitpad.lab.studies.plan import Plan
from digitpad.lab.studies.report import Section
from digitpad.models.methods.ridge import PENALTIES, Ridge


def run(plan: Plan) -> tuple[list[Section], Evaluation]:
    whole = Ridge(straighten=plan.straighten, seed=plan.seed)
    models = {"none": whole} | {
        left_out: replace(whole, families=[name for name in FAMILIES if name != left_out])
        for left_out in FAMILIES
    }
    evaluations = {
        name: evaluate(models[name].fit(plan.train.images, plan.train.labels), plan.test)
        for name in stages(list(models), "Training with each family left out")
    }
    confusions = {name: one.confusions[one.values[0]] for name, one in evaluations.items()}
    sections = [
        _validation(whole),
        _errors(plan, confusions["none"]),
        _families(models, confusions),
    ]
    return sections, evaluations["none"]


def _validation(model: Ridge) -> Section:
    curve = Series("error", np.array(PENALTIES), 100 * model.learned_.validation_errors, "bold")
    return Section(
        "cross-validation",
        "Choosing the penalty",
        f"{FOLDS} folds of the training images, with the templates recomputed in each. "
        f"The error is lowest at c = {model.value:g}: {curve.y.min():.1f}%.",
        chart=Plot(
            "Cross-validation", "penalty c", "error (%)", [curve], log_x=True, marker=model.value
        ),
    )


def _errors(plan: Plan, confusion: Confusion) -> Section:
    text = f"{confusion.errors} errors in {confusion.total:,}: {1 - confusion.accuracy:.1%}."
    if figures := plan.published("ridge"):
        text += f" Published: {figures['error']:.1%}. {figures['source']}"
    errors = confusion.errors_per_class
    shown = np.sort(largest(errors.astype(float), MOST_CLASSES))
    title = "Test errors per class" + f": the worst {len(shown)}" * (len(shown) < len(errors))
    bars = Series("errors", np.arange(len(shown)), errors[shown], "bars")
    plot = Plot(title, "class", "errors", [bars], ticks=[confusion.names[i] for i in shown])
    return Section("errors", "Test errors", text, confusion.table(), plot)


def _families(models: dict[str, Ridge], confusions: dict[str, Confusion]) -> Section:
    table: Table = [["family left out", "features", "c", "errors", "error (%)"]]
    for name, model in models.items():
        one, size = confusions[name], len(model.learned_.path.axes)
        table.append([name, size, f"{model.value:g}", one.errors, 100 * (1 - one.accuracy)])
    errors = np.array([row[-1] for row in table[1:]])
    low, high = 100 * np.array([one.error_interval() for one in confusions.values()]).T
    bars = Series("error", np.arange(len(models)), errors, "bars", interval=(low, high))
    plot = Plot(
        "Error with a family left out", "family left out", "error (%)", [bars], ticks=list(models)
    )
    text = "The penalty is chosen afresh each time. The whiskers are 95% intervals."
    return Section("families", "What each family is worth", text, table, plot)
