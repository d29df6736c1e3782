"""What a study is run on."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from digitpad.base.assets import asset
from digitpad.base.labels import DIGIT_NAMES, listing, names_of
from digitpad.data.dataset import Dataset
from digitpad.models.control import parse_values
from digitpad.models.subspace_model import SubspaceModel


@dataclass(frozen=True)
class Plan:
    whole_train: Dataset
    test: Dataset
    per_class: int | None = None
    straighten: bool = False
    seed: int = 0
    ks: Sequence[int] = ()  # instead of the study's usual range

    @cached_property
    def train(self) -> Dataset:
        return self.whole_train.first(self.per_class)

    def published(self, name: str) -> dict[str, Any] | None:
        """The figures under this name in `published.toml`, if they were measured on this data."""
        figures = tomllib.loads(asset("published.toml").read_text("utf-8"))[name]
        same = (
            names_of(self.whole_train.classes) == list(DIGIT_NAMES)
            and self.whole_train.counts().tolist() == figures["train_counts"]
            and self.test.counts().tolist() == figures["test_counts"]
            and list(self.test.images.shape[1:]) == figures["shape"]
            and self.per_class == figures.get("per_class")
        )
        return figures if same and not self.straighten else None

    def describe(self) -> str:
        return (
            f"Trained on {len(self.train):,} images of {self.train.name} and tested on "
            f"{len(self.test):,} of {self.test.name}, "
            f"{'with' if self.straighten else 'without'} straightening. "
            f"The classes are {listing(self.train.classes)}."
        )


def parse_ks(text: str) -> list[int]:
    """'1-30' or '5, 10, 20'; nothing stands for the study's usual range."""
    return sorted(map(int, parse_values(text, SubspaceModel.control))) if text.strip() else []
