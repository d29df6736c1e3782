"""Where a data set is and how to read it: small enough to hand to another process."""

from dataclasses import dataclass
from pathlib import Path

from digitpad.base.progress import stage
from digitpad.data.dataset import Dataset
from digitpad.data.readers.stored import LabelColumn, Orientation, Part, Shape
from digitpad.data.store import COLLECTION


@dataclass(frozen=True)
class DataChoice:
    """The arguments of `load_dataset`, and which of its images to keep."""

    source: str
    part: Part = "train"
    labels: str | None = None
    orientation: Orientation = "auto"
    label_column: LabelColumn = "auto"
    shape: Shape | None = None
    classes: tuple[str, ...] = ()  # none means all
    test_share: float | None = None  # if given, both parts are cut from the training set

    def __post_init__(self) -> None:
        # JSON gives lists back, which would make a restored choice unequal to the saved one.
        object.__setattr__(self, "classes", tuple(map(str, self.classes)))
        object.__setattr__(self, "shape", self.shape and tuple(self.shape))

    @property
    def name(self) -> str:
        return self.collection or Path(self.source).name

    @property
    def collection(self) -> str:
        """The name of the collection that it explicitly is; empty if it is none."""
        return self.source.removeprefix(COLLECTION) if self.source.startswith(COLLECTION) else ""

    def load(self) -> Dataset:
        from digitpad.data.catalogue import load_dataset  # the window opens without the readers

        with stage(f"Loading {self.name}", 0, 0.1):
            whole = load_dataset(
                self.source,
                self.labels,
                part=self.part if self.test_share is None else "train",
                orientation=self.orientation,
                label_column=self.label_column,
                shape=self.shape,
            )
        chosen = whole.only(self.classes, all_needed=self.part == "train")
        if self.test_share is None:
            return chosen
        train, test = chosen.split(self.test_share)
        return train if self.part == "train" else test
