"""Model files of format version 1, which had a place for each of the ten digits, seen or not."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from digitpad.base.arrays import DIGITS, Array
from digitpad.base.labels import listing
from digitpad.features.shapes import shape_features

# By a field that tells what was learned: the arrays with a place for each digit, and its axis.
BY_DIGIT = {
    "bases": {"bases": 0, "singular_values": 0, "energies": 0, "pictures": 0},
    "losses": {"weights": 1},
    "centres": {"weights": 2},
    "means": {"means": 0, "path.targets": 0},
}


def from_version_1(arrays: dict[str, Array], families: Sequence[str]) -> dict[str, Any]:
    digits, upgraded = arrays["record.classes"], dict(arrays)
    axes = next((axes for sign, axes in BY_DIGIT.items() if f"learned.{sign}" in arrays), {})
    for field, axis in axes.items():
        if (name := f"learned.{field}") in arrays:
            upgraded[name] = arrays[name].take(digits, axis)
    if "learned.centres" in arrays:
        upgraded["learned.labels"] = np.searchsorted(digits, arrays["learned.labels"])
    if "template" in families:  # each unseen digit's blank template was a feature too
        blank = np.zeros_like(arrays["learned.pictures"][:1])
        before = shape_features(blank, blank, families[: families.index("template")])
        unseen = np.setdiff1d(np.arange(DIGITS), digits) + np.hstack([*before.values()]).size
        upgraded["learned.path.axes"] = np.delete(arrays["learned.path.axes"], unseen, axis=1)
    tested_on = "mnist-test" + f" (only {listing(digits)})" * (len(digits) < DIGITS)
    added = {
        # It kept no training images to judge a strange mark by, so the gate goes on doing that.
        "uses_gate": True,
        "examples.images": np.zeros((0, 0, 0), np.uint8),
        "examples.labels": np.zeros(0, int),
        "source": "",
        "tested_on": tested_on,
    }
    return upgraded | {f"record.{name}": np.asarray(value) for name, value in added.items()}
