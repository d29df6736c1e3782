"""Results show themselves in a notebook, without Qt, and the example runs."""

import base64
import io
import json
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from scipy.io import loadmat

import digitpad
from digitpad.cli.main import main
from digitpad.models.registry import METHODS

EXAMPLE = Path(__file__).parents[1] / "examples" / "subspaces.ipynb"
# As Jupyter does, this shows the value of each cell's last line.
RUNNER = """
import json, sys
names = {}
for cell in json.load(open(sys.argv[1], encoding="utf-8"))["cells"]:
    if cell["cell_type"] == "code":
        exec("".join(cell["source"]), names)
        if not cell["source"][-1].startswith(" "):
            value = eval(cell["source"][-1], names)
            print(json.dumps(value._repr_html_() if hasattr(value, "_repr_html_") else value))
assert not {"PySide6", "matplotlib"} & set(sys.modules)
"""


def pictures_in(shown):
    found = re.findall(r"base64,([^\"]+)", shown._repr_html_())
    return [np.asarray(Image.open(io.BytesIO(base64.b64decode(one)))) for one in found]


def test_the_example_runs_without_qt():
    done = subprocess.run([sys.executable, "-c", RUNNER, EXAMPLE], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    data, accuracy, model, components, evaluation, why = map(json.loads, done.stdout.splitlines())
    assert accuracy == pytest.approx(0.938, abs=1e-3)
    assert "94.25% of 10,000 images right, at k = 15" in evaluation
    assert all("<img" in shown for shown in (data, model, components, why))


def test_a_data_set_shows_its_own_images(mnist_test):
    pictures = pictures_in(mnist_test)
    assert len(pictures) == 80
    np.testing.assert_array_equal(255 - pictures[0][::2, ::2, 0], mnist_test.only([0]).images[0])


@pytest.mark.parametrize("method", METHODS)
def test_every_method_shows_and_explains_itself(mnist_test, method):
    model, image = digitpad.load_model(method), mnist_test.images[0]
    explanation = digitpad.why(method, image, rival=4)
    assert (explanation.answer, explanation.rival) == (7, 4)
    np.testing.assert_allclose(abs(explanation.scores), abs(model.decision_function([image])[0]))
    assert all(pictures_in(shown) for shown in (model, model.components(7), explanation))
    assert "not trained yet" in digitpad.make_model(method)._repr_html_()


def test_evaluate(mnist_test):
    model, some = digitpad.load_model("svd"), mnist_test.first(50)
    assert digitpad.evaluate("svd", some).accuracy == model.score(some.images, some.labels)
    swept = digitpad.evaluate(model, some, np.arange(1, 4))
    assert [one["k"] for one in json.loads(json.dumps(swept.to_json()))["results"]] == [1, 2, 3]
    with pytest.raises(digitpad.DigitpadError, match=r"load_dataset\(images, labels\)"):
        digitpad.evaluate(model, some.images, some.labels)


def test_labels_stay_text(mnist_test):
    pair = mnist_test.only([3, 8]).first(20)
    data = digitpad.load_dataset(pair.images, np.where(pair.labels == 3, "<script>", "a&b"))
    model = digitpad.make_model("svd", k=3).fit(data.images, data.labels)
    for shown in data, model, digitpad.evaluate(model, data), digitpad.why(model, data.images[0]):
        assert "<script" not in shown._repr_html_() and "&lt;script&gt;" in shown._repr_html_()


def test_exported_by_columns_agrees_with_a_students_own_svd(tmp_path, monkeypatch, mnist_test):
    monkeypatch.chdir(tmp_path)
    some = mnist_test.first(100)
    matrix = some.images.T.reshape(784, -1)  # as in the course files
    np.save("TrainDigits.npy", matrix)
    np.save("TrainLabels.npy", some.labels[None])
    train = ["train", "--train", "TrainDigits.npy", "--no-straighten", "--k", "5", "-o", "m.npz"]
    export = ["export", "--model", "m.npz", "--order", "columns", "--overwrite", "-o", "m.mat"]
    assert main([*train, "--method", "svd"]) == main(export) == 0
    own = np.linalg.svd(matrix[:, some.labels == 3].astype(float), full_matrices=False)[0][:, :5]
    assert abs((loadmat("m.mat")["U"][3] * own).sum(axis=0)).min() > 0.999

    assert main([*train, "--method", "pca-svm"]) == main(export) == 0
    a = loadmat("m.mat")
    scores = (matrix.T / 127.5 - 1 - a["mean"]) / a["spread"] @ a["V"] @ a["W"].T + a["b"]
    expected = digitpad.load_model("m.npz").decision_function(some.images)
    np.testing.assert_allclose(scores, expected, atol=1e-3)
    assert main(["export", "--order", "columns", "-o", "kernel.mat"]) == 1
