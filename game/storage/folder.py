"""Where the player's data lives."""

import os
import sys
from pathlib import Path


def data_folder(chosen: str | None) -> Path:
    """The folder from --data-dir or MINESWEEPER_DATA, or else the system's usual place."""
    folder = chosen or os.environ.get("MINESWEEPER_DATA") or _usual_folder()
    # Unlike Path.expanduser, this does not raise when there is no home folder.
    return Path(os.path.expanduser(folder)).absolute()  # noqa: PTH111


def _usual_folder() -> Path:
    if sys.platform == "win32":
        return Path(os.environ.get("LOCALAPPDATA") or "~", "Minesweeper")
    if sys.platform == "darwin":
        return Path("~/Library/Application Support/Minesweeper")
    return Path(os.environ.get("XDG_DATA_HOME") or "~/.local/share", "minesweeper")
