"""What is displayed favours the winner, on hundreds of drawings and with every method."""

import re

import numpy as np
import pytest

import digitpad
from digitpad.data.handwriting import generated_digits
from digitpad.explain.case import Case, score_bars
from digitpad.explain.reasons import explainer_of
from digitpad.explain.why_kernel import lead_by_cell
from digitpad.features.batch import Batch
from digitpad.ink.fit import fit_strokes
from digitpad.models.registry import METHODS
from digitpad.reading.verdict import judge
from tests.support import marks, shapes


def figure(tile):
    return float(tile.caption.split()[-1])


def evidence(case, chart):
    """Both what the captions say and the colour that is painted."""
    own, rival = (tile for tile in chart.tiles if tile.caption.startswith("for "))
    assert own.limit == rival.limit and own.signed.min() >= 0 >= rival.signed.max()
    assert figure(own) >= figure(rival)
    return own.signed.sum() + rival.signed.sum()


def curves(case, chart):
    at_k = {series.name: series.y[case.k - 1] for series in chart.series}
    return at_k[case.names[1]] ** 2 - at_k[case.names[0]] ** 2


# The winner's lead, as each chart with figures in it shows it.
LEADS = {
    "Evidence": evidence,
    "Shares": lambda case, chart: sum(series.y.sum() for series in chart.series),
    "Residual": lambda case, chart: np.diff([(t.signed**2).sum() for t in chart.tiles[2::3]])[0],
    "Coefficients": lambda case, chart: -np.diff([(s.y**2).sum() for s in chart.series])[0],
    "Against k": curves,
}


@pytest.fixture(scope="module")
def drawings():
    rng = np.random.default_rng(7)
    return np.vstack([generated_digits(270, rng).images / 255, marks.doodles(30, rng)]).astype("f4")


def cases(model, images):
    """Every third is against some other class than the runner-up."""
    names = model.record.names
    for row, verdict in enumerate(judge(model, Batch(images))):
        rival = None if row % 3 else names[row // 3 % len(names)]
        case = Case.of(model, Batch(images[row : row + 1]), verdict.scores, rival)
        assert case.names[0] == verdict.label != case.names[1]
        yield case


@pytest.mark.parametrize("method", METHODS)
def test_the_figures_on_show_add_up_to_the_winners_lead(method, drawings):
    model = digitpad.load_model(method)
    charts = explainer_of(model).charts
    assert charts.keys() & LEADS.keys()
    for case in cases(model, drawings):
        winner, rival = case.scores[case.pair]
        lead = rival**2 - winner**2 if model.lowest_wins else winner - rival
        for title in charts.keys() & LEADS.keys():
            shown = LEADS[title](case, charts[title](case))
            assert 0 < shown == pytest.approx(lead, rel=0.01, abs=2e-3), title
        bars = score_bars(case)
        assert bars.winner == (np.argmin if model.lowest_wins else np.argmax)(bars.values)


def test_the_kernels_map_finds_the_stroke_that_decides():
    seven = np.array([[0, 0], [60, 0], [25, 100]], float)
    with_foot = [seven, np.array([[15, 100], [75, 100]], float)]
    model, batch = digitpad.load_model("kernel-svm"), Batch(fit_strokes(with_foot)[None])
    case = Case.of(model, batch, judge(model, batch)[0].scores, "7")
    cells = lead_by_cell(case)
    assert case.names == ["2", "7"] and cells[5:].sum() > 2 * abs(cells[:3].sum())


@pytest.mark.parametrize("method", METHODS)
def test_many_classes_with_odd_names_are_explained_as_text(method):
    images, labels = shapes.many(30, each=6)
    model = digitpad.make_model(method).fit(images, labels)
    explainer = explainer_of(model)
    for case in cases(model, images[::40]):
        assert all(len(chart(case).table()) > 1 for chart in explainer.charts.values())
        formula = explainer.formula(case)
        assert "<i>" not in formula and len(re.findall("&lt;i&gt;", formula)) == 2
        assert model.control.describe(model.value) in formula
        assert len(score_bars(case).names) == 12
