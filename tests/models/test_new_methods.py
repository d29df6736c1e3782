"""A new method needs its file and a line in the registry, and nothing else."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
VARIANT, NEW_KIND = re.findall(
    r"```python\n(.*?)```", (ROOT / "docs/code.md").read_text("utf-8"), re.S
)
TRIAL = """
import sys, time, digitpad
from digitpad.cli.main import main
from digitpad.gui.startup import start_qt

method, settings = sys.argv[1], " ".join(sys.argv[2:])
open("seven.ndjson", "w").write('{"drawing": [[[0, 60, 25], [0, 0, 100]]]}')
for line in (
    f"train --method {method} {settings} --train mnist-train --per-class 50 -o new.npz",
    "predict seven.ndjson --model new.npz",
    "evaluate --model new.npz --classes 3,8",
    "evaluate --model new.npz --classes 3,8 --json",
    "export --model new.npz -o new.mat",
):
    assert main(line.split()) == 0
app = start_qt(display=True)
sys.excepthook = lambda *error: (sys.__excepthook__(*error), __import__("os")._exit(1))
from digitpad.gui.window import MainWindow
from pathlib import Path

def settle(ready=lambda: True):
    for turn in range(12_000):
        app.processEvents()
        if turn > 3 and not window.workspace.tasks.jobs and ready():
            return
        time.sleep(0.005)
    raise TimeoutError

window = MainWindow()
window.show()
window.files.open(Path("new.npz"))
settle()
window.session.load_example("1")
settle()
view = window.current_view
assert window.session.model.method == method and view.answer.answer == "1"
assert view.why.chart.chart and view.browser.images.chart.title == "Singular images of 1"
for title in ("Draw", "Atlas"):
    for _ in range(6):
        window.go_to(title).turn_page()
        settle()
page = window.go_to("Evaluate").page
settle(lambda: page.confusion.chart)
window.workspace.actions["experiment"].trigger()
settle()
window.experiment_bar.per_class.setCurrentText("5")
window.experiment_bar.per_class.activated.emit(0)
settle()
assert (window.session.model.method, window.session.model.record.count) == (method, 50)
window.close()
"""


@pytest.mark.parametrize(
    ("source", "kind", "words"),
    [(VARIANT, "BlurredSvd", "blurred-svd --blur 0.5"), (NEW_KIND, "NearestNeighbour", "nearest")],
    ids=["a variant", "a kind with no spectrum"],
)
def test_the_manuals_example_works_in_the_commands_and_the_window(tmp_path, source, kind, words):
    package = Path(shutil.copytree(ROOT / "digitpad", tmp_path / "digitpad"))
    shutil.copytree(ROOT / "resources", package / "resources")
    (package / "models/methods/added.py").write_text(source, "utf-8")
    registry = package / "models/registry.py"
    text = registry.read_text("utf-8").replace("        Svd,\n", f"        Svd,\n        {kind},\n")
    registry.write_text(f"from digitpad.models.methods.added import {kind}\n{text}", "utf-8")

    options = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(tmp_path)}, "check": True}
    printed = subprocess.run(
        [sys.executable, "-c", TRIAL, *words.split()], stdout=subprocess.PIPE, text=True, **options
    )
    assert printed.stdout.splitlines()[1][0] == "7"
    chosen = f"{words.split()[0]} and (saved or reads_digits or any_type)"
    subprocess.run(
        [
            sys.executable,
            "-m",
            "pytest",
            "-o",
            f"pythonpath='{tmp_path}' '{ROOT}'",
            ROOT / "tests/models/test_contract.py",
            "-k",
            chosen,
        ],
        **options,
    )
