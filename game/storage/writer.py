"""Writes to the database from a thread, so that neither a slow disk nor a lock can delay a click.

The thread spends its time inside SQLite and zlib, which leave the interpreter free for the window.
"""

import sqlite3
import threading
from collections.abc import Callable, Hashable
from contextlib import closing
from pathlib import Path

from .schema import connect

Write = Callable[[sqlite3.Connection], object]
LOCK_PATIENCE_S = 1.0
RETRY_S = 1.0


class Writer:
    def __init__(self, path: Path) -> None:
        self.failure: Exception | None = None  # why the last attempt failed, until one succeeds
        self.file_in_use = threading.Lock()
        self._path = path
        self._pending: dict[Hashable, Write] = {}
        self._changed = threading.Condition()
        self._closing = False
        self._thread = threading.Thread(target=self._run, name="writer", daemon=True)

    @property
    def idle(self) -> bool:
        return not self._pending

    @property
    def held_back(self) -> list[Hashable]:
        """The keys of the writes that a failure keeps waiting."""
        with self._changed:
            return list(self._pending) if self.failure else []

    def holds(self, key: Hashable) -> bool:
        return key in self._pending

    def submit(self, key: Hashable, write: Write) -> None:
        """Queue a write. It replaces a waiting one of the same key, and is kept until it lands."""
        with self._changed:
            self._pending[key] = write
            self._changed.notify_all()
        if self._thread.ident is None:
            self._thread.start()

    def wait(self, seconds: float) -> None:
        """Give the queued writes a moment to land, unless they are failing."""
        with self._changed:
            self._changed.wait_for(lambda: self.idle or self.failure, seconds)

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
                if self.failure:
                    self._changed.wait_for(lambda: self._closing, RETRY_S)
                self._changed.wait_for(lambda: self._pending or self._closing)
                batch, last = self._pending.copy(), self._closing
            failure = self._commit(batch) if batch else None
            with self._changed:
                self.failure = failure
                if not failure:
                    self._pending = {
                        k: write for k, write in self._pending.items() if batch.get(k) is not write
                    }
                self._changed.notify_all()

    def _commit(self, batch: dict[Hashable, Write]) -> Exception | None:
        # A new connection each time follows a file that was replaced or has become writable.
        try:
            with self.file_in_use, closing(connect(self._path, LOCK_PATIENCE_S)) as connection, connection:
                connection.execute("BEGIN IMMEDIATE")
                for write in batch.values():
                    write(connection)
        except Exception as error:  # reported through `failure`; the thread must live to try again
            return error
        return None
