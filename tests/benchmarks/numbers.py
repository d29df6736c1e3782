"""How well pictures and whole numbers are read.

python -m tests.benchmarks.numbers --data DIR

DIR holds `pictures/` (with `thin/`, `small/` and `pages/`) and `pendigits/`.
"""

import argparse
import json
from collections import defaultdict
from pathlib import Path

import numpy as np

from digitpad.ink.drawings import as_strokes
from digitpad.reading.reader import read, read_all
from tests.support.photos import scan
from tests.support.writing import uneven_number

TOUCHING = 0.2  # the share of neighbours that are pushed into contact
HEIGHT, PEN = 72, 3  # pixels, in the pictures of numbers


def edit_distance(found, expected):
    """How many signs are wrong, missing or extra."""
    row = list(range(len(expected) + 1))
    for i, sign in enumerate(found, start=1):
        previous, row = row, [i]
        for j, wanted in enumerate(expected):
            row.append(min(row[j] + 1, previous[j + 1] + 1, previous[j] + (sign != wanted)))
    return row[-1]


def single_pictures(folder):
    readings = [*read_all(folder / "thin"), *read_all(folder / "small")]
    wrong = [reading for reading in readings if reading.text != Path(reading.source).name[0]]
    right = f"{len(readings) - len(wrong)} of {len(readings)}"
    notes = ", ".join(f"{Path(reading.source).name} as {reading.text!r}" for reading in wrong)
    yield "single pictures right", right, "at least 109", notes


def pages(folder):
    expected = json.loads((folder / "expected.json").read_text())
    found = {name: read(folder / name).text for name in expected}
    whole = sum(found[name].count("\n") == text.count("\n") for name, text in expected.items())
    errors = {name: edit_distance(found[name], text) for name, text in expected.items()}
    notes = ", ".join(f"{name} as {found[name]!r}" for name in errors if errors[name])
    yield "pages with every line found", f"{whole} of {len(expected)}", "all", ""
    yield "digits wrong, missing or extra on them", sum(errors.values()), "at most 2", notes


def five_digit_numbers(path, count):
    by_writer = defaultdict(list)
    for record in map(json.loads, path.read_text().splitlines()):
        by_writer[record["writer"]].append((as_strokes(record), record["word"]))
    writers, rng = list(by_writer.values()), np.random.default_rng(0)
    right = defaultdict(int)
    for index in range(count):
        own = writers[index % len(writers)]
        signs, words = zip(*(own[i] for i in rng.choice(len(own), 5, replace=False)), strict=True)
        strokes, text = uneven_number(signs, rng, TOUCHING), "".join(words)
        right["strokes"] += read(strokes).text == text
        right["pictures"] += read(scan(strokes, HEIGHT, PEN)).text == text
        right["alone"] += "".join(read(sign, single=True).text for sign in signs) == text
    for form in ("strokes", "pictures"):
        yield (
            f"five-digit numbers right, as {form}",
            f"{right[form] / count:.1%}",
            "at least 90%",
            "",
        )
    yield "the same digits, each read alone", f"{right['alone'] / count:.1%}", "", ""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--part", choices=("test", "train"), default="test", help="of pendigits")
    parser.add_argument("--count", type=int, default=1000, help="of five-digit numbers")
    options = parser.parse_args()
    print(f"{'':42}{'measured':>12}  target")
    for rows in (
        single_pictures(options.data / "pictures"),
        pages(options.data / "pictures" / "pages"),
        five_digit_numbers(options.data / "pendigits" / f"{options.part}.ndjson", options.count),
    ):
        for name, measured, target, notes in rows:
            print(f"{name:42}{measured:>12}  {target:14}{notes}".rstrip(), flush=True)


if __name__ == "__main__":
    main()
