"""What a method supplies: its settings, how it learns, and how it scores."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import ClassVar, Generic, TypeVar

import numpy as np

from digitpad.base.arrays import Floats
from digitpad.base.errors import DigitpadError
from digitpad.features.batch import Batch
from digitpad.models import archive
from digitpad.models.components import Components
from digitpad.models.control import NO_CONTROL, Control
from digitpad.models.estimator import Estimator, setting
from digitpad.models.samples import Samples

Learned = TypeVar("Learned")


@dataclass(eq=False, kw_only=True)
class Method(Estimator, ABC, Generic[Learned]):
    """Only `learn` and `apply` are needed. It sees classes as indices from 0 to C − 1."""

    name = ""  # the method's. A model goes by it until it is given a name of its own
    title: ClassVar[str]  # in plain words
    score_name: ClassVar[str] = "score"
    lowest_wins: ClassVar[bool] = False
    classes_apart: ClassVar[bool] = False  # whether a class's score depends on its images alone
    learns: ClassVar[type]  # the dataclass of arrays that `learn` returns
    control: ClassVar[Control] = NO_CONTROL
    pixel_axes: ClassVar[Mapping[str, int]] = {}  # the axes of `arrays` that run over pixels

    straighten: bool = setting(True, "remove slant and even out proportions")
    seed: int = setting(0, "for every random choice")
    sweep: Sequence[float] = ()  # more values of the control that the fitted model must answer

    @abstractmethod
    def learn(self, samples: Samples) -> tuple[Learned, Learned]:
        """What a trial learns without the held-out samples, and what is learned from them all."""

    @abstractmethod
    def apply(self, learned: Learned, batch: Batch, values: Sequence[float]) -> Floats:
        """The scores at each value of the control: (len(values), C, n)."""

    def answerable(self, learned: Learned) -> Sequence[float]:
        """The values of the control that need no new training, in rising order."""
        return self.control.steps

    def widest_sweep(self, per_class: int, shape: tuple[int, int]) -> Sequence[float]:
        """The `sweep` that shows all that the control can do on a small set."""
        return tuple(self.control.steps)

    def best_value(self, learned: Learned) -> float:
        """The control's value when its setting is None."""
        return self.answerable(learned)[-1]

    def rank_at(self, learned: Learned, value: float) -> int:
        """How many components are in use at this value of the control."""
        return int(value)

    def class_components(self, learned: Learned, index: int) -> Components | None:
        """One class's spectrum, if the method has one for each."""
        return None

    def shared_components(self, learned: Learned) -> Components | None:
        """The spectrum that all classes share, if the method has one."""
        return None

    def arrays(self, learned: Learned, value: float) -> dict[str, Floats]:
        """The bases and weights in use, named as in the formulas, for NumPy and MATLAB."""
        return {name.replace(".", "_"): one for name, one in archive.flatten("learned", learned)}

    def values_to_train(self) -> list[float]:
        chosen = getattr(self, self.control.name, None)
        return [*([] if chosen is None else [chosen]), *self.sweep]

    def check_settings(self) -> None:
        if not isinstance(self.seed, Integral) or self.seed < 0:
            raise DigitpadError(f"seed must be a whole number from 0 up, not {self.seed!r}")
        if self.straighten not in (True, False) or np.ndim(self.sweep) != 1:
            raise DigitpadError("straighten must be True or False, and sweep a list of values")
        if self.control.name and getattr(type(self), self.control.name) is not None:
            self.control.check(getattr(self, self.control.name))
        for value in self.values_to_train():
            self.control.check(value)
