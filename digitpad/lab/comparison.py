"""Several models on the same test images."""

from collections.abc import Sequence

import numpy as np

from digitpad.base.arrays import Integers
from digitpad.explain.charts import Figures, Plot, Series, Table
from digitpad.lab.evaluation import Evaluation


def on_common_classes(evaluations: Sequence[Evaluation]) -> list[Evaluation]:
    """Only the images of classes that every model knows make a fair comparison."""
    known = [set(np.array(one.names)[one.known]) for one in evaluations]
    return [one.only(list(set.intersection(*known))) for one in evaluations]


def comparison_table(evaluations: Sequence[Evaluation]) -> Figures:
    rows: Table = [["model", "setting", "error (%)", "95% from", "to", "seconds"]]
    for one in evaluations:
        ((value, confusion),) = one.confusions.items()
        rates = 100 * np.array([1 - confusion.accuracy, *confusion.error_interval()])
        rows.append([one.name, one.control.describe(value), *rates.tolist(), one.seconds])
    return Figures("Error, and the time to read the whole test set", rows)


def comparison_plot(evaluations: Sequence[Evaluation]) -> Plot:
    error, low, high = np.array([row[2:5] for row in comparison_table(evaluations).rows[1:]]).T
    bars = Series("error", np.arange(len(error)), error, "bars", interval=(low, high))
    title = f"Error on the same {len(evaluations[0].rows):,} images, with its 95% interval"
    return Plot(title, "model", "error (%)", [bars], ticks=[one.name for one in evaluations])


def disagreements(first: Evaluation, second: Evaluation) -> tuple[Integers, list[list[str]]]:
    """The rows that two models read differently, and for each its label and their two answers."""
    labels = np.array(first.names)[first.labels]
    one, other = (np.array(each.names)[each.answers[:, 0]] for each in (first, second))
    differ = one != other
    return first.rows[differ], np.column_stack([labels, one, other])[differ].tolist()
