"""What a user waits for at the terminal, as whole processes: python -m tests.benchmarks.commands"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image

import digitpad
from tests.benchmarks.timing import duration

LINES = (
    "predict pictures",
    "evaluate",
    "evaluate --method svd --train mnist-train --k 5-15",
    "train --train mfeat-train -o small.npz",
    "train --train mnist-train -o large.npz",
    "study subspace --out out",
    "study ridge --out out",
    "study pca-svm --out out",
    "rebuild --out models",
)

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        (pictures := Path(folder) / "pictures").mkdir()
        for number, image in enumerate(digitpad.load_dataset("mnist-test").images[:1000]):
            Image.fromarray(255 - image).resize((84, 84)).save(pictures / f"{number}.png")
        print("| command | time |\n|---|---|")
        for line in LINES:
            start = time.perf_counter()
            command = [sys.executable, "-m", "digitpad", *line.split()]
            subprocess.run(command, cwd=folder, check=True, capture_output=True)
            print(f"| `digitpad {line}` | {duration(time.perf_counter() - start)} |", flush=True)
