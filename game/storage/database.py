"""The database as the game uses it: whatever goes wrong, the player is told and plays on."""

import itertools
import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from ..core.errors import reason
from .schema import connect, connect_frozen, is_complete
from .writer import Writer

FILE_NAME = "minesweeper.db"
OWN_ENDINGS = ("", "-wal", "-shm", "-journal")
READ_PATIENCE_S = 0.3


class Database:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = folder / FILE_NAME
        self.writer = Writer(self.path)
        self._notices: list[str] = []
        self._unanswered: dict[str, str] = {}  # the queries that last failed, and what was said
        self._may_be_damaged = True
        self.generation = 0  # rises whenever the file is another one
        self._connection: sqlite3.Connection | None = None
        self._connected_to: object = None  # which file, since another window may replace it

    def __reduce__(self) -> tuple[type["Database"], tuple[Path]]:
        """Sent to another process, it becomes that process's own way into the same folder."""
        return Database, (self.folder,)

    @property
    def working(self) -> bool:
        """Whether it can be read. Writes may be held back all the same: see `trouble`."""
        try:
            self.connection()
        except (sqlite3.Error, OSError):
            return False
        return True

    @property
    def trouble(self) -> str:
        """Why writes are held back, as a sentence, or nothing if none is."""
        failure = self.writer.failure
        return f"Cannot save to {self.path}: {reason(failure)}." if failure else ""

    @property
    def unsaved_games(self) -> int:
        return len({key[1] for key in self.writer.held_back if isinstance(key, tuple) and key[0] == "game"})

    def owns(self, path: Path) -> bool:
        """Whether SQLite locks this file. To open and close it, even for reading, would lift the locks."""
        for own in (*self.folder.glob(f"{FILE_NAME}*"), *self.folder.glob("playing/*.lock")):
            with suppress(OSError, ValueError):
                locked = own.name.removeprefix(FILE_NAME) in OWN_ENDINGS or own.suffix == ".lock"
                if locked and own.samefile(path):
                    return True
        return False

    def query(self, sql: str, values: Sequence[object] = (), *, fresh: bool = True) -> list[Any]:
        """The rows, or none if the database cannot be read. A `fresh` query sees this window's own writes."""
        if fresh:
            self.writer.wait(READ_PATIENCE_S)
        try:
            rows = self.connection().execute(sql, values).fetchall()
        except (sqlite3.Error, OSError) as error:
            if not self._cope_with(error):
                notice = f"Cannot read {self.path}: {reason(error)}. You can play on."
                if notice not in self._unanswered.values():
                    self._notices.append(notice)
                self._unanswered[sql] = notice
            return []
        self._unanswered.pop(sql, None)
        return rows

    def connection(self) -> sqlite3.Connection:
        """The connection for reading, for a caller that deals with errors itself."""
        if self._connection is None or self._connected_to != _identity(self.path):
            self._disconnect()
            self._connection = self._connect()
            self._connection.text_factory = lambda raw: raw.decode(errors="replace")
        return self._connection

    def take_notices(self) -> list[str]:
        """What the player has not yet been told."""
        if failure := self.writer.failure:
            self._cope_with(failure)
        notices, self._notices = self._notices, []
        return notices

    def close(self) -> None:
        self.writer.close()
        self._disconnect()

    def _connect(self) -> sqlite3.Connection:
        # SQLite reports "locked" without waiting when two windows create the file at the same moment.
        deadline = time.monotonic() + READ_PATIENCE_S
        while True:
            try:
                connection = connect(self.path, READ_PATIENCE_S)
                self._connected_to = _identity(self.path)
                return connection
            except sqlite3.OperationalError as error:
                if _code(error) != sqlite3.SQLITE_BUSY and self.path.is_file():
                    return connect_frozen(self.path)  # for this query alone, since it cannot see changes
                if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = self._connected_to = None

    def _cope_with(self, error: Exception) -> bool:
        if not (_is_damage(error) and self._may_be_damaged):
            return False
        with self.writer.file_in_use:
            self._disconnect()
            self.writer.failure = None
            try:
                # Another window may already have replaced the file, so look at what is there now.
                if damaged := _is_damaged(self.path):
                    kept = _move_aside(self.path).name
                    self.generation += 1
                    self._notices.append(
                        f"The saved games were damaged. They are kept in the data folder as {kept}."
                    )
                self._may_be_damaged = damaged  # the look is slow, so one that finds nothing is the last
            except OSError:
                self._may_be_damaged = False
        return self._may_be_damaged


def _identity(path: Path) -> int:
    try:
        return path.stat().st_ino
    except OSError:
        return -1


def _code(error: Exception) -> int:
    """SQLite's primary result code, which is the low byte of the extended one."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _is_damage(error: Exception) -> bool:
    codes = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    return _code(error) in codes or str(error).startswith("no such ")


def _is_damaged(path: Path) -> bool:
    try:
        with closing(connect(path, READ_PATIENCE_S)) as connection:
            sound = connection.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok"
            return not (sound and is_complete(connection))
    except sqlite3.Error as error:
        return _is_damage(error)


def _move_aside(path: Path) -> Path:
    names = (path.with_name(f"{path.stem}-damaged-{number}.db") for number in itertools.count(1))
    aside = next(name for name in names if not name.exists())
    for suffix in ("", "-wal", "-shm"):
        if (part := path.with_name(path.name + suffix)).exists():
            part.rename(aside.with_name(aside.name + suffix))
    return aside
