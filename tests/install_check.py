"""Install into a fresh, read-only environment outside the checkout, and try the product there.

python -m tests.install_check wheel|sdist|git|lowest
"""

import json
import os
import re
import shutil
import stat
import subprocess
import sys
import tempfile
import tomllib
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SEVEN = {"drawing": [[[0, 60, 25], [0, 0, 100]]]}
WINDOW = """
import pkgutil, importlib, time
from digitpad.gui.startup import start_qt
app = start_qt(display=True)
import digitpad
for module in pkgutil.walk_packages(digitpad.__path__, "digitpad."):
    importlib.import_module(module.name)
from digitpad.gui.window import MainWindow
from digitpad.state.shown import VIEWS
window = MainWindow()
window.show()
while len(window.session.models) < len(window.card_row.cards):
    app.processEvents()
    time.sleep(0.01)
window.load_example()
assert [bool(window.session.verdict_of(card)) for card in window.session.state.cards] == [True] * 5
window.files.open_tour()
for title in VIEWS:
    window.go_to(title)
    app.processEvents()
window.close()
"""


def run(*command, **options):
    return subprocess.run(list(map(str, command)), check=True, text=True, **options)


def requirements(kind, scratch):
    if kind == "git":
        return [f"git+{ROOT.as_uri()}"]
    run(sys.executable, "-m", "build", "-o", scratch, ROOT, stdout=subprocess.DEVNULL)
    built = next(scratch.glob("*.tar.gz" if kind == "sdist" else "*.whl"))
    if kind != "lowest":
        return [built]
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = project["optional-dependencies"]
    needs = project["dependencies"] + extras["formats"] + extras["test"][1:]
    return [built, *(re.sub(r">=([\d.]+)[^;]*", r"==\1", need, count=1) for need in needs)]


def contents(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*") if path.is_file()}


def main(kind):
    with tempfile.TemporaryDirectory(prefix="digitpad é ") as name:
        scratch = Path(name)
        home = scratch / "my environment"
        venv.create(home, with_pip=True, symlinks=os.name != "nt")
        programs = home / ("Scripts" if os.name == "nt" else "bin")
        python = programs / "python"
        run(python, "-m", "pip", "install", "-q", *requirements(kind, scratch))
        package = next(home.rglob("site-packages/digitpad"))
        for path in package.rglob("*"):
            path.chmod(path.stat().st_mode & ~(stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH))
        before = contents(package)

        (scratch / "sept é.ndjson").write_text(json.dumps(SEVEN))
        env = os.environ | {"QT_QPA_PLATFORM": "offscreen", "DIGITPAD_HOME": str(scratch / "data")}
        options = {"cwd": scratch, "env": env, "stdout": subprocess.PIPE}
        assert run(programs / "digitpad", "predict", "sept é.ndjson", **options).stdout == "7\n"
        run(programs / "digitpad", "study", "ridge", "--out", "my report", **options)
        run(python, "-c", WINDOW, **options)
        assert contents(package) == before, "something wrote into the install folder"
        if kind == "lowest":
            # Away from the checkout, whose own package would hide the installed one.
            shutil.copytree(ROOT / "tests", scratch / "tests")
            shutil.copy(ROOT / "pyproject.toml", scratch)
            left_out = (
                "--ignore=tests/test_docs.py",
                "--ignore=tests/test_layout.py",
                "--ignore=tests/models/test_new_methods.py",
            )
            run(python, "-m", "pytest", "-q", *left_out, cwd=scratch)
    print(f"installed from {kind}: the window opens, and predict and study work")


if __name__ == "__main__":
    main(sys.argv[1])
