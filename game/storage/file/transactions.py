"""Writing from a process other than the window's, which may wait for the disk and the lock."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from ...core.errors import GameError, reason
from .faults import SPARE_NAME, is_damage
from .schema import connect

PATIENCE_S = 30.0


class CannotSaveError(GameError):
    pass


@contextmanager
def writing(path: Path, patience_s: float = PATIENCE_S) -> Iterator[sqlite3.Connection]:
    """All of it lands or none. Keep it short, since the saves of a game in play wait for it."""
    try:
        with closing(connect(path, patience_s)) as connection, connection:
            connection.execute("BEGIN IMMEDIATE")
            yield connection
    except (sqlite3.Error, OSError) as error:
        if is_damage(error):
            with suppress(OSError):
                path.with_name(SPARE_NAME).touch()
        raise CannotSaveError(f"cannot save to {path}: {reason(error)}") from error
