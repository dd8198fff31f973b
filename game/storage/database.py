"""The database as the game uses it: whatever goes wrong, the player is told and plays on.

Damage is repaired only at a start, when no other window is open. Whoever meets it later makes a *spare* file.
While that exists every window uses it, and the next start repairs the damaged one and merges the spare in.
"""

import sqlite3
import threading
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from ..core.errors import GameError, reason
from ..core.progress import Report, unreported
from ..core.text import tr
from ..lazy import at_first_use
from .file.faults import READ_ERRORS, SPARE_NAME, is_damage, result_code
from .file.folder_lock import LOCK_NAME, FolderLock
from .file.schema import connect
from .file.side_files import clear_side_files
from .file.writer import Write, Writer

with at_first_use():
    from .file import copies, repair

Found = TypeVar("Found")

FILE_NAME = "minesweeper.db"
READ_PATIENCE_S = 0.3  # on the window's thread
START_PATIENCE_S = 3.0  # before the first frame, and on other threads

DAMAGED = tr(
    "The saved games are damaged. To repair them, close every Minesweeper window and start it again. "
    "Games that you play until then are kept."
)


class Database:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._main, self._spare = folder / FILE_NAME, folder / SPARE_NAME
        self.writer = Writer(lambda: self.path, self._turn_to_spare)
        self.restorers: dict[Hashable, Write] = {}  # what this window can put back in a file that lacks it
        self._notices: list[str] = []
        self._unanswered: dict[str, str] = {}  # the queries that last failed, and what was said
        self._connection: sqlite3.Connection | None = None
        self._connected_to: int | None = None  # the generation
        self._copied_at: int | None = None  # the file's date, if the connection is to a copy of it
        self._state = threading.RLock()  # the writer's thread looks at the file too
        self._path, self._file = self._look()
        self._generation = self._data_version = 0
        self._lock = FolderLock(folder)
        self._may_repair = self._found_locked = False
        self._patience_s = START_PATIENCE_S
        self._report: Report = unreported

    def __reduce__(self) -> tuple[type["Database"], tuple[Path]]:
        """Sent to another process, it becomes that process's own way into the same folder."""
        return Database, (self.folder,)

    def start(self, report: Report = unreported) -> "Database":
        """Once in a program, before any other use. It upgrades and repairs, which may take long."""
        self._may_repair, self._report = True, report
        with self._lock.alone_if_possible(0) as alone, suppress(OSError):
            if alone:
                clear_side_files(self._main, self._spare)
        if self.uses_spare:
            self._repair()
        self.query("PRAGMA user_version")
        self._report = unreported
        return self

    def window_is_shown(self) -> None:
        """From now on nothing may hold up this thread for long."""
        self._may_repair, self._patience_s = False, READ_PATIENCE_S

    @property
    def path(self) -> Path:
        self._follow_file()
        return self._path

    @property
    def uses_spare(self) -> bool:
        return self.path == self._spare

    @property
    def working(self) -> bool:
        """Whether the whole history can be read. Writes may be held back all the same: see `trouble`."""
        try:
            self.rows("PRAGMA user_version")
        except READ_ERRORS:
            return False
        return not self.uses_spare

    @property
    def trouble(self) -> str:
        """Why writes are held back, as a sentence, or nothing if none is."""
        failure = self.writer.failure
        return (
            tr("Cannot save to {path}: {cause}.", path=self._path, cause=reason(failure)) if failure else ""
        )

    @property
    def unsaved_games(self) -> int:
        return _count_games(self.writer.held_back)

    @property
    def pending_games(self) -> int:
        """Those whose writes have not landed, whether or not they are held back."""
        return _count_games(self.writer.pending)

    @property
    def generation(self) -> int:
        """Rises whenever the file is replaced or deleted, and so may lack earlier writes."""
        self._follow_file()
        return self._generation

    @property
    def revision(self) -> tuple[int, int]:
        """Changes with every commit of any window or program. It does not wait for one that is under way."""
        with suppress(*READ_ERRORS):
            self._data_version = self._connect(0).execute("PRAGMA data_version").fetchone()[0]
        return self.generation, self._data_version

    def owns(self, path: Path) -> bool:
        """Whether SQLite locks this file. To open and close it, even for reading, would lift the locks."""
        for own in (self._main, self._spare, self.folder / LOCK_NAME, *self.folder.glob("playing/*.lock")):
            with suppress(OSError, ValueError):
                if own.samefile(path):
                    return True
        return False

    def query(self, sql: str, values: Sequence[object] = (), *, fresh: bool = True) -> list[Any]:
        """The rows, or none if the database cannot be read. A `fresh` query sees this window's own writes."""
        if fresh:
            self.writer.wait(READ_PATIENCE_S)
        try:
            rows = self.rows(sql, values)
        except READ_ERRORS as error:
            notice = tr("Cannot read {path}: {cause}.", path=self._path, cause=reason(error))
            if notice not in self._unanswered.values() and not self.writer.failure:
                self._tell(notice)
            self._unanswered[sql] = notice
            return []
        self._unanswered.pop(sql, None)
        return rows

    def rows(self, sql: str, values: Sequence[object] = ()) -> list[Any]:
        return self.read(lambda connection: connection.execute(sql, values).fetchall())

    def read(self, work: Callable[[sqlite3.Connection], Found]) -> Found:
        """Raises one of `READ_ERRORS`. After damage, `work` is done again on the repaired or spare file."""
        try:
            return self._read(work)
        except READ_ERRORS as error:
            repaired = is_damage(error) and self._may_repair and self._repair()
            if not (repaired or self._turn_to_spare(error)):
                raise
        return self._read(work)

    @contextmanager
    def for_this_thread(self) -> Iterator["Database"]:
        """Another way into the same folder, since a connection belongs to one thread."""
        try:
            with closing(Database(self.folder)) as own:
                yield own
        except READ_ERRORS as error:
            raise GameError(tr("The games cannot be read: {cause}.", cause=reason(error))) from error

    def take_notices(self) -> list[str]:
        """What the player has not yet been told, as things stand now."""
        with self._state:
            self._follow_file()
            notices, self._notices = self._notices, []
        return notices

    def close(self) -> None:
        """Only for whoever made it, since later writes never land. Work takes `for_this_thread`."""
        self.writer.close()
        self._disconnect()
        self._lock.release()

    def _read(self, work: Callable[[sqlite3.Connection], Found]) -> Found:
        """A lock that has outlasted one wait is not waited for again, or every query would cost a frame."""
        try:
            found = work(self._connect(0 if self._found_locked else self._patience_s))
        except sqlite3.Error as error:
            self._found_locked = result_code(error) == sqlite3.SQLITE_BUSY
            if not (self._found_locked and self.writer.outwait_commit(START_PATIENCE_S)):
                raise
            found = work(self._connect(self._patience_s))  # a late answer is better than a wrong one
        self._found_locked = False
        return found

    def _connect(self, patience_s: float) -> sqlite3.Connection:
        generation = self.generation
        if self._copied_at is not None and self._copied_at != self._path.stat().st_mtime_ns:
            self._disconnect()
        if self._connected_to != generation or self._connection is None:
            self._disconnect()
            try:
                self._connection = connect(self._path, patience_s, self._report)
            except sqlite3.OperationalError as error:
                if result_code(error) not in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN):
                    raise
                # An older file in a read-only folder cannot be upgraded, but a copy can.
                self._connection = copies.private_copy(self._path, self._report)
                self._copied_at = self._path.stat().st_mtime_ns
            self._connected_to = generation
            self._follow_file()
        self._connection.execute(f"PRAGMA busy_timeout = {round(patience_s * 1000)}")
        return self._connection

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = self._connected_to = self._copied_at = None

    def _repair(self) -> bool:
        """Returns whether the file is sound now."""
        self._disconnect()
        with self._lock.alone_if_possible(START_PATIENCE_S / 3) as alone, self._state:
            try:
                if alone:
                    self._notices += repair.recover(self._main, self._spare, self._report)
            except (*READ_ERRORS, GameError) as error:
                self._tell(tr("The saved games could not be repaired: {cause}.", cause=reason(error)))
                alone = False
            before, (self._path, self._file) = self._file, self._look()
            self._generation += self._file != before
            if self._path == self._spare:
                self._tell(DAMAGED)
        return alone or self._file != before  # another start may have come first

    def _turn_to_spare(self, error: Exception) -> bool:
        """Returns whether the error came from damage, and there is now another file to use."""
        if not is_damage(error):
            return False
        with suppress(*READ_ERRORS), closing(connect(self._spare, READ_PATIENCE_S)):
            return True
        return False

    def _tell(self, notice: str) -> None:
        with self._state:
            self._notices.append(notice)

    def _look(self) -> tuple[Path, int | None]:
        """The name to use, and which file has it."""
        for path in (self._spare, self._main):
            with suppress(OSError):
                return path, path.stat().st_ino
        return self._main, None

    def _follow_file(self) -> None:
        """Notice that the file is no longer the one that this window knew."""
        with self._state:
            before, (self._path, self._file) = self._file, self._look()
            if before in (None, self._file):
                return
            if self._file is None:
                self._tell(
                    tr("The saved games in {folder} were deleted. Saving goes on afresh.", folder=self.folder)
                )
            elif self._path == self._spare:
                self._tell(DAMAGED)
            else:
                self._tell(tr("Another window or program has replaced the file of saved games."))
            self._generation += 1
            for key, write in self.restorers.copy().items():
                self.writer.submit(("restore", key), write)


def _count_games(keys: Iterable[Hashable]) -> int:
    return sum(isinstance(key, tuple) and key[0] == "game" for key in keys)
