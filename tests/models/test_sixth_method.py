"""The manual's example of a new method needs its file and a line in the table, and nothing else."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
TRIAL = """
import digitpad
from digitpad.cli.main import main
from digitpad.gui.startup import start_qt

assert main("train --method blurred-svd --blur 0.5 --train mfeat-train -o six.npz".split()) == 0
assert digitpad.load_model("six.npz").blur == 0.5
app = start_qt(display=True)
from digitpad.gui.window import MainWindow

window = MainWindow()
while window.workspace.tasks.jobs:
    app.processEvents()
window.session.use(digitpad.load_model("six.npz"), "six.npz")
window.method_bar.cards["blurred-svd"].click()
window.load_test_digit()
window.refresh()
assert window.current_view.why.chart.chart and window.session.model.name == "blurred-svd"
window.close()
"""


def test_a_sixth_method(tmp_path):
    package = Path(shutil.copytree(ROOT / "digitpad", tmp_path / "digitpad"))
    shutil.copytree(ROOT / "resources", package / "resources")
    (source,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/code.md").read_text("utf-8"), re.S)
    (package / "models/methods/blurred_svd.py").write_text(source, "utf-8")
    table = package / "models/registry.py"
    imported = "from digitpad.models.methods.blurred_svd import BlurredSvd\n"
    text = table.read_text("utf-8").replace("        Svd,\n", "        Svd,\n        BlurredSvd,\n")
    table.write_text(imported + text, "utf-8")

    options = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(tmp_path)}, "check": True}
    subprocess.run([sys.executable, "-c", TRIAL], **options)
    contract = [ROOT / "tests/models/test_contract.py", "-k", "blurred and (saved or reads_digits)"]
    subprocess.run(
        [sys.executable, "-m", "pytest", "-o", f"pythonpath='{tmp_path}' '{ROOT}'", *contract],
        **options,
    )
