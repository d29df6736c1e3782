import csv
import gzip
import json
import os
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from scipy.io import loadmat

import digitpad
from digitpad.base.assets import asset
from digitpad.cli.main import main
from digitpad.data.my_digits import MyDigits
from digitpad.ink.drawings import Drawing, write_drawings
from digitpad.lab.training import Recipe
from tests.support import shapes
from tests.support.pen import DIGITS, path

LETTER_W = [path((0, 0), (0.25, 1), (0.5, 0.2), (0.75, 1), (1, 0))]
COMMAND = [sys.executable, "-m", "digitpad"]


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_drawings("ten.ndjson", [Drawing(strokes) for strokes in DIGITS.values()])
    write_drawings("w.ndjson", [Drawing(LETTER_W)])

    def command(line, status=0):
        assert main(line.split()) == status
        return capsys.readouterr()

    return command


def test_predict_in_each_format(run):
    assert run("predict ten.ndjson").out.split() == list("0123456789")
    lines = [
        json.loads(line) for line in run("predict --json ten.ndjson --method svd").out.splitlines()
    ]
    assert [line["text"] for line in lines] == list("0123456789")
    assert lines[7]["digits"][0].keys() >= {"digit", "confidence", "sure", "box", "scores"}
    rows = list(csv.DictReader(run("predict ten.ndjson --csv --single").out.splitlines()))
    assert [row["digit"] for row in rows] == list("0123456789")


def test_doubt_and_blank_pages_are_said(run):
    Image.new("L", (50, 50), 255).save("blank.png")
    letter, blank = run("predict w.ndjson blank.png").out.splitlines()
    assert letter.startswith("w.ndjson: ") and "no digit" in letter
    assert blank == "blank.png: (no ink)"


def test_one_bad_file_does_not_stop_the_others(run):
    result = run("predict missing.png ten.ndjson --json", status=1)
    assert len(result.out.splitlines()) == 10
    assert "missing.png" in result.err


def test_a_file_name_never_becomes_a_formula(run):
    write_drawings("=1+1.ndjson", [Drawing(DIGITS[7])])
    assert run("predict =1+1.ndjson --csv").out.splitlines()[1].startswith("'=1+1.ndjson,0,7,")


def test_personal_digits_count_only_when_asked_for(run):
    MyDigits().add(2, DIGITS[7])
    assert run("predict ten.ndjson").out.split()[7] == "7"
    assert run("predict ten.ndjson --my-digits").out.splitlines()[7] == "2"


def test_train_then_evaluate_equals_evaluate_with_train(run):
    data = "--train mnist-train --per-class 100 --method pca-svm --no-straighten"
    run(f"train {data} --k 20 -o mine.npz")
    saved = json.loads(run("evaluate --model mine.npz --k 5,20 --json").out)
    direct = json.loads(run(f"evaluate {data} --k 5,20 --json").out)
    assert saved == direct
    assert (saved["method"], saved["count"]) == ("pca-svm", 10_000)
    assert [result["k"] for result in saved["results"]] == [5, 20]
    assert saved["results"][1]["errors"] == 10_000 - np.trace(saved["results"][1]["confusion"])


def test_a_few_bundled_images_get_no_aid_from_either_command(run):
    data, test = "--train mnist-train --per-class 3 --method gradient-svd", "--test mfeat-test"
    run(f"train {data} -o mine.npz")
    direct = run(f"evaluate {data} {test}").out
    assert direct == run(f"evaluate --model mine.npz {test}").out
    assert direct != run(f"evaluate {data} {test} --emphasis").out


def test_train_does_not_write_over_a_data_set(run):
    np.savez("data.npz", images=np.zeros(3))
    assert "not a model" in run("train --train mfeat-train -o data.npz", status=1).err
    assert np.load("data.npz").files == ["images"]


def test_exported_bases_give_the_models_residuals(run, mnist_test):
    run("export --method svd --k 7 -o bases.mat")
    model = digitpad.load_model("svd").set_params(k=7)
    x = model.prepare(mnist_test.images[:1]).batch(slice(1)).pixels(straight=True)[0]
    residuals = [np.linalg.norm(x - u @ u.T @ x) for u in loadmat("bases.mat")["U"]]
    assert residuals == pytest.approx(-model.decision_function(mnist_test.images[:1])[0], abs=1e-3)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("evaluate --method svd --k 500", "1 to 64"),
        ("evaluate --method svd --k 0", "from 1 up"),
        ("evaluate --k many", "expected a number"),
        ("evaluate --method ridge --k 5", "its setting is --c"),
        ("evaluate --method ridge --c nan", "above 0"),
        ("evaluate --no-straighten", "add --train"),
        ("evaluate --train mfeat-train --method svd --k 241", "240 features"),
        ("evaluate --train mfeat-train --method svd --solver sgd", "no setting solver"),
        ("evaluate --train mfeat-train --per-class 0", "at least 1"),
        ("evaluate --test nowhere.csv", "nowhere.csv: no such file"),
        ("predict ten.ndjson --model ten.ndjson", "ten.ndjson: this is not a digitpad model"),
        ("predict ten.ndjson --k 5-9", "too many values"),
        ("train --train mfeat-train -o no/folder.npz", "a folder that exists"),
        ("evaluate --classes 33", "no class 33; it has 0, 1"),
        ("evaluate --test-share 0.5", "add --train"),
        ("evaluate --train mfeat-train --test-share 1", "between 0 and 1"),
        ("evaluate --train mfeat-train --test mfeat-test --test-share 0.5", "not both"),
        ("train --train mfeat-train --classes 3", "at least two classes"),
        ("study ridge --k 1-3 --out report", "has no k"),
        ("models --delete nothing", "no model called nothing"),
        ("predcit", "no such file or command"),
    ],
)
def test_bad_input_names_its_cause(qapp, run, line, cause):
    result = run(line, status=1)
    assert cause in result.err and not result.out


