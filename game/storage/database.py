"""The database as the game uses it: whatever goes wrong, the player is told and plays on."""

import sqlite3
import threading
import time
from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..core.errors import reason
from .file.repair import (
    LOCK_NAME,
    UnderRepair,
    awaits_replacement,
    between_repairs,
    file_number,
    last_report,
    repair,
    result_code,
    suggests_damage,
)
from .file.schema import connect, connect_frozen
from .file.writer import Write, Writer

FILE_NAME = "minesweeper.db"
READ_PATIENCE_S = 0.3
REPAIR_RETRY_S = 30.0  # after one that failed, as on a full disk
FALSE_ALARM_S = 300.0
READ_ERRORS = (sqlite3.Error, OSError, UnicodeDecodeError)  # the last from a message that quotes damaged text

_LOCKED_FILES = (FILE_NAME, f"{FILE_NAME}-wal", f"{FILE_NAME}-shm", f"{FILE_NAME}-journal", LOCK_NAME)


class Database:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = folder / FILE_NAME
        self.writer = Writer(self.path, self._follow_file)
        self.waits_for_repair = True  # until there is a window to keep moving
        self.restorers: dict[Hashable, Write] = {}  # what this window can put back in a file that lacks it
        self._notices: list[str] = []
        self._unanswered: dict[str, str] = {}  # the queries that last failed, and what was said
        self._connection: sqlite3.Connection | None = None
        self._connected_to: int | None = None  # the generation
        self._state = threading.RLock()  # the writer's thread and the repair's look at the file too
        self._file = file_number(self.path)
        self._report = last_report(self.path)  # which is no news
        self._generation = 0
        self._repair: threading.Thread | None = None
        self._repair_failure: Exception | None = None
        self._next_repair = 0.0
        self._false_alarms: dict[
            str, float
        ] = {}  # errors that came from no damage, and until when to trust that

    def __reduce__(self) -> tuple[type["Database"], tuple[Path]]:
        """Sent to another process, it becomes that process's own way into the same folder."""
        return Database, (self.folder,)

    @property
    def working(self) -> bool:
        """Whether it can be read. Writes may be held back all the same: see `trouble`."""
        try:
            self.connection()
        except READ_ERRORS:
            return False
        return True

    @property
    def trouble(self) -> str:
        """Why writes are held back, as a sentence, or nothing if none is."""
        failure = self.writer.failure
        return f"Cannot save to {self.path}: {reason(self._repair_failure or failure)}." if failure else ""

    @property
    def unsaved_games(self) -> int:
        return _count_games(self.writer.held_back)

    @property
    def pending_games(self) -> int:
        """Those whose writes have not landed, whether or not they are held back."""
        return _count_games(self.writer.pending)

    @property
    def repairing(self) -> bool:
        """Whether the file is being checked or repaired. Until that ends, queries give nothing."""
        return self._repair is not None

    @property
    def generation(self) -> int:
        """Rises whenever the file is replaced, salvaged or deleted, and so may lack earlier writes."""
        self._follow_file()
        return self._generation

    def owns(self, path: Path) -> bool:
        """Whether SQLite locks this file. To open and close it, even for reading, would lift the locks."""
        for own in (*(self.folder / name for name in _LOCKED_FILES), *self.folder.glob("playing/*.lock")):
            with suppress(OSError, ValueError):
                if own.samefile(path):
                    return True
        return False

    def query(self, sql: str, values: Sequence[object] = (), *, fresh: bool = True) -> list[Any]:
        """The rows, or none if the database cannot be read. A `fresh` query sees this window's own writes."""
        for may_repair in (True, True, False):  # a wait for another window may come first
            if fresh:
                self.writer.wait(READ_PATIENCE_S)
            try:
                rows = self.connection().execute(sql, values).fetchall()
            except READ_ERRORS as error:
                if may_repair and self.repair_after(error):
                    continue
                if not self._repair:
                    notice = f"Cannot read {self.path}: {reason(self._repair_failure or error)}."
                    if notice not in self._unanswered.values():
                        self._tell(notice)
                    self._unanswered[sql] = notice
                break
            self._unanswered.pop(sql, None)
            return rows
        return []

    def connection(self) -> sqlite3.Connection:
        """The connection for reading, for a caller that hands its errors to `repair_after`."""
        if self._repair:
            self._disconnect()
            raise UnderRepair
        if self._connected_to != self.generation or self._connection is None:
            self._disconnect()
            with between_repairs(self.path, writing=False):
                self._connection = self._connect()
            self._connection.text_factory = lambda raw: raw.decode(errors="replace")
        return self._connection

    def repair_after(self, error: Exception) -> bool:
        """Begin a repair if the error may come from damage. Returns whether it is worth reading again now."""
        suspect = suggests_damage(error) and time.monotonic() >= self._false_alarms.get(str(error), 0)
        if (suspect or isinstance(error, UnderRepair)) and time.monotonic() >= self._next_repair:
            with self._state:
                if not self._repair:
                    self._disconnect()
                    self._repair = threading.Thread(target=self._run_repair, args=(error,), daemon=True)
                    self._repair.start()
            return self.waits_for_repair and self.await_repair()
        return False

    def await_repair(self, seconds: float | None = None) -> bool:
        """Returns whether the last repair went without failure."""
        if thread := self._repair:
            thread.join(seconds)
        return self._repair_failure is None

    def take_notices(self) -> list[str]:
        """What the player has not yet been told, as things stand now."""
        self._follow_repairs()
        with self._state:
            self._follow_file()
            notices, self._notices = self._notices, []
        return notices

    def _follow_repairs(self) -> None:
        """Let go of a file that another process is about to replace, or begin a repair of our own."""
        if self._connection and awaits_replacement(self.path):
            self._disconnect()
        if failure := self.writer.failure:
            self.repair_after(failure)

    def close(self) -> None:
        """Writes that wait for a repair get it first. Otherwise it is left to the next start."""
        self.writer.wait(READ_PATIENCE_S)
        if self.writer.failure or not self.writer.idle:
            self.await_repair()
            self.waits_for_repair, self._next_repair = True, 0.0
            if failure := self.writer.failure:
                self.repair_after(failure)
        self.writer.close()
        self._disconnect()

    def _connect(self) -> sqlite3.Connection:
        # SQLite reports "locked" without waiting when two windows create the file at the same moment.
        deadline = time.monotonic() + READ_PATIENCE_S
        while True:
            try:
                generation = self.generation
                connection = connect(self.path, READ_PATIENCE_S)
                self._connected_to = generation
                self._follow_file()
                return connection
            except sqlite3.OperationalError as error:
                busy = result_code(error) == sqlite3.SQLITE_BUSY
                if not busy and not suggests_damage(error) and self.path.is_file():
                    return connect_frozen(self.path)  # for this query alone, since it cannot see changes
                if not busy or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = self._connected_to = None

    def _tell(self, notice: str) -> None:
        with self._state:
            self._notices.append(notice)

    def _follow_file(self) -> None:
        """Notice that the file is no longer the one that this window knew."""
        with self._state:
            if self._repair or (file := file_number(self.path)) == self._file:
                return
            report = repaired_file, notice = last_report(self.path)
            if report != self._report and repaired_file == str(file):
                self._begin_generation(notice)
            elif self._file is not None and file is None:
                self._begin_generation(
                    f"The saved games in {self.folder} were deleted. Saving goes on afresh."
                )
            elif self._file is not None:
                self._begin_generation("Another window or program has replaced the file of saved games.")
            self._file = file

    def _begin_generation(self, notice: str) -> None:
        self._generation += 1
        self._report = last_report(self.path)  # a later file may get the same number
        self._false_alarms.clear()
        self._tell(notice)
        for key, write in self.restorers.copy().items():
            self.writer.submit(("restore", key), write)

    def _run_repair(self, alarm: Exception) -> None:
        notice, failure = "", None
        try:
            notice = repair(self.path, check=suggests_damage(alarm))
        except Exception as error:  # reported through `trouble`, and tried again later
            failure, self._next_repair = error, time.monotonic() + REPAIR_RETRY_S
        with self._state:
            if notice:
                self._file = file_number(self.path)
                self._begin_generation(notice)
            elif not failure and suggests_damage(alarm) and self._file == file_number(self.path):
                self._false_alarms[str(alarm)] = time.monotonic() + FALSE_ALARM_S
            if not failure:
                self.writer.retry()
            self._repair_failure, self._repair = failure, None


def _count_games(keys: Iterable[Hashable]) -> int:
    return sum(isinstance(key, tuple) and key[0] == "game" for key in keys)
