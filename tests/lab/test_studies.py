import csv
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from digitpad.cli.main import main
from digitpad.lab.studies.pca_svm_study import trend
from tests.support import shapes

pytestmark = pytest.mark.usefixtures("qapp")


def column(path, name):
    with path.open(encoding="utf-8-sig") as file:
        return np.array([float(row[name]) for row in csv.DictReader(file)])


def study(name, folder, *options):
    assert main(["study", name, "--out", str(folder), *map(str, options)]) == 0
    page = (folder / f"{name}.html").read_text("utf-8")
    pictures = list(folder.glob("*.png"))
    assert len(re.findall('src="data:image/png', page)) == page.count("src=") == len(pictures) > 2
    for picture in pictures:
        assert np.asarray(Image.open(picture)).std() > 5
        assert ElementTree.parse(picture.with_suffix(".svg")).findall(".//{*}text")
        assert picture.with_suffix(".csv").exists()
    return page


def test_subspace(tmp_path):
    page, table = study("subspace", tmp_path), tmp_path / "subspace-accuracy.csv"
    assert "147.313, 48.069, 41.594 for 3" in page
    assert column(table, "total") == pytest.approx(column(table, "reference"), abs=2e-4)


def test_subspace_on_files_laid_out_as_the_courses(tmp_path, mnist_train, mnist_test):
    for name, data, copies in (("Train", mnist_train, 4), ("Test", mnist_test, 4)):
        columns = np.tile(data.images.transpose(2, 1, 0).reshape(784, -1), copies)
        np.save(tmp_path / f"{name}Digits.npy", columns)
        np.save(tmp_path / f"{name}Labels.npy", np.tile(data.labels, copies)[None].astype(np.uint8))
    files = "--train", tmp_path / "TrainDigits.npy", "--test", tmp_path / "TestDigits.npy"
    page = study("subspace", tmp_path / "out", *files)
    totals = column(tmp_path / "out" / "subspace-accuracy.csv", "total")
    assert totals[[0, -1]] == pytest.approx([0.9135, 0.9425], abs=2e-4)
    assert "published" not in page  # the layout is the course's, but the images are not


def test_pca_svm(tmp_path):
    study("pca-svm", tmp_path)
    for name in ("sgd", "binary"):
        table = tmp_path / f"pca-svm-{name}.csv"
        assert column(table, "accuracy") == pytest.approx(
            column(table, "published accuracy"), abs=0.015
        )
    expected = [0.6331, 0.7789, 0.8665, 0.9019, 0.9133, 0.9186, 0.9182]
    assert column(tmp_path / "pca-svm-newton.csv", "accuracy") == pytest.approx(expected, abs=1e-3)


def test_ridge_and_that_nothing_is_overwritten_unasked(tmp_path, capsys):
    assert "Published: 3.3%" in study("ridge", tmp_path)
    errors = column(tmp_path / "ridge-families.csv", "error (%)")
    assert errors[0] == errors.min() <= 3.3
    (tmp_path / "ridge.html").write_text("my notes")
    assert main(["study", "ridge", "--out", str(tmp_path)]) == 1
    assert "--overwrite" in capsys.readouterr().err
    assert (tmp_path / "ridge.html").read_text() == "my notes"
    study("ridge", tmp_path, "--overwrite")


@pytest.mark.parametrize(
    ("accuracy", "said", "unsaid"),
    [
        ([0.5, 0.9, 0.905, 0.9], "plateau begins at 10 ", "falls"),
        (
            [0.5, 0.8, 0.82, 0.75],
            "highest at 50 components (the upright line): 82.0%. It falls to 75.0% at 99",
            "plateau",
        ),
        ([0.5, 0.6, 0.7, 0.8], "highest at 99", "plateau"),
    ],
)
def test_a_report_says_only_what_its_curve_does(accuracy, said, unsaid):
    _, text = trend([5, 10, 50, 99], np.array(accuracy))
    assert said in text and unsaid not in text


@pytest.mark.parametrize("name", ["subspace", "pca-svm", "ridge"])
def test_a_study_takes_its_classes_its_range_of_k_and_a_test_share(tmp_path, name):
    images, labels = shapes.many(4, each=12)
    np.savez(tmp_path / "signs.npz", images=images, labels=labels)
    options = [
        "--train",
        tmp_path / "signs.npz",
        "--test-share",
        0.25,
        "--classes",
        ",".join(labels[:36:12]),
    ]
    page = study(name, tmp_path / "out", *options, *["--k", "2-4"] * (name != "ridge"))
    assert "Trained on 27 images" in page and "tested on 9 " in page
    assert "&lt;i&gt;знак &amp; 2" in page and "<i>" not in page and "&amp; 3" not in page
    if table := {"subspace": ("accuracy", "k"), "pca-svm": ("newton", "components")}.get(name):
        assert column(tmp_path / "out" / f"{name}-{table[0]}.csv", table[1]).tolist() == [2, 3, 4]
