"""How well real numbers, pages and single digits are read, beside RapidOCR if it is installed.

python -m tests.benchmarks.numbers --data DIR

DIR holds `numbers/`, `scans/`, `pictures/` and `pendigits/`. RapidOCR is in the `bench` extra.
"""

import argparse
import time
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from digitpad.ink.drawings import read_drawings
from digitpad.reading.reader import read
from tests.support import real_sets
from tests.support.real_sets import Sample

LOOK_ALIKES = str.maketrans("OoQDlI|iZzSsbGBgq", "00001111225566899")


def edit_distance(found, expected):
    """How many signs are wrong, missing or extra."""
    row = list(range(len(expected) + 1))
    for i, sign in enumerate(found, start=1):
        previous, row = row, [i]
        for j, wanted in enumerate(expected):
            row.append(min(row[j] + 1, previous[j + 1] + 1, previous[j] + (sign != wanted)))
    return row[-1]


def digits_wrong(page, text):
    """The share of a page's digits that are wrong, missing or extra in `text`."""
    wanted = page.comparable(page.text)
    return min(edit_distance(page.comparable(text), wanted) / len(wanted), 1)


def rapid_ocr(threads=1):
    """A function from a picture to its text, or None. Unless it is a page, it is one line.

    With −1 `threads`, it takes as many as it likes.
    """
    if not find_spec("rapidocr"):
        return None
    from rapidocr import RapidOCR

    setting = "EngineConfig.onnxruntime.intra_op_num_threads"
    engine = RapidOCR(params={"Global.log_level": "critical", setting: threads})

    def text_of(source, is_page=False):
        if isinstance(source, list):
            source = real_sets.as_pictures([Sample(source, "")])[0].source
        elif isinstance(source, Path):
            source = ImageOps.exif_transpose(Image.open(source))
        picture = Image.fromarray(np.asarray(source)) if isinstance(source, np.ndarray) else source
        found = engine(picture.convert("RGB"), use_det=is_page, use_cls=is_page)
        return "".join(found.txts or ()).translate(LOOK_ALIKES)

    return text_of


def timed(work, samples):
    """The answers, and the processor's milliseconds for each."""
    work(samples[0].source)
    start = time.process_time()
    answers = [work(sample.source) for sample in samples]
    return answers, 1000 * (time.process_time() - start) / len(samples)


def show(name, *figures):
    print(f"{name:38}" + "".join(f"{figure:>11}" for figure in figures), flush=True)


def show_set(name, samples, peer):
    readings, milliseconds = timed(read, samples)
    right = np.array([s.is_read_as(r.text) for s, r in zip(samples, readings, strict=True)])
    sure = np.array([reading.sure for reading in readings])
    stated = np.array([np.prod([n.confidence for n in r.numbers] or [0]) for r in readings])
    shares = [right.mean(), sure.mean(), (sure & ~right).sum() / max(sure.sum(), 1), stated.mean()]
    figures = [*(f"{share:.1%}" for share in shares), f"{milliseconds:.1f}"]
    if peer:
        some = samples[:: 1 + len(samples) // 400]
        texts, milliseconds = timed(peer, some)
        theirs = np.mean([s.is_read_as(text) for s, text in zip(some, texts, strict=True)])
        figures += [f"{theirs:.1%}", f"{milliseconds:.1f}"]
    show(f"{name} ({len(samples):,})", *figures)


def show_pages(pages, peer):
    readers = [lambda source: read(source).text, *[lambda source: peer(source, True)] * bool(peer)]
    shares = np.array(
        [[digits_wrong(page, reader(page.source)) for reader in readers] for page in pages]
    )
    print()
    show("digits wrong, missing or extra", *("digitpad", "RapidOCR")[: len(readers)])
    for name, row in [
        *zip((p.source.name for p in pages), shares, strict=True),
        ("mean", shares.mean(0)),
    ]:
        show(name, *(f"{share:.1%}" for share in row))


def sets_in(data, part):
    for name, file in (("formulas", "maths"), ("dates and times", "notes")):
        samples = real_sets.pen_numbers(data / f"numbers/{file}.ndjson", part)
        yield f"{name}, strokes", samples
        yield f"{name}, pictures", real_sets.as_pictures(samples)
    yield "cheque amounts", real_sets.cheques(data / "numbers/cheques", part)
    yield "Swiss digits", real_sets.swiss(data / "scans/swiss", part)
    yield "Austrian digits", real_sets.austrian(data / "scans/cvl.npz", part)
    pens = data / "pendigits" / ("train.ndjson" if part == "tuning" else "test.ndjson")
    yield "pendigits", [Sample(one.strokes, one.word) for one in read_drawings(pens)]
    files = sorted(
        [*(data / "pictures/thin").glob("*.*g"), *(data / "pictures/small").glob("*.*g")]
    )
    yield "thin and small pictures", [Sample(file, file.name[0]) for file in files]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--part", choices=real_sets.PARTS, default="held-back")
    options, peer = parser.parse_args(), rapid_ocr()
    columns = ["right", "sure", "sure wrong", "confidence", "ms", *["RapidOCR", "ms"] * bool(peer)]
    show(options.part, *columns)
    for name, samples in sets_in(options.data, options.part):
        show_set(name, samples, peer)
    show_pages(real_sets.pages(options.data), peer)


if __name__ == "__main__":
    main()
