"""Where a data set is and how to read it: small enough to hand to another process."""

from dataclasses import asdict, dataclass
from pathlib import Path

from digitpad.base.progress import stage
from digitpad.data.dataset import Dataset
from digitpad.data.readers.stored import LabelColumn, Orientation, Part, Shape


@dataclass(frozen=True)
class DataChoice:
    """The arguments of `load_dataset`."""

    source: str
    part: Part = "train"
    labels: str | None = None
    orientation: Orientation = "auto"
    label_column: LabelColumn = "auto"
    shape: Shape | None = None

    @property
    def name(self) -> str:
        return Path(self.source).name

    def load(self) -> Dataset:
        from digitpad.data.catalogue import load_dataset  # the window opens without the readers

        with stage(f"Loading {self.name}", 0, 0.1):
            return load_dataset(**asdict(self))
