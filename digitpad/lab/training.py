"""Training a model for the slider, as the window and the `train` command do."""

from typing import Any

from digitpad.base.progress import stage
from digitpad.data.dataset import Dataset
from digitpad.lab.evaluation import with_test_accuracy
from digitpad.models.model import Model
from digitpad.models.registry import make_model


def train(method: str, data: Dataset, **settings: Any) -> Model:
    """A model that answers its k and every smaller stop of the slider."""
    model = make_model(method, **settings)
    model.check_settings()
    top = max(model.values_to_train(), default=0)
    model.set_params(sweep=tuple(step for step in model.control.steps if step < top))
    with stage(f"Training {method}", 0, 0.9):
        model.fit(data.images, data.labels)
    with stage("Measuring accuracy", 0.9, 1):
        return with_test_accuracy(model)
