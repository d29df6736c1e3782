import tomllib
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_no_two_source_files_share_a_name():
    names = Counter(path.name for path in (ROOT / "digitpad").rglob("[!_]*.py"))
    assert len(names) > 100 and [name for name, count in names.items() if count > 1] == []


def test_every_package_goes_into_the_wheel():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"][
        "packages"
    ]
    found = {
        ".".join(path.parent.relative_to(ROOT).parts)
        for path in (ROOT / "digitpad").rglob("__init__.py")
    }
    assert set(listed) == found | {"digitpad.resources"}
