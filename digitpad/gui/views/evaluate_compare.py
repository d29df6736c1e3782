"""The open models on the same images, down to those on which two of them disagree."""

from dataclasses import replace
from typing import Any

from digitpad.base.errors import DigitpadError
from digitpad.gui.charts.chart_view import ChartView
from digitpad.gui.kit.layout import ElidedLabel, Panel, choice, column, label, offer, row, yielding
from digitpad.gui.views.evaluate_page import ExperimentPage
from digitpad.gui.widgets.image_gallery import ImageGallery
from digitpad.gui.widgets.model_ticks import ModelTicks
from digitpad.gui.workspace import Workspace
from digitpad.lab import comparison
from digitpad.lab.evaluation import Evaluation, familiarity
from digitpad.lab.self_test import fairly_evaluated
from digitpad.state.opened import Opened


class ComparePage(ExperimentPage):
    doing = "Comparing the models"
    experiment = fairly_evaluated
    is_heavy = False

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.chart, self.table, self.images = ChartView(), ChartView(), ImageGallery(workspace)
        self.note, self.models = ElidedLabel("muted"), ModelTicks(self.session)
        self.first, self.second = (
            yielding(choice(f"The {n} model", ())) for n in ("first", "second")
        )
        self.first.activated.connect(lambda _: self.session.choose(self.first.currentData()))
        self.second.activated.connect(
            lambda _: self.session.update(versus=self.second.currentData())
        )
        self.tally = label(role="muted", wrap=True)
        left = column(
            (Panel("Errors", (self.chart, 1), row((self.note, 1), self.models)), 3),
            (Panel("Figures", (self.table, 1)), 2),
        )
        pair = row((self.first, 1), label("against"), (self.second, 1))
        right = Panel("Disagreements", pair, (self.images, 1), self.tally)
        self.setLayout(column(self.warning, (row((left, 6), (right, 5)), 1)))

    def clear(self, hint: str) -> None:
        super().clear(hint)
        self.tally.clear()
        self.note.clear()

    def display(self, results: list[tuple[Opened, Any]]) -> None:
        named = [replace(evaluation, name=opened.title) for opened, evaluation in results]
        try:
            evaluations = comparison.on_common_classes(named)
        except DigitpadError:
            self.clear(
                "No test image is of a class that all these models know. "
                "Choose other test data, or fewer models."
            )
            return
        self.warn(familiarity([one.name for one in evaluations if one.familiar]))
        self.chart.display(comparison.comparison_plot(evaluations))
        self.table.display(comparison.comparison_table(evaluations))
        is_part = len(evaluations[0].rows) < len(self.test_set)
        models, left_out = self.session.models, self.session.state.left_out
        absent = [o for n, o in models.items() if n not in left_out and o not in self.subjects()]
        strangers = ", ".join(o.model.name for o in absent if not self.can_mean_the_same(o))
        others = ", ".join(o.model.name for o in absent if self.can_mean_the_same(o))
        notes = {
            "Only the classes that all of them know.": is_part,
            f"With other classes: {others}.": others,
            f"Other collections join once you choose a test set: {strangers}.": strangers,
        }
        self.note.show_text(" ".join(note for note, applies in notes.items() if applies))
        self._show_pair(
            {opened.card.id: one for (opened, _), one in zip(results, evaluations, strict=True)}
        )

    def _show_pair(self, by_card: dict[str, Evaluation]) -> None:
        first = next(name for name in (self.session.card.id, *by_card) if name in by_card)
        others = [name for name in by_card if name != first]
        second = next((n for n in (self.session.state.versus, *others[::-1]) if n in others), None)
        for box, offered, picked in (
            (self.first, list(by_card), first),
            (self.second, others, second),
        ):
            offer(box, {name: by_card[name].name for name in offered}, picked)
        if second is None:
            self.images.clear("It takes two models to disagree.")
            self.tally.clear()
            return
        one, other = by_card[first], by_card[second]
        rows, readings = comparison.disagreements(one, other)
        captions = [f"{truth}: {a} | {b}" for truth, a, b in readings]
        self.images.show_rows(self.test_set, rows, "Where they disagree", captions)
        wins = [sum(reading[0] == reading[side] for reading in readings) for side in (1, 2)]
        self.tally.setText(
            f"Under each image: its class, then the two answers. {one.name} is right on "
            f"{wins[0]:,} of them, and {other.name} on {wins[1]:,}."
        )
