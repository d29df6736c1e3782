"""Train the shipped models, and the helpers that reading needs."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from digitpad.base.errors import errors_about
from digitpad.base.progress import stage, stages
from digitpad.data.dataset import Dataset
from digitpad.data.handwriting import generated_digits, handwriting
from digitpad.data.readers.bundled import mnist
from digitpad.lab.emphasis_training import train_emphasis
from digitpad.lab.line_training import train_scorer, train_sieve
from digitpad.lab.training import with_test_accuracy
from digitpad.models import archive, emphasis
from digitpad.models.model import Model
from digitpad.models.registry import DEFAULT_METHOD, METHODS, make_model, shipped_path
from digitpad.page import clutter
from digitpad.reading import gate, scorer
from digitpad.synth.non_digits import non_digits
from digitpad.synth.numerals import Scans
from digitpad.synth.pens import ruled_ones

HELPERS = {"gate": 4, "sieve": 6, "scorer": 30, "emphasis": 1}  # how long each takes, in methods
WORKING_SET = 10_000  # hard generated digits would crowd the real ones out of a smaller one
NON_DIGITS = 30_000
MORE_DIGITS = 14_000  # or else the gate would take a generated look for a sign of no digit


def rebuild(names: Sequence[str] = (), folder: Path | None = None) -> None:
    """Train the named methods and helpers, or else all of them.

    Without a `folder`, they replace the shipped ones.
    """
    names = names or [*METHODS, *HELPERS]
    models = {name: make_model(name) for name in names if name not in HELPERS}
    folder = folder or shipped_path(DEFAULT_METHOD).parent
    with errors_about(folder):
        folder.mkdir(parents=True, exist_ok=True)
    train = cache(handwriting)
    for name in stages(names, "Training", [HELPERS.get(name, 1) for name in names]):
        if name in ("sieve", "scorer"):
            _save_page_helper(name, folder)
            continue
        if name == "emphasis":
            directions = train_emphasis(np.random.default_rng(3))
            archive.write(folder / emphasis.FILE, {}, {name: directions})
            continue
        with stage("", 0, 0.3):
            digits = train()
        with stage("", 0.3, 1):
            if name == "gate":
                train_gate(digits).save(folder / gate.FILE)
            else:
                _trained(models[name], digits).save(folder / shipped_path(name).name)


def _trained(model: Model, train: Dataset) -> Model:
    if model.name == DEFAULT_METHOD:
        model.set_params(working_set=WORKING_SET)
    with stage("", 0, 0.9):
        model.set_params(sweep=tuple(model.control.steps)).fit(train.images, train.labels)
    with stage("", 0.9, 1):
        record = replace(model.record, source=train.name, uses_gate=True)
        return with_test_accuracy(model.adopt(model.learned_, record))


def _save_page_helper(name: str, folder: Path) -> None:
    real = mnist("train")
    scans, rng = Scans(real.images, real.labels), np.random.default_rng(2)
    if name == "sieve":
        archive.write(folder / clutter.FILE, {}, {name: train_sieve(scans, rng)})
        clutter.shipped_sieve.cache_clear()  # the scorer learns from what the sieve lets through
    else:
        archive.write(folder / scorer.FILE, {}, {name: train_scorer(scans, rng)})


def train_gate(train: Dataset) -> gate.Gate:
    rng = np.random.default_rng(1)
    with stage("", 0, 0.2):
        more = generated_digits(MORE_DIGITS, rng).images, ruled_ones(MORE_DIGITS // 20, rng)
        digits = np.concatenate([train.images, *more])
    with stage("", 0.2, 0.7):
        others = non_digits(NON_DIGITS, digits, rng)
    with stage("", 0.7, 1):
        return gate.Gate.fit(digits, others, rng)
