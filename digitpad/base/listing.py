"""The files of a folder, as a person would list them."""

import re
from pathlib import Path


def visible(folder: Path, pattern: str) -> list[Path]:
    """Without the hidden files and folders that systems leave behind, and 2.png before 10.png."""
    found = [
        path
        for path in folder.glob(pattern)
        if not any(name.startswith((".", "__")) for name in path.parts[len(folder.parts) :])
    ]
    return sorted(found, key=lambda path: re.sub(r"\d+", lambda n: n[0].zfill(20), str(path)))
