"""scikit-learn's conventions for settings, without depending on scikit-learn."""

import sys
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field, fields
from functools import cache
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

    def set_score_request(self, *, sample_weight: bool | str | None) -> Self:
        """Whether scikit-learn's metadata routing is to pass weights on to `score`."""
        self._metadata_request = self.get_metadata_routing()
        self._metadata_request.score.add_request(param="sample_weight", alias=sample_weight)
        return self

    def get_metadata_routing(self) -> Any:
        from sklearn.utils.metadata_routing import MetadataRequest

        if request := getattr(self, "_metadata_request", None):
            return deepcopy(request)
        request = MetadataRequest(owner=type(self).__name__)
        request.score.add_request(param="sample_weight", alias=None)
        return request

    def __sklearn_tags__(self) -> Any:
        """Only scikit-learn and its users call these three, so it is there to import."""
        from sklearn.utils import ClassifierTags, InputTags, Tags, TargetTags

        return Tags(
            estimator_type="classifier",
            target_tags=TargetTags(required=True),
            classifier_tags=ClassifierTags(),
            input_tags=InputTags(three_d_array=True),
        )


def not_fitted(message: str) -> DigitpadError:
    """Also a `NotFittedError`, for whoever has imported scikit-learn and so could catch one."""
    return (_not_fitted_error() if "sklearn" in sys.modules else DigitpadError)(message)


@cache
def _not_fitted_error() -> type[DigitpadError]:
    from sklearn.exceptions import NotFittedError

    # It has no importable name, so it reaches another process by way of `not_fitted`.
    members = {"__reduce__": lambda error: (not_fitted, error.args)}
    return type("NotFittedError", (DigitpadError, NotFittedError), members)
