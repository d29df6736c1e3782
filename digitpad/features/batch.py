"""Images, with whatever has been computed from them so far."""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from digitpad.base.arrays import Floats
from digitpad.features.gradients import gradient_features
from digitpad.ink.straighten import straighten

T = TypeVar("T")


class Batch:
    """Methods that read the same batch share its straightening and its gradients."""

    def __init__(self, images: Floats) -> None:
        self.plain = images  # (n, h, w), from 0 to 1
        self._known: dict[object, Any] = {}

    def __len__(self) -> int:
        return len(self.plain)

    def images(self, straight: bool) -> Floats:
        return self._once("straight", lambda: straighten(self.plain)) if straight else self.plain

    def pixels(self, straight: bool) -> Floats:
        """(n, h·w)."""
        return self.images(straight).reshape(len(self), -1)

    def gradients(self, straight: bool) -> Floats:
        """(n, 512), at unit length."""
        return self._once(("gradients", straight), lambda: gradient_features(self.images(straight)))

    def both_gradients(self) -> Floats:
        """(n, 1024), at unit length: straightening helps most digits and hurts a few."""
        both = np.hstack([self.gradients(True), self.gradients(False)])
        both *= np.float32(np.sqrt(0.5))
        return both

    def remember(self, work: Callable[["Batch"], T]) -> T:
        """`work(self)`, computed once."""
        return self._once(work, lambda: work(self))

    def derived(self, change: Callable[[Floats], Floats]) -> "Batch":
        """The changed images as a batch, made once; this one, if `change` leaves them alone."""
        images = self._once(change, lambda: change(self.plain))
        return self if images is self.plain else self._once((change, Batch), lambda: Batch(images))

    def provide(self, change: Callable[[Floats], Floats], images: Floats) -> None:
        """Say what `derived(change)` is to hold."""
        self._known[change] = images

    def _once(self, key: object, compute: Callable[[], T]) -> T:
        if key not in self._known:
            self._known[key] = compute()
        return self._known[key]
