"""A card's model, once it is loaded or trained."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from math import inf
from pathlib import Path
from typing import Any, Literal, TypeAlias, TypeVar

import numpy as np

from digitpad.data.choice import DataChoice
from digitpad.data.dataset import Dataset
from digitpad.explain.spectra import Spectrum
from digitpad.features.batch import Batch
from digitpad.ink.fit import SIDE
from digitpad.lab.self_test import SelfTest
from digitpad.lab.training import BUNDLED, MNIST_TEST, SMALL, Recipe
from digitpad.models.model import Model
from digitpad.models.registry import load_model, shipped_model
from digitpad.reading.personal import Personal
from digitpad.reading.verdict import Verdict, glance, judge
from digitpad.state.shown import Card

T = TypeVar("T")
# An experiment arrives in steps: its scores, then its confidence, then every k with its accuracy.
Stage: TypeAlias = Literal["scores", "confidence", "complete"]

QUICK_IMAGES = 1000  # a collection of so few trains in less time than a process takes to start
USUAL_TRAINING = DataChoice("mnist-train")


@dataclass(eq=False)
class Opened:
    card: Card
    model: Model
    stage: Stage = "complete"
    results: dict[Hashable, Any] = field(default_factory=dict)
    _latest: tuple[object, Verdict] | None = field(default=None, init=False)

    @property
    def is_complete(self) -> bool:
        return self.stage == "complete"

    def verdict(self, fitted: Batch, personal: Personal | None) -> Verdict:
        """The latest is kept, since many parts of the window ask for it."""
        model = self.model
        question = fitted, personal, model.value
        if not self._latest or self._latest[0] != question:
            is_early = self.stage == "scores"
            found = glance(model, fitted) if is_early else judge(model, fitted, personal)[0]
            self._latest = question, found
        return self._latest[1]

    def once(self, key: Hashable, compute: Callable[[], T]) -> T:
        """What was worked out about a model is kept for as long as the model is open."""
        if key not in self.results:
            self.results[key] = compute()
        return self.results[key]

    def spectrum(self, index: int, shared: bool = False) -> Spectrum:
        return self.once((index, shared), lambda: Spectrum.of(self.model, index, shared))

    @cached_property
    def has_shared_components(self) -> bool:
        return self.model.shared_components(self.model.learned_) is not None

    @cached_property
    def stops(self) -> Sequence[float]:
        """Of the slider. It ends where every class's singular images do."""
        model = self.model
        own = [model.class_components(model.learned_, i) for i in range(len(model.classes_))]
        rank = max(one.rank if one else inf for one in own)
        return [value for value in model.values if value <= rank] or model.values[:1]

    @cached_property
    def usual_value(self) -> float:
        return self.model.value

    def stop_near(self, value: float) -> int:
        return int(np.abs(np.log(np.divide(self.stops, max(value, 1e-30)))).argmin())

    @property
    def accuracy(self) -> float | None:
        model, measured = self.model, self.model.record.test_accuracy
        known = len(measured) == len(model.values)
        return float(measured[list(model.values).index(model.value)]) if known else None

    @property
    def self_test(self) -> SelfTest | None:
        """Of a collection's model at its present k, once that has been worked out."""
        return self.results.get((SelfTest, self.model.value))

    @property
    def title(self) -> str:
        """Plain words first, the method's name second."""
        model = self.model
        return f"{model.title if self.card.is_shipped else model.name} ({model.method})"

    @property
    def train_data(self) -> DataChoice:
        recipe = self.card.recipe
        return recipe.data if recipe else USUAL_TRAINING

    @property
    def test_data(self) -> DataChoice:
        """What suits it. Its own training set is better than nothing, and gets a warning."""
        recipe = self.card.recipe
        return (recipe.test_data(self.model) or recipe.data) if recipe else MNIST_TEST

    @property
    def is_repeatable(self) -> bool:
        """Whether its card would give the same model again."""
        recipe = self.card.recipe
        return self.is_complete and (
            self.card.is_shipped or bool(recipe and recipe.data.source in BUNDLED)
        )


def load(card: Card) -> Model:
    """A shipped model, or one from a file."""
    return warmed_up(load_model(Path(card.file)) if card.file else copy(shipped_model(card.id)))


def warmed_up(model: Model) -> Model:
    """One reading now does the slow first things, before the pen needs them."""
    judge(model, Batch(np.zeros((1, SIDE, SIDE), np.float32)))
    return model


def train(recipe: Recipe, value: float | None) -> Iterator[tuple[Model, Stage]]:
    data = training_set(recipe.data)
    if is_light(recipe) or recipe.data.collection:
        yield recipe.first_look(data, value, calibrate=False), "scores"
    if not recipe.data.collection:  # which has no test set to wait for
        yield warmed_up(recipe.first_look(data, value, calibrate=True)), "confidence"
    yield warmed_up(recipe.train(data, widest_up_to=inf)), "complete"


def is_light(recipe: Recipe) -> bool:
    """Whether it trains in less time than a process takes to start."""
    is_small = recipe.data.source == "mfeat-train" or (recipe.per_class or inf) <= SMALL
    return is_small and recipe.data.source in BUNDLED


def training_set(choice: DataChoice) -> Dataset:
    """The bundled sets stay in memory, so that an experiment need not wait for them again."""
    if choice.source not in BUNDLED or choice.test_share:
        return choice.load()
    return _bundled(choice.source).only(choice.classes)


@lru_cache(maxsize=len(BUNDLED))
def _bundled(name: str) -> Dataset:
    return DataChoice(name).load()