def test_python_and_predict_never_import_qt(run):
    script = (
        "import sys, digitpad.cli.main as cli; cli.main(['predict', 'ten.ndjson']);"
        "import digitpad; digitpad.load_dataset, digitpad.make_model;"
        "sys.exit('PySide6' in sys.modules or 'sklearn' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0


@pytest.mark.skipif(os.name == "nt", reason="POSIX signals and pipes")
@pytest.mark.parametrize(("stop", "status"), [("pipe", 141), ("interrupt", 130)])
def test_a_closed_pipe_and_ctrl_c_end_quietly(run, stop, status):
    command = [*COMMAND, "predict", "--json", *["ten.ndjson"] * 300]
    # A test run in the background ignores Ctrl+C, and its children would too.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, preexec_fn=heed, **pipes) as process:
        process.stdout.readline()
        if stop == "pipe":
            process.stdout.close()
        else:
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        assert (process.stderr.read(), process.wait()) == (b"", status)


def test_words_as_labels_go_through_every_command(run):
    for name, seed in (("train", 0), ("test", 1)):
        write_drawings(f"{name}.ndjson", [Drawing(*one) for one in shapes.three(10, seed)])
    run("train --train train.ndjson --method gradient-svd --name shapes")
    assert run("models").out.startswith("shapes: gradient-svd, 30 images of train.ndjson")
    report = json.loads(run("evaluate --model shapes --test test.ndjson --json").out)
    assert report["classes"] == sorted(shapes.OUTLINES)
    assert report["results"][0]["confusion"] == (10 * np.eye(3)).tolist()
    assert [one["label"] for one in report["results"][0]["per_digit"]] == report["classes"]
    (mark,) = json.loads(run("predict test.ndjson --model shapes --json").out.splitlines()[0])[
        "digits"
    ]
    assert (mark["label"], mark["digit"], mark["sure"], len(mark["scores"])) == (
        "triangle",
        None,
        True,
        3,
    )
    assert ",'=зигзаг," in run("predict test.ndjson --model shapes --csv").out
    assert (
        "none of its classes"
        in run("predict ten.ndjson --model shapes --single").out.splitlines()[8]
    )
    run("export --model shapes -o shapes.mat")
    exported = loadmat("shapes.mat", squeeze_me=True)
    assert exported["classes"].tolist() == report["classes"]
    assert (exported["U"].shape, exported["B"].shape) == ((3, 1024, 40), (96, 1024))
    for line in ("--rename shapes signs", "--delete signs", "--restore signs"):
        run(f"models {line}")
    assert run("models").out.startswith("signs: ")


def test_mfeat_as_downloaded_with_a_test_share_is_the_bundled_split(run):
    Path("mfeat-pix.txt").write_bytes(
        gzip.decompress(asset("mfeat", "mfeat-pix.txt.gz").read_bytes())
    )
    common = "evaluate --method svd --classes 3,8 --json"
    own = run(f"{common} --train mfeat-pix.txt --train-labels in-order --test-share 0.5").out
    assert own == run(f"{common} --train mfeat-train --test mfeat-test").out
    assert (json.loads(own)["classes"], json.loads(own)["count"]) == ([3, 8], 200)
    assert (
        "% right on the held-back part"
        in run("train --train mfeat-train --method svd --test-share 0.2").out
    )
    data = "--train mfeat-train --test-share 0.2"
    saved = run(f"evaluate --model mfeat-train {data} --json").out
    assert saved == run(f"evaluate --method svd {data} --json").out


def test_train_finds_out_first_that_it_cannot_save(run, monkeypatch, home):
    monkeypatch.setattr(Recipe, "train", lambda *_: pytest.fail("it trained"))
    digitpad.load_model("ridge").save(kept := Path("kept.npz"))
    kept.chmod(0o444)
    assert "write-protected" in run("train --train mfeat-train -o kept.npz", status=1).err

    def refuse(*_):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(Path, "touch", refuse)  # a folder's permissions do not stop root
    for destination in ("-o new.npz", ""):
        assert "Permission denied" in run(f"train --train mfeat-train {destination}", status=1).err
