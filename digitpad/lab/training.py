"""Training a model for the slider, as the window and the `train` command do."""

from dataclasses import dataclass, field, replace
from typing import Any

from digitpad.base.labels import listing, places_in
from digitpad.base.progress import progress_from
from digitpad.data.choice import DataChoice
from digitpad.data.dataset import Dataset
from digitpad.data.shelf import Drawn
from digitpad.ink.frame import MAX_PIXELS
from digitpad.lab.evaluation import accuracy_on, learned_from
from digitpad.models import fitting
from digitpad.models.library import LONGEST_NAME
from digitpad.models.model import Model
from digitpad.models.registry import make_model

SMALL = 500  # images of a class: up to here, k can run to the full rank
BUNDLED = ("mnist-train", "mfeat-train", "handwriting")
MNIST_TEST = DataChoice("mnist-test", "test")
TEST_SETS = {"mfeat-train": DataChoice("mfeat-test", "test")}


def without_aids(model: Model, source: str) -> dict[str, Any]:
    """Whoever takes only a few images of a bundled set wants to see what just those few do."""
    aids = {"copies", "emphasis"} & model.get_params().keys()
    return dict.fromkeys(aids, False) if source in BUNDLED else {}


@dataclass(frozen=True)
class Recipe:
    """All that it takes to train a model again, as plain data."""

    method: str
    data: DataChoice
    per_class: int | None = None
    settings: dict[str, bool | int | float | str | None] = field(default_factory=dict)

    @property
    def source(self) -> str:
        """The training data, in words."""
        share = self.data.test_share
        parts = {
            self.data.name: True,
            f"only {listing(self.data.classes)}": self.data.classes,
            f"less {share or 0:.0%} for testing": share,
            f"{self.per_class or 0:,} of each": self.per_class,
        }
        return ", ".join(text for text, applies in parts.items() if applies)

    @property
    def suggested_name(self) -> str:
        """What sets it apart. The method is shown beside every name anyway."""
        parts = [
            f"{self.per_class} each" * bool(self.per_class),
            "unstraightened" * (self.settings.get("straighten") is False),
            f"only {listing(self.data.classes, 4)}" * bool(self.data.classes),
        ]
        parts.append(self.data.name * (self.data.source != "mnist-train" or not any(parts)))
        return ", ".join(filter(None, parts))[:LONGEST_NAME]

    def with_settings(self, **settings: Any) -> "Recipe":
        return replace(self, settings=self.settings | settings)

    def untrained(self) -> Model:
        model = make_model(self.method, **self.settings)
        model.set_params(**without_aids(model, self.data.source) | self.settings)
        model.check_settings()
        return model

    def fit(self, model: Model, data: Dataset, calibrate: bool = True) -> Model:
        """`data` is what `self.data` loads."""
        some = data.first(self.per_class)
        order = data.order if isinstance(data, Drawn) else ()
        learned, record = fitting.fit(model, some.images, some.labels, calibrate, order)
        return model.adopt(learned, replace(record, source=self.source))

    def first_look(self, data: Dataset, value: float | None, calibrate: bool) -> Model:
        """Trained for one value of the control only, which is quickest."""
        model = self.untrained()
        if value is not None:
            top = max(model.widest_sweep(MAX_PIXELS, data.images.shape[1:]))
            model.value = min(max(round(value), 1) if model.control.whole else value, top)
        return self.fit(model, data, calibrate)

    def train(self, data: Dataset | None = None, widest_up_to: float = 0) -> Model:
        """A model that answers its k and every smaller stop of the slider, with its accuracy.

        Trained on no more than `widest_up_to` images, it answers the larger stops too.
        """
        model, data = self.untrained(), self.data.load() if data is None else data
        top, counts = max(model.values_to_train(), default=0), data.first(self.per_class).counts()
        model.sweep = tuple(step for step in model.control.steps if step < top)
        if counts.sum() <= widest_up_to:
            rank = int(counts.max()) if counts.max() <= SMALL else 1
            model.sweep = model.widest_sweep(rank, data.images.shape[1:])
        progress_from(0.1, 0.9)(self.fit)(model, data)
        test = self.test_data(model)
        return with_test_accuracy(model, test) if test else model

    def test_data(self, model: Model) -> DataChoice | None:
        """What to test the result on, if there is anything that suits."""
        if self.data.test_share:
            return replace(self.data, part="test")
        if self.data.collection:  # it tests itself, by leaving examples out
            return None
        return TEST_SETS.get(self.data.source) or usual_test_data(model)


# The set-ups of the three studies.
TEXTBOOK = {
    "subspace": Recipe("svd", DataChoice("mnist-train"), 400, {"straighten": False}),
    "pca-svm": Recipe("pca-svm", DataChoice("mnist-train"), None, {"straighten": False}),
    "ridge": Recipe("ridge", DataChoice("mfeat-train"), None, {"straighten": False}),
}


def usual_test_data(model: Model) -> DataChoice | None:
    return MNIST_TEST if model.record.has_digits else None


@progress_from(0.9, 1)
def with_test_accuracy(model: Model, choice: DataChoice = MNIST_TEST) -> Model:
    """Measure what the slider shows: the accuracy on the test images of the model's classes."""
    whole = choice.load()
    test = whole.only(model.record.names, all_needed=False)
    accuracy = accuracy_on(
        model, model.prepare(test.images), places_in(model.classes_, test.labels)
    )
    tested_on = "the held-back part of " * bool(choice.test_share) + choice.name
    tested_on += f" (only {listing(test.classes)})" * (len(test) < len(whole))
    tested_on += ", which it learned from" * learned_from(model, test)
    record = replace(model.record, test_accuracy=accuracy, tested_on=tested_on)
    return model.adopt(model.learned_, record)
