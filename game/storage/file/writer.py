"""Writes to the database from a thread, so that neither a slow disk nor a lock can delay a click.

The thread spends its time inside SQLite and zlib, which leave the interpreter free for the window.

When the file fails, every write waits, in order, and all are tried again. When a write fails by its own
fault it is *refused*: the others go ahead, and it is tried again only along with new ones.
"""

import sqlite3
import threading
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from ...core.errors import GameError, reason
from ...core.text import tr
from .faults import SPARE_NAME, is_damage, result_code
from .schema import connect

Write = Callable[[sqlite3.Connection], object]
LOCK_PATIENCE_S = 1.0
RETRY_S = 1.0
PATIENCE_S = 30.0  # of `writing`

# Errors that Python raises have no code.
_OWN_FAULTS = (
    0,
    sqlite3.SQLITE_ERROR,
    sqlite3.SQLITE_CONSTRAINT,
    sqlite3.SQLITE_MISMATCH,
    sqlite3.SQLITE_TOOBIG,
)


class Writer:
    def __init__(self, path: Callable[[], Path], avoid: Callable[[Exception], bool]) -> None:
        """`avoid` is told of each failure of the file, and returns whether `path` now gives another."""
        self._path, self._avoid = path, avoid
        self._pending: dict[Hashable, Write] = {}
        self._refused: dict[Hashable, Exception] = {}  # among those pending
        self._file_failure: Exception | None = None
        self._changed = threading.Condition()
        self._closing = self._committing = False
        self._thread = threading.Thread(target=self._run, name="writer", daemon=True)

    @property
    def failure(self) -> Exception | None:
        """Why writes are held back, until they land."""
        with self._changed:
            return self._file_failure or next(iter(self._refused.values()), None)

    @property
    def idle(self) -> bool:
        """Whether every write has landed that can."""
        with self._changed:
            return len(self._pending) == len(self._refused)

    @property
    def held_back(self) -> list[Hashable]:
        """The keys of the writes that a failure keeps waiting."""
        with self._changed:
            return list(self._pending if self._file_failure else self._refused)

    @property
    def pending(self) -> dict[Hashable, Write]:
        """The writes that have not landed."""
        with self._changed:
            return self._pending.copy()

    def holds(self, key: Hashable) -> bool:
        return key in self._pending

    def submit(self, key: Hashable, write: Write) -> None:
        """Queue a write. It takes the place of a waiting one of the same key, and is kept until it lands."""
        with self._changed:
            self._pending[key] = write
            self._refused.pop(key, None)
            self._changed.notify_all()
            if self._thread.ident is None:
                self._thread.start()

    def submit_sql(self, key: Hashable, sql: str, values: Sequence[object] = ()) -> None:
        self.submit(key, lambda connection: connection.execute(sql, values))

    def wait(self, seconds: float) -> None:
        """Give the queued writes a moment to land, unless they are failing."""
        with self._changed:
            self._changed.wait_for(lambda: self.idle or self._file_failure, seconds)

    def outwait_commit(self, seconds: float) -> bool:
        """A commit keeps readers out, and on a slow disk for long. Return whether one did, and has landed."""
        with self._changed:
            ended = self._committing and self._changed.wait_for(lambda: not self._committing, seconds)
            return ended and not self._file_failure

    def close(self) -> None:
        """Make one last attempt, and stop."""
        with self._changed:
            self._closing = True
            self._changed.notify_all()
        if self._thread.is_alive():
            self._thread.join()

    def _run(self) -> None:
        last = False
        while not last:
            with self._changed:
                self._changed.wait_for(lambda: self._closing or not self._file_failure, RETRY_S)
                self._changed.wait_for(lambda: self._closing or not self.idle)
                batch, last = self._pending.copy(), self._closing
            try:
                refused = self._attempt(batch) if batch else {}
            except Exception as error:  # reported through `failure`; the thread must live to try again
                with self._changed:
                    self._file_failure, self._committing = error, False
                    self._changed.notify_all()
                continue
            with self._changed:
                tried = {key for key, write in batch.items() if self._pending[key] is write}
                self._file_failure, self._committing = None, False
                self._refused = {key: error for key, error in refused.items() if key in tried}
                for key in tried - refused.keys():
                    del self._pending[key]
                self._changed.notify_all()

    def _attempt(self, batch: dict[Hashable, Write]) -> dict[Hashable, Exception]:
        try:
            return self._commit(batch)
        except Exception as error:
            if not self._avoid(error):
                raise
        return self._commit(batch)

    def _commit(self, batch: dict[Hashable, Write]) -> dict[Hashable, Exception]:
        """Returns the writes that were refused."""
        refused = {}
        # A new connection each time follows a file that was replaced or has become writable.
        with closing(connect(self._path(), LOCK_PATIENCE_S)) as connection, connection:
            self._path()  # connecting makes a deleted file anew, and its owner must see which it is
            connection.execute("BEGIN IMMEDIATE")
            for key, write in batch.items():
                connection.execute("SAVEPOINT write")
                try:
                    write(connection)
                except Exception as error:
                    own_fault = result_code(error) in _OWN_FAULTS and not is_damage(error)
                    if not own_fault or not connection.in_transaction:
                        raise
                    refused[key] = error
                    connection.execute("ROLLBACK TO write")
                connection.execute("RELEASE write")
            self._committing = True
        return refused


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
        raise GameError(tr("cannot save to {path}: {cause}", path=path, cause=reason(error))) from error
