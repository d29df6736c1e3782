"""`predict` reads every page of a file and every row of a table, and skips nothing."""

import csv
import json
from pathlib import Path

import numpy as np
import pytest

import digitpad
from digitpad.cli.main import main
from tests.support.photos import scan
from tests.support.writing import written


@pytest.fixture
def predict(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*words, status=0):
        assert main(["predict", *words]) == status
        printed = capsys.readouterr()
        return (printed.out + printed.err).splitlines()

    return run


@pytest.mark.parametrize("name", ["scans.pdf", "scans.tiff"])
def test_every_page(predict, name):
    first, *others = (scan(written(text), 60, 6) for text in ("207", "35"))
    first.save(name, save_all=True, append_images=others)
    assert predict(name) == predict(".") == [f"{name}, page 1: 207", f"{name}, page 2: 35"]
    readings = [json.loads(line) for line in predict(name, "--json")]
    assert [(r["source"], r["page"], r["text"]) for r in readings] == [
        (name, 1, "207"),
        (name, 2, "35"),
    ]
    assert [row["page"] for row in csv.DictReader(predict(name, "--csv"))] == list("11122")
    second = digitpad.read(name, page=2)
    assert (second.text, second.pages) == ("35", 2)
    assert "page 2 of 2" in second._repr_html_() and second._repr_html_().count("<img") == 2
    with pytest.raises(digitpad.DigitpadError, match="no page 3"):
        digitpad.read(name, page=3)


def test_unreadable_pictures_in_a_folder_are_reported(predict):
    scan(written("207"), 60, 6).save("a.avif")
    for name in ("b.jxl", "c.heic", "d.pdf", "notes.txt"):
        Path(name).write_bytes(b"what is this")
    good, *complaints = predict(".", status=1)
    assert good == "a.avif: 207"
    assert [line.split(": ")[1] for line in complaints] == ["b.jxl", "c.heic", "d.pdf"]


def test_a_table_without_labels(predict, mnist_test):
    images = mnist_test.images[:200].copy()
    images[5] = 0
    header = ",".join(f"pixel{i}" for i in range(784))
    np.savetxt("test.csv", images.reshape(200, -1), "%d", ",", header=header, comments="")
    expected = digitpad.load_model().predict(images).astype(str).tolist()
    expected[5] = ""
    readings = [json.loads(line) for line in predict("test.csv", "--json")]
    assert [(r["page"], r["text"]) for r in readings] == list(enumerate(expected, start=1))
    plain = predict("test.csv")
    assert len(plain) == 200 and plain[:6] == [*expected[:5], "(no ink)"]
    assert predict("test.csv", "test.csv")[201] == "test.csv, row 2: 2"


def test_rows_are_read_as_the_model_itself_predicts_them(predict):
    train, test = (digitpad.load_dataset(f"mfeat-{part}") for part in ("train", "test"))
    model = digitpad.make_model("svd", k=2).fit(train.images, train.labels)
    np.save("images.npy", test.images.reshape(1000, -1).T)
    texts = [reading.text for reading in digitpad.read_all("images.npy", model)]
    assert texts == model.predict(test.images).astype(str).tolist()


def test_a_bad_table_does_not_stop_the_others(predict):
    Path("odd.csv").write_text("1,2,3\n4,5,6\n")
    scan(written("207"), 60, 6).save("a.png")
    good, complaint = predict("odd.csv", "a.png", status=1)
    assert good == "a.png: 207" and "odd.csv: cannot tell the size" in complaint
