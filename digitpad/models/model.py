"""What all methods share: fitting, predicting, confidence and saving."""

import math
import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import ClassVar, Generic, Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from digitpad.base.arrays import DIGITS, Floats, Integers, spread_out
from digitpad.base.errors import DigitpadError
from digitpad.base.progress import stage
from digitpad.explain.charts import Chart
from digitpad.features.batch import Batch
from digitpad.models import archive
from digitpad.models.components import Components
from digitpad.models.confidence import Calibration, anchors_among, softmax
from digitpad.models.control import Control, describe
from digitpad.models.estimator import Estimator, setting
from digitpad.models.explanation import Case
from digitpad.models.images import Images
from digitpad.models.record import Record, fingerprint_count, fingerprints
from digitpad.models.samples import Samples, as_labels

Learned = TypeVar("Learned")


@dataclass(eq=False, kw_only=True)
class Model(Estimator, ABC, Generic[Learned]):
    """A method fills in the class variables and the abstract functions; the rest follows."""

    name: ClassVar[str]
    title: ClassVar[str]
    control: ClassVar[Control]
    score_name: ClassVar[str]
    lowest_wins: ClassVar[bool] = False
    learns: ClassVar[type]  # the dataclass of arrays that `learn` returns

    straighten: bool = setting(True, "remove slant and even out proportions")
    seed: int = setting(0, "for every random choice")
    sweep: Sequence[float] = ()  # more values of the control that the fitted model must answer

    @abstractmethod
    def learn(self, samples: Samples) -> tuple[Learned, Learned]:
        """What is learned without the held-out samples, and what is learned from them all."""

    @abstractmethod
    def apply(self, learned: Learned, batch: Batch, values: Sequence[float]) -> Floats:
        """The scores at each value of the control: (len(values), 10, n)."""

    @abstractmethod
    def answerable(self, learned: Learned) -> Sequence[float]:
        """The values of the control that need no new training, in rising order."""

    @abstractmethod
    def components(self, digit: int) -> Components: ...

    @abstractmethod
    def coefficients(self, batch: Batch, digit: int) -> Floats:
        """(n, r): where the images lie along `components(digit)`."""

    @abstractmethod
    def parts(self, case: Case) -> Floats:
        """Terms that add up to the winner's lead in score (in its square, if lowest wins)."""

    @abstractmethod
    def explanations(self) -> dict[str, Callable[[Case], Chart]]:
        """Ways to show why, by title."""

    @abstractmethod
    def how_it_works(self, case: Case) -> str:
        """A few sentences of HTML, with the formula and this case's numbers."""

    def arrays(self) -> dict[str, Floats]:
        """The bases and weights in use, named as in the formulas, for NumPy and MATLAB."""
        return dict(archive.flatten("learned", self.learned_))

    def check_settings(self) -> None:
        if not isinstance(self.seed, Integral) or self.seed < 0:
            raise DigitpadError(f"seed must be a whole number from 0 up, not {self.seed!r}")
        if self.straighten not in (True, False) or np.ndim(self.sweep) != 1:
            raise DigitpadError("straighten must be True or False, and sweep a list of values")
        for value in self.values_to_train():
            self.control.check(value)

    def values_to_train(self) -> list[float]:
        """The values of the control to train for."""
        return [getattr(self, self.control.name), *self.sweep]

    def best_value(self) -> float:
        """The control's value when its setting is None."""
        return self.values[-1]

    def rank_at(self, value: float) -> int:
        """How many components are in use at this value of the control."""
        return int(value)

    def fit(self, images: ArrayLike, labels: ArrayLike) -> Self:
        """Learn from (n, h, w) or (n, h·w) images on any usual scale."""
        self.check_settings()
        samples = Samples.of(images, labels, self.seed)
        with stage(f"Training {self.name}", 0, 0.95):
            trial, learned = self.learn(samples)
        classes, count = np.unique(samples.labels), len(samples.labels)
        with stage("Calibrating", 0.95, 1):
            calibration = self._calibrate(trial, samples, classes)
            prints = samples.images.table(fingerprints, spread_out(count, fingerprint_count(count)))
        return self.adopt(
            learned, Record(samples.images.frame, classes, count, prints, calibration)
        )

    def adopt(self, learned: Learned, record: Record) -> Self:
        """Take on the results of training with the present settings."""
        self.learned_, self.record_, self.trained_with_ = learned, record, self._fixed_settings()
        self.n_features_in_ = math.prod(record.frame.shape)
        return self

    def _fixed_settings(self) -> dict[str, object]:
        live = (self.control.name, "sweep")
        return {name: value for name, value in self.get_params().items() if name not in live}

    def _calibrate(self, trial: Learned, samples: Samples, classes: Integers) -> Calibration:
        held = np.flatnonzero(samples.held_out)
        if not len(held):
            return Calibration.cautious()
        anchors = anchors_among(self.answerable(trial))
        scores = samples.images.map(lambda batch: self.apply(trial, batch, anchors), held)
        evidence = self._evidence(np.concatenate(list(scores), axis=2)[:, classes])
        return Calibration.fit(anchors, evidence, np.searchsorted(classes, samples.labels[held]))

    def _evidence(self, scores: Floats) -> Floats:
        # Residuals grow with the amount of ink, so it is their ratios that tell.
        return -np.log(scores + 1e-3) if self.lowest_wins else scores

    @property
    def record(self) -> Record:
        if not hasattr(self, "record_"):
            raise DigitpadError(f"this {self.name} model is not trained yet; call fit first")
        if self._fixed_settings() != self.trained_with_:
            raise DigitpadError(
                f"only {self.control.name} can change after training; call fit again"
            )
        return self.record_

    @property
    def classes_(self) -> Integers:
        return self.record_.classes

    @property
    def values(self) -> Sequence[float]:
        """The slider's stops."""
        return self.answerable(self.learned_)

    @property
    def value(self) -> float:
        """The control's current setting."""
        chosen = getattr(self, self.control.name)
        return self.best_value() if chosen is None else chosen

    @value.setter
    def value(self, value: float) -> None:
        setattr(self, self.control.name, value)

    @property
    def setting(self) -> str:
        return f"{self.control.name} = {self.value:g}"

    def check_value(self, value: float) -> None:
        self.control.check(value)
        if self.control.whole and value not in self.values:
            name = self.control.name
            raise DigitpadError(
                f"{name} = {value} is out of range: this {self.name} model answers {name} = "
                f"{describe(self.values)}, and any other needs new training"
            )

    def prepare(self, images: ArrayLike) -> Images:
        return Images.of(images, self.record.frame)

    def scores(self, batch: Batch, values: Sequence[float]) -> Floats:
        """(len(values), 10, n), with NaN for digits that the model never saw."""
        for value in values:
            self.check_value(value)
        scores = self.apply(self.learned_, batch, values)
        if len(self.classes_) < DIGITS:
            scores[:, np.setdiff1d(np.arange(DIGITS), self.classes_)] = np.nan
        return scores

    def winners(self, scores: Floats) -> Integers:
        """(values, 10, n) → (values, n)."""
        seen = scores if len(self.classes_) == DIGITS else scores[:, self.classes_]
        return self.classes_[seen.argmin(axis=1) if self.lowest_wins else seen.argmax(axis=1)]

    def logits(self, scores: Floats, value: float) -> Floats:
        """Scores of any shape → calibrated log-odds, −∞ for digits that the model never saw."""
        logits = self.record.calibration.beta(value) * self._evidence(scores)
        return np.where(np.isnan(logits), -np.inf, logits)

    def predict_sweep(self, images: ArrayLike, values: Sequence[float]) -> Integers:
        """The answers at several values of the control, in one pass: (n, len(values))."""
        if np.ndim(values) != 1 or not len(values):
            raise DigitpadError(f"expected a list of values of {self.control.name}, not {values!r}")
        return self.prepare(images).table(
            lambda batch: self.winners(self.scores(batch, values)).T.astype(np.int8)
        )

    def predict(self, images: ArrayLike) -> Integers:
        return self.predict_sweep(images, [self._trained_value()])[:, 0].astype(np.intp)

    def decision_function(self, images: ArrayLike) -> Floats:
        """(n, classes), highest wins, so residuals are negated. For two classes, (n,)."""
        scores = self._score_table(images) * (-1 if self.lowest_wins else 1)
        return scores[:, 1] - scores[:, 0] if len(self.classes_) == 2 else scores

    def predict_proba(self, images: ArrayLike) -> Floats:
        """(n, classes) calibrated probabilities."""
        return softmax(self.logits(self._score_table(images), self.value).astype(float))

    def score(self, images: ArrayLike, labels: ArrayLike) -> float:
        """The share of right answers."""
        answers = self.predict(images)
        return float((answers == as_labels(labels, len(answers))).mean())

    def save(self, path: str | os.PathLike[str]) -> None:
        self._trained_value()
        parts = {"record": self.record, "learned": self.learned_}
        archive.write(path, {"method": self.name, "settings": self.get_params()}, parts)

    def _trained_value(self) -> float:
        _ = self.record
        self.check_value(self.value)
        return self.value

    def _score_table(self, images: ArrayLike) -> Floats:
        value = self._trained_value()
        return self.prepare(images).table(lambda b: self.scores(b, [value])[0, self.classes_].T)
