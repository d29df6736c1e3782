"""Everything that the window shows. Widgets read it and call it; it knows nothing of them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np

from digitpad.data.bundled import mnist
from digitpad.data.choice import DataChoice
from digitpad.features.batch import Batch
from digitpad.gui.lessons import Lessons
from digitpad.gui.sketch import Ink, Sketch
from digitpad.models.explanation import Case
from digitpad.models.model import Model
from digitpad.models.registry import DEFAULT_METHOD, METHODS
from digitpad.reading.verdict import Verdict, in_frame, judge

SHIPPED = "shipped"
PEN_WIDTHS = range(2, 41)  # in canvas units

test_digits = cache(lambda: mnist("test"))


@cache
def test_batch(digit: int) -> Batch:
    """The first 120 test images of a digit."""
    test = test_digits()
    return Batch(np.stack([test.image(row) for row in np.flatnonzero(test.labels == digit)[:120]]))


@dataclass(frozen=True)
class Answer:
    """What every method makes of the square canvas."""

    fitted: Batch
    verdicts: dict[str, Verdict]


class Session:
    def __init__(self, changed: Callable[[], None]) -> None:
        self.changed = changed
        self.sketch = Sketch(changed)
        self.models: dict[str, Model] = {}
        self.origins: dict[str, str] = {}  # where each method's model came from
        self.absent: dict[str, str] = {}  # why a method has no model
        self.method = DEFAULT_METHOD
        self.lessons = Lessons()
        self.test_data = DataChoice("mnist-test", "test")
        self.several: tuple[Ink | None, str] = (None, "")  # ink found to be a number, and its text
        self.pen = 18
        self.erasing = False
        self.show_pixels = False
        self.log_scale = False
        self.pinned: int | None = None  # the class on show, if it is not to follow the answer
        self.rival: int | None = None  # the digit to explain against, if not the runner-up
        self._answer: tuple[object, Answer | None] = (None, None)
        self._rng = np.random.default_rng()

    def update(self, **values: object) -> None:
        for name, value in values.items():
            setattr(self, name, value)
        self.changed()

    @property
    def model(self) -> Model | None:
        """The chosen method's; None while it loads."""
        return self.models.get(self.method)

    def ordered_models(self) -> list[Model]:
        return [self.models[name] for name in METHODS if name in self.models]

    def model_that(self, suits: Callable[[Model], bool]) -> Model | None:
        """The chosen method's model if it suits, or else the first that does."""
        models = sorted(self.ordered_models(), key=lambda model: model is not self.model)
        return next(filter(suits, models), None)

    def set_pen(self, width: int) -> None:
        self.update(pen=min(max(width, PEN_WIDTHS[0]), PEN_WIDTHS[-1]))

    def toggle_following(self) -> None:
        self.update(pinned=self.shown_class if self.pinned is None else None)

    def use(self, model: Model, origin: str) -> None:
        self.models[model.name], self.origins[model.name] = model, origin
        self.changed()

    def set_step(self, step: int) -> None:
        """Move k (or c) to a stop of the slider."""
        if model := self.model:
            model.value = model.values[min(max(step, 0), len(model.values) - 1)]
            self.changed()

    @property
    def step(self) -> int:
        model = self.model
        return int(np.abs(np.subtract(model.values, model.value)).argmin()) if model else 0

    def set_rank(self, rank: float) -> None:
        """Move k (or c) to the stop that keeps nearest to this many components."""
        if model := self.model:
            misses = [abs(model.rank_at(value) - rank) for value in model.values]
            self.set_step(min(range(len(misses)), key=lambda i: (misses[i], abs(i - self.step))))

    def load_test_digit(self, digit: int | None = None) -> None:
        test = test_digits()
        row = self._rng.choice(
            np.flatnonzero(test.labels == digit) if digit is not None else len(test)
        )
        caption = f"MNIST test image {row:,}, a {test.labels[row]}"
        self.sketch.load(Ink.of_image(test.image(row), caption))

    @property
    def answer(self) -> Answer | None:
        """None for an empty canvas. Worked out when first asked for, so it is never stale."""
        ink = self.sketch.ink
        key = (ink, self.pen, self.lessons, [(m, m.value) for m in self.models.values()])
        if key != self._answer[0]:
            self._answer = key, None if ink.blank else self._read(ink)
        return self._answer[1]

    def _read(self, ink: Ink) -> Answer:
        fitted, personal = Batch(ink.fitted(self.pen)[None]), self.lessons.personal
        return Answer(fitted, {n: judge(m, fitted, personal)[0] for n, m in self.models.items()})

    @property
    def number(self) -> str:
        """The text on the square canvas if it is several digits, and else empty."""
        ink, text = self.several
        if ink is not self.sketch.ink:
            return ""
        answer, personal = self.answer, self.lessons.personal
        return "" if answer and personal and personal.familiarity(answer.fitted) > 0.9 else text

    @property
    def verdict(self) -> Verdict | None:
        return answer.verdicts.get(self.method) if (answer := self.answer) else None

    @property
    def case(self) -> Case | None:
        """The method's own winner against the rival, before the user's digits have their say."""
        model, answer, verdict = self.model, self.answer, self.verdict
        if not (model and answer and verdict):
            return None
        scores = verdict.scores
        winner, second = np.argsort(scores if model.lowest_wins else -scores, kind="stable")[:2]
        picked = self.rival is not None and self.rival != winner and self.rival in model.classes_
        rival = self.rival if picked and self.rival is not None else int(second)
        return Case(in_frame(model, answer.fitted), model.value, scores, int(winner), rival)

    @property
    def shown_class(self) -> int:
        known = self.model.classes_.tolist() if self.model else [0]
        wishes = (self.pinned, self.verdict.digit if self.verdict else None, 3, known[0])
        return next(digit for digit in wishes if digit is not None and digit in known)
