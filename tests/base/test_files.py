import os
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


@pytest.mark.skipif(os.name != "posix", reason="elsewhere, drafts go by their age alone")
def test_the_next_save_clears_away_a_killed_ones_draft_but_no_live_one(tmp_path):
    subprocess.run([sys.executable, "-c", KILLED_WHILE_SAVING, tmp_path / "model.npz"])
    (old := tmp_path / ".digitpad-0a1b2c3d.part").touch()
    os.utime(old, (0, 0))
    assert len(list(tmp_path.iterdir())) == 2
    with replacing(tmp_path / "slow.txt"), replacing(tmp_path / "quick.txt"):
        pass
    assert sorted(one.name for one in tmp_path.iterdir()) == ["quick.txt", "slow.txt"]


def test_a_write_protected_file_is_not_replaced(tmp_path):
    (path := tmp_path / "kept.txt").write_text("old")
    path.chmod(0o444)
    with pytest.raises(digitpad.DigitpadError, match="write-protected"), replacing(path) as file:
        file.write(b"new")
    assert path.read_text() == "old"
