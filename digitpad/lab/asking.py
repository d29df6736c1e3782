"""The two questions that a script or a notebook asks of a model: how good, and why."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from digitpad.base import notebook
from digitpad.base.arrays import Floats
from digitpad.base.errors import DigitpadError
from digitpad.base.labels import Label
from digitpad.data.catalogue import load_dataset
from digitpad.data.dataset import Dataset
from digitpad.explain.case import Case, score_bars
from digitpad.explain.chart_html import as_html
from digitpad.explain.charts import Chart
from digitpad.explain.reasons import explainer_of
from digitpad.lab import evaluation
from digitpad.models.library import open_model
from digitpad.models.model import Model

Name: TypeAlias = str | os.PathLike[str]


@dataclass(frozen=True, eq=False)
class Explanation:
    answer: Label
    rival: Label
    scores: Floats  # the method's own, for each of the model's classes
    image: Floats = field(repr=False)  # as the classifier sees it
    formula: str = field(repr=False)  # in HTML
    charts: dict[str, Chart] = field(repr=False)  # each gives its numbers with `.table()`

    def _repr_html_(self) -> str:
        title, image = f"Why {self.answer}, and not {self.rival}", notebook.picture(self.image)
        charts = map(as_html, self.charts.values())
        return notebook.section(title, image, notebook.Html(self.formula), *charts)


def evaluate(
    model: Model | Name, test: Dataset | Name = "mnist-test", values: Iterable[float] = ()
) -> evaluation.Evaluation:
    """How a model does on a data set, at its own k or c, or at each of `values`."""
    if not isinstance(test, Dataset | str | os.PathLike):
        raise DigitpadError("expected a data set; make one with load_dataset(images, labels)")
    data = test if isinstance(test, Dataset) else load_dataset(test, part="test")
    listed = list(values) if isinstance(values, Iterable) else [values]
    return evaluation.evaluate(_model(model), data, np.array(listed).tolist())


def why(model: Model | Name, image: ArrayLike, rival: Label | None = None) -> Explanation:
    """Why a model gives its answer for one image, and not `rival` or else the runner-up."""
    chosen = _model(model)
    batch, record = chosen.prepare(np.asarray(image)[None]).batch(slice(1)), chosen.record
    scores = chosen.scores(batch, [chosen.value])[0, :, 0]
    against = None if rival is None else record.names[record.index_of(rival)]
    case, explainer = Case.of(chosen, batch, scores, against), explainer_of(chosen)
    charts: dict[str, Chart] = {"Scores": score_bars(case)}
    charts |= {title: chart(case) for title, chart in explainer.charts.items()}
    answer, other = record.classes[case.pair].tolist()
    return Explanation(answer, other, scores, case.image, explainer.formula(case), charts)


def _model(choice: Model | Name) -> Model:
    return choice if isinstance(choice, Model) else open_model(choice)
