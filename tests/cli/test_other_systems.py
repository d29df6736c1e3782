"""What differs on Windows, on Wayland and on a full disk."""

import errno
import io
import json
import os
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from digitpad import DigitpadError
from digitpad.cli import main as command_line
from digitpad.gui import startup

SEVEN = json.dumps({"drawing": [[[0, 60, 25], [0, 0, 100]]]})
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full or Wayland")


@pytest.fixture
def as_on_windows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(command_line, "IS_WINDOWS", True)
    for name in ("七 [1].ndjson", "七 [2].ndjson"):
        Path(name).write_text(SEVEN)


def test_patterns_are_expanded_and_output_is_utf8(as_on_windows, monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(output := io.BytesIO(), "cp1252"))
    assert command_line.main(["predict", "七 [?].*"]) == 0
    assert output.getvalue().decode().splitlines() == ["七 [1].ndjson: 7", "七 [2].ndjson: 7"]
    assert command_line.main(["predict", "*.png"]) == 1


def test_no_console(as_on_windows, monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert command_line.main(["predict", "七 [1].ndjson"]) == 0
    assert command_line.main(["predict", "gone.png"]) == 1


def test_a_closed_pipe_is_an_invalid_argument(as_on_windows, monkeypatch, capsys):
    class Closed(io.TextIOWrapper):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    with Closed(Path("pipe").open("wb")) as pipe, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", pipe)
        assert command_line.main(["predict", "七 [1].ndjson"]) == 141
    assert not capsys.readouterr().err


@on_linux
@pytest.mark.parametrize("words", [["--help"], ["predict", "--json", *["a.ndjson"] * 30]])
def test_a_full_disk_gives_a_message(tmp_path, words):
    (tmp_path / "a.ndjson").write_text(SEVEN)
    env = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "digitpad", *words]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, cwd=tmp_path, env=env)
    assert done.stderr == b"digitpad: the output could not be written: No space left on device\n"
    assert done.returncode == 1


@on_linux
@pytest.mark.parametrize("platform", ["", "wayland"])
def test_a_stale_wayland_display(monkeypatch, platform):
    monkeypatch.setenv("QT_QPA_PLATFORM", platform)
    monkeypatch.setenv("WAYLAND_DISPLAY", "desk")
    monkeypatch.delenv("WAYLAND_SOCKET", raising=False)
    monkeypatch.setattr(startup, "_loads", lambda library: True)
    monkeypatch.setattr(startup, "_x_server_answers", lambda: False)
    with tempfile.TemporaryDirectory() as folder:  # a socket's path must be short
        monkeypatch.setenv("XDG_RUNTIME_DIR", folder)
        with socket.socket(socket.AF_UNIX) as desktop:
            desktop.bind(f"{folder}/desk")
            desktop.listen()
            startup._check_linux(display=True)
            assert os.environ["QT_QPA_PLATFORM"] == platform
        with pytest.raises(DigitpadError, match="no display"):
            startup._check_linux(display=True)
        monkeypatch.setattr(startup, "_x_server_answers", lambda: True)
        startup._check_linux(display=True)
        assert os.environ["QT_QPA_PLATFORM"] == "xcb"
