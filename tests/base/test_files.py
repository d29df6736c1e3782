import subprocess
import sys

import pytest

import digitpad
from digitpad.base.saving import replacing

KILLED_WHILE_SAVING = """
import os, sys, digitpad
model = digitpad.load_model("svd")
os.fsync = lambda descriptor: os._exit(9)  # every byte is written, but the file is not yet in place
model.save(sys.argv[1])
"""


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path):
    (path := tmp_path / "kept.txt").write_text("old")
    with (
        pytest.raises(digitpad.DigitpadError, match=r"kept\.txt: No space"),
        replacing(path) as file,
    ):
        file.write(b"new")
        raise OSError(28, "No space left on device")
    assert [(one.name, one.read_text()) for one in tmp_path.iterdir()] == [("kept.txt", "old")]


def test_a_kill_while_saving_a_model_leaves_the_earlier_one(tmp_path):
    digitpad.load_model("ridge").save(path := tmp_path / "model.npz")
    assert subprocess.run([sys.executable, "-c", KILLED_WHILE_SAVING, path]).returncode == 9
    assert digitpad.load_model(path).name == "ridge"
