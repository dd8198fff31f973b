"""The log of unexpected errors."""

import platform
import sys
import traceback
from datetime import datetime
from pathlib import Path

from .. import VERSION
from ..core.text import tr


def log_error(folder: Path, error: BaseException) -> str:
    """Add an error to the log, and return a sentence that says where it went."""
    heading = f"{datetime.now():%Y-%m-%d %H:%M:%S} Minesweeper {VERSION}, Python {platform.python_version()}"
    text = f"{heading}, {sys.platform}\n{''.join(traceback.format_exception(error))}\n"
    path = folder / "errors.log"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(text)
    except OSError:
        print(text, file=sys.stderr)
        return tr("The details are in the terminal.")
    return tr("The details are in {file}.", file=str(path))
