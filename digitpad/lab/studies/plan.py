"""What a study is run on."""

import tomllib
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from digitpad.base.assets import asset
from digitpad.data.dataset import Dataset


@dataclass(frozen=True)
class Plan:
    whole_train: Dataset
    test: Dataset
    per_class: int | None = None
    straighten: bool = False
    seed: int = 0

    @cached_property
    def train(self) -> Dataset:
        return self.whole_train.first(self.per_class)

    def published(self, name: str) -> dict[str, Any] | None:
        """The figures under this name in `published.toml`, if they were measured on this data."""
        figures = tomllib.loads(asset("published.toml").read_text("utf-8"))[name]
        same = (
            self.whole_train.counts().tolist() == figures["train_counts"]
            and self.test.counts().tolist() == figures["test_counts"]
            and list(self.test.images.shape[1:]) == figures["shape"]
            and self.per_class == figures.get("per_class")
        )
        return figures if same and not self.straighten else None

    def describe(self) -> str:
        return (
            f"Trained on {len(self.train):,} images of {self.train.name} and tested on "
            f"{len(self.test):,} of {self.test.name}, "
            f"{'with' if self.straighten else 'without'} straightening."
        )
