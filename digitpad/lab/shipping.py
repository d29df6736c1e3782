"""Train the shipped models, and the gate that tells digits from other marks."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from digitpad.base.errors import errors_about
from digitpad.base.progress import stage, stages
from digitpad.data.dataset import Dataset
from digitpad.data.handwriting import generated_digits, handwriting
from digitpad.lab.training import with_test_accuracy
from digitpad.models.registry import DEFAULT_METHOD, METHODS, make_model, shipped_path
from digitpad.reading import gate
from digitpad.synth.non_digits import non_digits

NON_DIGITS = 30_000
MORE_DIGITS = 10_000  # or else the gate would take a generated look for a sign of no digit


def rebuild(methods: Sequence[str] = (), folder: Path | None = None) -> None:
    """Train the named methods, or else all of them and the gate.

    Without a `folder`, they replace the shipped ones.
    """
    models = [make_model(name) for name in methods or METHODS]
    folder = folder or shipped_path(DEFAULT_METHOD).parent
    with errors_about(folder):
        folder.mkdir(parents=True, exist_ok=True)
    gate_share = 0 if methods else 0.3
    with stage("Making the handwriting set", 0, 0.15):
        train = handwriting()
    with stage("Training", 0.15, 1 - gate_share):
        for model in stages(models, "Training"):
            with stage("", 0, 0.9):
                model.set_params(sweep=tuple(model.control.steps)).fit(train.images, train.labels)
            with stage("", 0.9, 1):
                record = replace(model.record, source=train.name, uses_gate=True)
                with_test_accuracy(model.adopt(model.learned_, record)).save(
                    folder / shipped_path(model.name).name
                )
    if not methods:
        with stage("Training the gate", 1 - gate_share, 1):
            train_gate(train).save(folder / gate.FILE)


def train_gate(train: Dataset) -> gate.Gate:
    rng = np.random.default_rng(1)
    with stage("", 0, 0.2):
        digits = np.concatenate([train.images, generated_digits(MORE_DIGITS, rng).images])
    with stage("", 0.2, 0.7):
        others = non_digits(NON_DIGITS, digits, rng)
    with stage("", 0.7, 1):
        return gate.Gate.fit(digits, others, rng)
