"""How fast numbers and pages are read, one call each, beside RapidOCR from the `bench` extra.

python -m tests.benchmarks.reading_speed --data DIR

Both get the same decoded picture, but for a pen number, of which digitpad gets the strokes.
"""

import argparse
from functools import partial
from pathlib import Path

import numpy as np

from digitpad.ink.pictures import open_picture
from digitpad.reading.reader import read
from tests.benchmarks.numbers import digits_wrong, rapid_ocr
from tests.benchmarks.timing import header, race, row
from tests.support import real_sets
from tests.support.real_sets import Sample


def compare(work, samples, pictures, peer, accuracy):
    """The times are means over the samples. The peer reads their `pictures`."""
    read(samples[0].source), peer(pictures[0].source)  # each loads its models
    timed = race(
        lambda: [read(sample.source).text for sample in samples],
        lambda: [peer(picture.source) for picture in pictures],
        rounds=3,
    )
    accuracies = [np.mean(list(map(accuracy, samples, texts))) for _, texts in timed]
    row(work, *(seconds / len(samples) for seconds, _ in timed), accuracies)


def decoded(samples):
    return [sample._replace(source=open_picture(sample.source)) for sample in samples]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--part", choices=real_sets.PARTS, default="held-back")
    options = parser.parse_args()
    if not (peer := rapid_ocr(threads=-1)):
        parser.error("RapidOCR is not installed; it is in the bench extra")
    numbers, part = options.data / "numbers", options.part
    cheques = decoded(real_sets.cheques(numbers / "cheques", part))
    formulas = real_sets.pen_numbers(numbers / "maths.ndjson", part)
    pens = (formulas + real_sets.pen_numbers(numbers / "notes.ndjson", part))[::4]
    pages = decoded(real_sets.pages(options.data))

    def digits_right(page, text):
        return 1 - digits_wrong(page, text)

    header()
    compare("read a cheque amount", cheques, cheques, peer, Sample.is_read_as)
    compare("read a pen number", pens, real_sets.as_pictures(pens), peer, Sample.is_read_as)
    compare("read a photo of a page", pages, pages, partial(peer, is_page=True), digits_right)


if __name__ == "__main__":
    main()
