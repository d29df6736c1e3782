"""A page that tests models in the background. It fills in as results arrive, and they are kept."""

from collections.abc import Callable, Hashable
from copy import copy
from functools import partial
from typing import Any

from digitpad.base.errors import DigitpadError
from digitpad.data.choice import DataChoice
from digitpad.data.dataset import Dataset
from digitpad.gui.kit.layout import label
from digitpad.gui.views.view import View
from digitpad.gui.workspace import Workspace, delayed
from digitpad.lab.experiments import for_each
from digitpad.state.lesson_file import EVERYWHERE
from digitpad.state.opened import Opened

SETTLING = 250  # ms; a slider on its way starts nothing


class ExperimentPage(View):
    doing: str  # for the status bar
    experiment: Callable[..., Any]  # a model and the data sets → a result
    is_heavy = True  # enough to be worth a process of its own

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.warning = label(role="warning", wrap=True)
        self.warning.hide()
        self._test_sets: dict[Hashable, Dataset] = {}
        self._asked: list[tuple[Opened, Hashable]] = []
        self._problem = ""
        self._soon = delayed(self, SETTLING, self._start)
        self._was_busy = False
        workspace.tasks.changed.connect(self._notice_the_end)

    def subjects(self) -> list[Opened]:
        """The models to test: the chosen one, and those that have classes in common with it."""
        session = self.session
        ticked = [one for name, one in session.models.items() if name not in session.state.left_out]
        ticked, kept = ticked or list(session.models.values()), []
        common = set(session.model.record.names if session.model else ())
        for one in filter(self.can_mean_the_same, ticked):
            if len(shared := common.intersection(one.model.record.names)) > 1:
                common = shared
                kept.append(one)
        return kept

    def choices(self) -> tuple[DataChoice, ...]:
        """The data sets, with the test set last."""
        return (self.session.test_data,)

    def depends_on(self, opened: Opened) -> Hashable:
        return opened.model.value

    def display(self, results: list[tuple[Opened, Any]]) -> None:
        raise NotImplementedError

    @property
    def test_set(self) -> Dataset:
        return self._test_sets[self._data_key()]

    def warn(self, *texts: str) -> None:
        self.warning.setText("\n".join(filter(None, texts)))
        self.warning.setVisible(any(texts))

    def abandon(self) -> None:
        """The user has turned to another page, which should not have to wait for this one."""
        self._asked = []
        self.workspace.tasks.cancel(self.doing)

    def run(self) -> None:
        """Again from the start: the files may have changed."""
        for opened in self.session.models.values():
            opened.results.pop(self._key(opened), None)
        self.abandon()
        self.session.changed()

    def refresh(self) -> None:
        found = [(one, one.results.get(self._key(one))) for one in self._ready()]
        missing = [(one, self._key(one)) for one, result in found if result is None]
        if any(job not in self._asked for job in missing):
            self._asked, self._problem = missing, ""
            self._soon.start()
            self.workspace.tasks.cancel(self.doing)
        complaints = [str(result) for _, result in found if isinstance(result, DigitpadError)]
        results = [pair for pair in found if pair[1] and not isinstance(pair[1], DigitpadError)]
        if missing and not self._is_busy():
            complaints.append(self._problem or "Stopped. Press Run to go on.")
        self.warn()
        if results:
            self.display(results)
            self.warn(self.warning.text(), *complaints)
        else:
            status = self.workspace.loader.status(self.session.card)
            is_training = not all(one.is_complete for one in self.subjects())
            waiting = "Training…" if is_training else f"{self.doing}…"
            idle = waiting if self.subjects() else "None of the ticked models has these classes."
            self.clear("\n".join(complaints) or status or idle)

    def can_mean_the_same(self, one: Opened) -> bool:
        """Two collections may call different symbols A. Choosing a test set says they agree."""
        both = {self.session.card.collection, one.card.collection}
        are_strangers = all(both) and len(both) > 1 and not one.model.record.has_digits
        return not are_strangers or bool(self.session.state.test_data)

    def _ready(self) -> list[Opened]:
        cards = {card.id: card for card in self.session.state.cards}
        status = self.workspace.loader.status
        return [
            one for one in self.subjects() if one.is_complete and not status(cards[one.card.id])
        ]

    def _data_key(self) -> Hashable:
        shelf, choices = self.session.taught.shelf, self.choices()
        return choices, tuple(shelf.edition(choice.name) for choice in choices)

    def _key(self, opened: Opened) -> Hashable:
        return self.doing, self._data_key(), self.depends_on(opened)

    def _is_busy(self) -> bool:
        return self._soon.isActive() or self.doing in self.workspace.tasks.jobs

    def _start(self) -> None:
        # Something may have changed while this page was hidden.
        self._asked = [(one, key) for one, key in self._asked if key == self._key(one)]
        waiting, data_key = iter(self._asked), self._data_key()

        def take(result: Any) -> None:
            if isinstance(result, Dataset):
                self._test_sets[data_key] = result
            else:
                opened, key = next(waiting)
                opened.results[key] = result
            self.session.changed()

        def fail(error: Exception) -> None:
            self._problem = str(error)

        if models := [copy(one.model) for one, _ in self._asked]:
            work = partial(for_each, type(self).experiment, models, *self.choices())
            is_heavy = self.is_heavy or self.session.test_data.source not in EVERYWHERE
            self.workspace.tasks.run(self.doing, work, take, fail, self.doing, is_heavy)

    def _notice_the_end(self) -> None:
        if self._was_busy and not self._is_busy():
            self.session.changed()
        self._was_busy = self._is_busy()
