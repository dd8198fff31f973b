"""Which games this window is playing, so that no other window takes them up.

Each game has a lock on an empty file. The system lifts it when the process dies, however it dies, and SQLite
does the locking, so it works alike on every system.

Beside the locks stand *markers*: empty files that say what the player has seen and the database may not yet
know: the mines of a game that has ended, or the board of one whose clock runs. One can be made when the
database is locked or the disk is full.
"""

import contextlib
import os
import sqlite3
from collections.abc import Iterable
from pathlib import Path

from ...core.errors import GameError
from ...core.text import tr

MOST_HELD = 32  # they pile up while saving fails, and each is an open file


class GameLocks:
    def __init__(self, folder: Path) -> None:
        self._folder = folder / "playing"
        self._held: dict[int, sqlite3.Connection | None] = {}
        self._markers: set[str] = set()

    def take(self, game_id: int) -> bool:
        """Lock a game, unless another window has it."""
        if game_id in self._held:
            return True
        lock = None
        try:
            self._folder.mkdir(exist_ok=True)
            lock = sqlite3.connect(self._file(f"{game_id}.lock"), timeout=0, isolation_level=None)
            lock.execute("PRAGMA page_size = 512")  # a connection sets memory aside for twenty pages
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except (sqlite3.Error, OSError) as error:
            if lock:
                lock.close()
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                return False
            lock = None  # where no file can be made no game can be saved, so there is nothing to protect
        self._held[game_id] = lock
        if len(self._held) > MOST_HELD:
            self._release(next(iter(self._held)))
        return True

    def left_shown(self) -> list[int]:
        """The games of which some window has left that marker."""
        return [int(path.stem) for path in self._folder.glob("*.shown") if path.stem.isdecimal()]

    def is_taken(self, game_id: int) -> bool:
        """By another holder. It is quick for the many games that have no lock at all."""
        if not os.path.exists(self._file(f"{game_id}.lock")):  # noqa: PTH110
            return False
        if free := self.take(game_id):
            self._release(game_id)
        return not free

    def require(self, game_id: int) -> None:
        if not self.take(game_id):
            raise GameError(tr("That game is being played in another window."))

    def release_all_but(self, kept: int | None) -> None:
        for game_id in [game_id for game_id in self._held if game_id != kept]:
            self._release(game_id)

    def leave_markers(self, fingerprints: Iterable[int]) -> None:
        for fingerprint in fingerprints:
            self._leave(self._marker(fingerprint))

    def has_marker(self, fingerprint: int) -> bool:
        """Whether any window, living or dead, has left one."""
        return os.path.exists(self._marker(fingerprint))  # noqa: PTH110 (Path's raises if it may not look)

    def mark_shown(self, game_id: int) -> None:
        self._leave(self._file(f"{game_id}.shown"))

    def was_left_shown(self, game_id: int) -> bool:
        """By a window that ended before it could save the game. That marker becomes this window's."""
        marker = self._file(f"{game_id}.shown")
        left = marker not in self._markers and os.path.exists(marker)  # noqa: PTH110
        if left:
            self._markers.add(marker)
        return left

    def clear_markers(self, but_shown: int | None = None) -> None:
        """Remove this window's, once the database says what they said."""
        for marker in self._markers - {self._file(f"{but_shown}.shown")}:
            self._markers.remove(marker)
            with contextlib.suppress(OSError):
                os.unlink(marker)  # noqa: PTH108

    def _leave(self, marker: str) -> None:
        if marker not in self._markers:
            with contextlib.suppress(OSError):
                self._folder.mkdir(exist_ok=True)
                os.close(os.open(marker, os.O_CREAT | os.O_WRONLY, 0o666))
                self._markers.add(marker)

    def _marker(self, fingerprint: int) -> str:
        return self._file(f"{fingerprint % 2**64:016x}.seen")

    def _release(self, game_id: int) -> None:
        if lock := self._held.pop(game_id):
            lock.close()
            with contextlib.suppress(OSError):
                os.unlink(self._file(f"{game_id}.lock"))  # noqa: PTH108

    def _file(self, name: str) -> str:
        """Not a Path, which would intern every game's name. Python 3.12 never frees those."""
        return f"{self._folder}{os.sep}{name}"
