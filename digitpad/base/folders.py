"""Where the user's own material is kept."""

import os
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    """The user's data folder, or `DIGITPAD_HOME` if that is set. It may not exist yet."""
    chosen = os.environ.get("DIGITPAD_HOME")
    return Path(chosen).expanduser() if chosen else user_data_path("digitpad", appauthor=False)
