"""Reading and writing from a process other than the window's, which may wait for the disk and the lock."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ...core.errors import GameError, reason
from .repair import between_repairs, result_code
from .schema import connect

PATIENCE_S = 30.0


class CannotSaveError(GameError):
    pass


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """One consistent view of the database."""
    with _transaction(path, "BEGIN", f"cannot read {path}") as connection:
        yield connection


@contextmanager
def writing(path: Path) -> Iterator[sqlite3.Connection]:
    """All of it lands or none. Keep it short, since the saves of a game in play wait for it."""
    with _transaction(path, "BEGIN IMMEDIATE", f"cannot save to {path}") as connection:
        yield connection


@contextmanager
def _transaction(path: Path, begin: str, failure: str) -> Iterator[sqlite3.Connection]:
    try:
        with between_repairs(path, writing=True), closing(_connect(path)) as connection, connection:
            connection.text_factory = lambda raw: raw.decode(errors="replace")
            connection.execute(begin)
            yield connection
    except (sqlite3.Error, OSError) as error:
        raise CannotSaveError(f"{failure}: {reason(error)}") from error


def _connect(path: Path) -> sqlite3.Connection:
    """SQLite reports "locked" without waiting when two processes create the file at the same moment."""
    deadline = time.monotonic() + PATIENCE_S
    while True:
        try:
            return connect(path, PATIENCE_S)
        except sqlite3.OperationalError as error:
            if result_code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
