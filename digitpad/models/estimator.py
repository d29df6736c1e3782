"""scikit-learn's conventions for settings, without depending on scikit-learn."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Self

from digitpad.base.errors import DigitpadError


def setting(default: Any, help: str, choices: Sequence[str] = ()) -> Any:
    """A field with the words that the commands and the window show beside it."""
    return field(default=default, metadata={"help": help, "choices": choices})


@dataclass(eq=False, kw_only=True)
class Estimator:
    """The dataclass fields are the settings. The constructor only stores them."""

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {one.name: getattr(self, one.name) for one in fields(self)}

    def set_params(self, **settings: Any) -> Self:
        known = self.get_params()
        for name in settings.keys() - known.keys():
            raise DigitpadError(f"{type(self).__name__} has no setting {name}")
        vars(self).update(settings)
        return self

    def __sklearn_tags__(self) -> Any:
        """Only scikit-learn calls this, so it is there to import."""
        from sklearn.utils import ClassifierTags, InputTags, Tags, TargetTags

        return Tags(
            estimator_type="classifier",
            target_tags=TargetTags(required=True),
            classifier_tags=ClassifierTags(),
            input_tags=InputTags(three_d_array=True),
        )
