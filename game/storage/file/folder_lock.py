"""The lock that every running program shares on its data folder, so that one can tell when it is alone.

SQLite does the locking, on an empty file, so it works alike on every system and ends with a kill.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

LOCK_NAME = "repair.lock"
TURN_PATIENCE_S = 600.0  # for another program's repair


class FolderLock:
    def __init__(self, folder: Path) -> None:
        self._path = folder / LOCK_NAME
        self._held: sqlite3.Connection | None = None

    @contextmanager
    def alone_if_possible(self, patience_s: float) -> Iterator[bool]:
        """Gives whether all others are kept out. Afterward the lock is shared, until `release`."""
        try:
            yield self._take("BEGIN EXCLUSIVE", patience_s)
        finally:
            self._take("BEGIN", TURN_PATIENCE_S)

    def release(self) -> None:
        if self._held:
            self._held.close()
        self._held = None

    def _take(self, begin: str, patience_s: float) -> bool:
        self.release()
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._held = sqlite3.connect(self._path, timeout=patience_s, isolation_level=None)
            self._held.executescript(f"PRAGMA journal_mode = OFF; {begin}; PRAGMA schema_version")
        except (sqlite3.Error, OSError):
            self.release()
        return self._held is not None
