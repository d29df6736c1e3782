"""The manual's examples are run, and its links lead somewhere."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from digitpad.cli.main import main

ROOT = Path(__file__).parents[1]
PAGES = {page.name: page for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]}


def pages_with(text):
    return [name for name, page in PAGES.items() if text in page.read_text("utf-8")]


@pytest.mark.parametrize("name", pages_with(">>> "))
def test_python_examples(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = doctest.testfile(str(PAGES[name]), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed


@pytest.mark.parametrize("name", pages_with("```console"))
def test_command_examples(name, tmp_path, monkeypatch, capsys, qapp):
    monkeypatch.chdir(tmp_path)
    blocks = "".join(re.findall(r"```console\n(.*?)```", PAGES[name].read_text("utf-8"), re.S))
    for example in re.split(r"^\$ ", blocks, flags=re.M)[1:]:
        line, _, expected = example.partition("\n")
        program, *words = shlex.split(line)
        if program == "echo":
            Path(words[2]).write_text(words[0])
        else:
            assert (program, main(words)) == ("digitpad", 0)
            assert capsys.readouterr().out.replace("\\", "/") == expected


@pytest.mark.parametrize("name", pages_with("]("))
def test_links(name):
    for path, anchor in re.findall(
        r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[name].read_text("utf-8")
    ):
        target = PAGES[name].parent / (path or name)
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
