"""A method once it is trained: labels come in and go out here, and indices stay inside."""

import math
import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from digitpad.base.arrays import Array, Floats, Integers
from digitpad.base.errors import DigitpadError
from digitpad.base.labels import Label, as_labels, places_in
from digitpad.base.linalg import highest
from digitpad.base.parallel import chunks
from digitpad.features.batch import Batch
from digitpad.models import archive, fitting
from digitpad.models.components import Components
from digitpad.models.confidence import evidence_of, softmax
from digitpad.models.control import describe_all
from digitpad.models.estimator import not_fitted
from digitpad.models.images import Images
from digitpad.models.method import Learned, Method
from digitpad.models.model_display import model_html
from digitpad.models.record import Record

SCORES_AT_ONCE = 8_000_000  # so that many classes at many k stay within memory


@dataclass(eq=False, kw_only=True)
class Model(Method[Learned]):
    @property
    def method(self) -> str:
        return type(self).name

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from (n, h, w) or (n, h·w) images on any scale, with labels of any kind."""
        return self.adopt(*fitting.fit(self, X, y))

    def adopt(self, learned: Learned, record: Record) -> Self:
        """Take on the results of training with the present settings."""
        self.learned_, self.record_, self.trained_with_ = learned, record, self._fixed_settings()
        self.classes_, self.n_features_in_ = record.classes, math.prod(record.frame.shape)
        return self

    def predict(self, X: ArrayLike) -> Array:
        return self.predict_sweep(X, [self.value])[:, 0]

    def predict_sweep(self, X: ArrayLike, values: Sequence[float]) -> Array:
        """The answers at several values of the control, in one pass: (n, len(values))."""
        return self.record.classes[self.winners(self.prepare(X), values)]

    def decision_function(self, X: ArrayLike) -> Floats:
        """(n, classes), highest wins, so residuals are negated. For two classes, (n,)."""
        scores = self._score_table(X) * (-1 if self.lowest_wins else 1)
        return scores[:, 1] - scores[:, 0] if len(self.classes_) == 2 else scores

    def predict_proba(self, X: ArrayLike) -> Floats:
        """(n, classes) calibrated probabilities."""
        return softmax(self.logits(self._score_table(X)).astype(float))

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """The share of right answers."""
        answers = self.winners(self.prepare(X), [self.value])[:, 0]
        right = answers == places_in(self.classes_, as_labels(y, len(answers)))
        weights = np.ones(len(right)) if sample_weight is None else np.asarray(sample_weight, float)
        if weights.shape != right.shape or not 0 < weights.sum() < np.inf:
            raise DigitpadError("sample_weight must be a number for each image, and not all zero")
        return float(np.average(right, weights=weights))

    def components(self, label: Label) -> Components:
        """The class's singular values and images, or those that it shares with the others."""
        own = self.class_components(self.learned_, self.record.index_of(label))
        if components := own or self.shared_components(self.learned_):
            return components
        raise DigitpadError(f"{self.method} has no singular values")

    def save(self, path: str | os.PathLike[str]) -> None:
        self.check_value(self.value)
        header = {"name": self.name, "method": self.method, "settings": self.get_params()}
        archive.write(path, header, {"record": self.record, "learned": self.learned_})

    @property
    def record(self) -> Record:
        if not hasattr(self, "record_"):
            raise not_fitted(f"this {self.method} model is not trained yet; call fit first")
        if not self.trained_with_.items() <= vars(self).items():
            live = f"only {self.control.name}" if self.control.name else "no setting"
            raise DigitpadError(f"{live} can change after training; call fit again")
        return self.record_

    @property
    def values(self) -> Sequence[float]:
        """The slider's stops."""
        return self.answerable(self.learned_)

    @property
    def value(self) -> float:
        """The control's current setting."""
        _ = self.record
        chosen = getattr(self, self.control.name, None)
        return self.best_value(self.learned_) if chosen is None else chosen

    @value.setter
    def value(self, value: float) -> None:
        if self.control.name:
            setattr(self, self.control.name, value)

    def check_value(self, value: float) -> None:
        self.control.check(value)
        if self.control.whole and value not in self.values:
            name = self.control.name
            raise DigitpadError(
                f"{name} = {value} is out of range: this {self.method} model answers {name} = "
                f"{describe_all(self.values)}, and any other needs new training"
            )

    def prepare(self, images: ArrayLike) -> Images:
        return Images.of(images, self.record.frame)

    def scores(self, batch: Batch, values: Sequence[float]) -> Floats:
        """(len(values), C, n)."""
        for value in values:
            self.check_value(value)
        return self.apply(self.learned_, batch, values)

    def winners(self, images: Images, values: Sequence[float]) -> Integers:
        """The winning class's index at each value of the control: (n, len(values))."""
        if np.ndim(values) != 1 or not len(values):
            raise DigitpadError(f"expected a list of values of {self.control.name}, not {values!r}")
        for value in values:
            self.check_value(value)
        return images.table(lambda batch: self.winners_in(batch, values).T)

    def winners_in(self, batch: Batch, values: Sequence[float]) -> Integers:
        """(len(values), n). A method may know a quicker way than through all its scores."""
        sign, classes = -1 if self.lowest_wins else 1, len(self.classes_)
        groups = chunks(len(values), max(1, SCORES_AT_ONCE // (classes * len(batch))))
        scores = (self.apply(self.learned_, batch, values[group]) for group in groups)
        return np.vstack([highest(sign * some) for some in scores])

    def logits(self, scores: Floats) -> Floats:
        """Scores at the current value of the control → calibrated log-odds."""
        return self.record.calibration.beta(self.value) * evidence_of(scores, self.lowest_wins)

    def _repr_html_(self) -> str:
        return model_html(self)

    def _score_table(self, images: ArrayLike) -> Floats:
        value = self.value
        return self.prepare(images).table(lambda batch: self.scores(batch, [value])[0].T)

    def _fixed_settings(self) -> dict[str, object]:
        live = (self.control.name, "sweep")
        return {name: value for name, value in self.get_params().items() if name not in live}
