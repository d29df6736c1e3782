"""A table or an array of images without labels, such as Kaggle's test.csv: one mark in each."""

import os
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from digitpad.base.errors import DigitpadError
from digitpad.base.parallel import chunks
from digitpad.base.progress import stage, track
from digitpad.data.readers.names import names_data_file
from digitpad.ink.frame import Frame
from digitpad.models.images import Images
from digitpad.models.model import Model
from digitpad.page.pieces import PixelPiece
from digitpad.reading.personal import Personal
from digitpad.reading.result import Mark, Number, Reading
from digitpad.reading.verdict import judge


def is_table(path: str | os.PathLike[str]) -> bool:
    return names_data_file(Path(path).name) and not Path(path).is_dir()


def read_rows(
    path: str, model: Model, personal: Personal | None
) -> Iterator[Reading | DigitpadError]:
    from digitpad.data.readers.array_file import read_unlabelled  # pictures do without the readers

    try:
        with stage("Loading", 0, 0.3):
            stored = read_unlabelled(Path(path), model.record.has_digits)
        standard, framed = Images.of(stored, Frame()), model.prepare(stored)
    except DigitpadError as error:
        yield error
        return
    for rows in track(chunks(len(stored)), "Reading"):
        batch = standard.batch(rows)
        if not model.record.frame.is_standard:  # by way of 28×28, they would be resampled twice
            batch.provide(model.record.frame.reframe, framed.batch(rows).plain)
        for row, verdict in enumerate(judge(model, batch, personal), start=rows.start):
            y, x = np.nonzero(image := stored[row])
            ink = [PixelPiece(np.array([x, y]), image[y, x] / image.max(), 1)] if len(x) else []
            marks = [Mark.of(piece, verdict) for piece in ink]
            numbers = [Number([mark], mark.confidence) for mark in marks]
            yield Reading(path, numbers, page=row + 1, pages=len(stored))
