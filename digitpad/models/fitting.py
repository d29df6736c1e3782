"""From images and labels to what a method learns, with the record of that training."""

from collections.abc import Sequence
from importlib import import_module

import numpy as np
from numpy.typing import ArrayLike

from digitpad.base.arrays import spread_out
from digitpad.base.progress import stage
from digitpad.features.batch import Batch
from digitpad.models.confidence import Calibration, anchors_among, evidence_of
from digitpad.models.copies import OTHER_HAND, distorted
from digitpad.models.examples import Examples
from digitpad.models.images import Images
from digitpad.models.method import Learned, Method
from digitpad.models.record import Record, fingerprint_count, fingerprints
from digitpad.models.samples import Samples, encode

ENOUGH = 30  # held-out images to calibrate on
STAND_INS = 4  # strongly distorted training images, for each one that is lacking


def fit(
    method: Method[Learned],
    values: ArrayLike,
    labels: ArrayLike,
    calibrate: bool = True,
    order: Sequence[str] = (),
) -> tuple[Learned, Record]:
    """Without `calibrate` there is no trial fit, and no answer is ever sure."""
    import_module("scipy.linalg")  # now, or its BLAS would escape the limit on threads
    method.check_settings()
    images = Images.of(values)
    count = len(images)
    classes, indices = encode(labels, count, order)
    samples = Samples.of(images, indices, method.seed)
    if not calibrate:
        samples.held_out[:] = False
    with stage(f"Training {method.name}", 0, 0.95):
        trial, learned = method.learn(samples)
    with stage("Calibrating", 0.95, 1):
        calibration = _calibrate(method, trial, samples) if calibrate else Calibration.cautious()
        prints = images.table(fingerprints, spread_out(count, fingerprint_count(count)))
        return learned, Record(
            images.frame, classes, count, prints, calibration, Examples.of(samples)
        )


def _calibrate(method: Method[Learned], trial: Learned, samples: Samples) -> Calibration:
    held = np.flatnonzero(samples.held_out)
    anchors = sorted({*anchors_among(method.answerable(trial)), method.best_value(trial)})
    answers = [samples.labels[held]]
    scores = list(samples.images.map(lambda batch: method.apply(trial, batch, anchors), held))
    if len(held) < ENOUGH:
        kept, ways = np.flatnonzero(~samples.held_out), np.arange(STAND_INS * (ENOUGH - len(held)))
        rows = np.resize(samples.rng.permutation(kept), len(ways))
        stand_ins = distorted(samples.images.batch(rows).plain, ways, OTHER_HAND)
        scores.append(method.apply(trial, Batch(stand_ins), anchors))
        answers.append(samples.labels[rows])
    evidence = evidence_of(np.concatenate(scores, axis=2), method.lowest_wins)
    return Calibration.fit(anchors, evidence, np.concatenate(answers))
