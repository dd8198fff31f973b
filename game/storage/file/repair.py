"""Replaces a damaged database with what can be salvaged, safely beside other windows and against a kill.

The damaged file stays in its place while a copy is kept and a new file is built from the copy. Once whole,
the new file is named *ready*, and whoever finds a ready file puts it in place before doing anything else.
A repair holds the folder's lock alone, and writes share it, so none lands in a file that is being replaced.
Windows replaces no file that is open, so a window that sees a ready file closes the old one.
"""

import itertools
import os
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import lru_cache
from pathlib import Path

from ...core.plural import fill
from . import salvage
from .schema import connect, is_complete

LOCK_NAME = "repair.lock"
REPORT_NAME = "last-repair.txt"
USE_PATIENCE_S = 0.02
CHECK_PATIENCE_S = 5.0
TURN_PATIENCE_S = 600.0  # for another window's repair
CLOSE_PATIENCE_S = 10.0  # for other windows to close the damaged file; each looks once a second

_SALVAGED = (
    "The saved games were damaged. {games:,} {games:game|games}, {settings} {settings:setting|settings} "
    "and {puzzles:,} {puzzles:puzzle|puzzles} came back."
)
_WITHOUT_MOVES = "{without_moves:,} {without_moves:game has lost its|games have lost their} moves."
_KEPT = "The old file is now {kept}."


class UnderRepair(sqlite3.DatabaseError):
    def __init__(self) -> None:
        super().__init__("it is being checked for damage and repaired")


def result_code(error: Exception) -> int:
    """SQLite's primary result code, which is the low byte of the extended one."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def suggests_damage(error: Exception) -> bool:
    """A missing table or column is a plain SQLITE_ERROR. SQLite's message may quote a garbled schema."""
    codes = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
    return result_code(error) in codes or (
        isinstance(error, UnicodeDecodeError) and b"malformed" in error.object
    )


@contextmanager
def between_repairs(path: Path, *, writing: bool) -> Iterator[None]:
    """Keep repairs from beginning, or raise UnderRepair if one has begun."""
    if writing:
        path.parent.mkdir(parents=True, exist_ok=True)
    elif not path.with_name(LOCK_NAME).exists():
        yield
        return
    with _locked(path, USE_PATIENCE_S, alone=False):
        if not _ready(path).exists():
            yield
            return
    raise UnderRepair


def repair(path: Path, *, check: bool) -> str:
    """Finish any repair that was begun, and with `check` salvage the database if it is damaged.

    Returns what to tell the player, or nothing if there was nothing left to do.
    """
    with _locked(path, TURN_PATIENCE_S, alone=False):
        checked = file_number(path)
        if not (_ready(path).exists() or (check and _is_damaged(path))):
            return ""
    with _locked(path, TURN_PATIENCE_S, alone=True):
        if not _ready(path).exists():
            if file_number(path) != checked:  # another window came first
                return ""
            _prepare(path)
        return _put_in_place(path)


def awaits_replacement(path: Path) -> bool:
    return os.path.exists(_ready(path))  # noqa: PTH110 (Path's raises if it may not look)


def file_number(path: Path) -> int | None:
    """Which file has this name, if any."""
    try:
        return path.stat().st_ino
    except OSError:
        return None


def last_report(path: Path) -> tuple[str, str]:
    """What the last repair left for other processes: the `file_number` of what it made, and its notice."""
    try:
        file, _, notice = path.with_name(REPORT_NAME).read_text("utf-8", "replace").partition("\n")
    except OSError:
        return "", ""
    return file, notice


def _put_in_place(path: Path) -> str:
    with closing(connect(_ready(path), 0)) as connection:
        salvaged = salvage.count_salvaged(connection)
    kept = _next_kept(path)
    if _copy(path).exists():
        for ending in ("-wal", ""):
            with suppress(FileNotFoundError):
                _beside(_copy(path), ending).rename(_beside(kept, ending))
    else:
        kept = max(path.parent.glob(f"{path.stem}-damaged-*.db"), key=_changed_at, default=kept)
    sentences = (_SALVAGED, _WITHOUT_MOVES, _KEPT) if salvaged.without_moves else (_SALVAGED, _KEPT)
    notice = fill(*sentences, **salvaged._asdict(), kept=kept.name)
    with suppress(OSError):  # the repair matters more than the word of it
        path.with_name(REPORT_NAME).write_text(f"{file_number(_ready(path))}\n{notice}", "utf-8")
    deadline = time.monotonic() + CLOSE_PATIENCE_S
    while True:
        try:
            _remove(path, "-wal", "-shm", "-journal")
            _ready(path).replace(path)
            return notice
        except PermissionError as error:
            if not hasattr(error, "winerror") or time.monotonic() > deadline:
                raise
            time.sleep(0.02)


def _prepare(path: Path) -> None:
    copy, new = _copy(path), path.with_name(f"{path.stem}-repair-new.db")
    try:
        for leftover in (copy, new):
            _remove(leftover, "", "-wal", "-shm", "-journal")
        for ending in ("", "-wal"):
            if _beside(path, ending).exists():
                shutil.copy2(_beside(path, ending), _beside(copy, ending))
                with _beside(copy, ending).open("r+b") as file:
                    os.fsync(file.fileno())  # since the original is about to go
        salvage.salvage(copy, new)
        new.rename(_ready(path))
    except BaseException:
        for leftover in (copy, new):  # or they would keep a full disk full
            _remove(leftover, "", "-wal", "-shm", "-journal")
        raise


@contextmanager
def _locked(path: Path, patience_s: float, *, alone: bool) -> Iterator[None]:
    """SQLite does the locking, on an empty file, so it works alike on every system and ends with a kill."""
    lock = None
    try:
        try:
            lock = sqlite3.connect(path.with_name(LOCK_NAME), timeout=patience_s, isolation_level=None)
            lock.execute("BEGIN EXCLUSIVE" if alone else "BEGIN")
            lock.execute("PRAGMA schema_version")
        except sqlite3.Error as error:
            if result_code(error) == sqlite3.SQLITE_BUSY:
                raise UnderRepair from error
            if alone:  # where there can be no lock there is no repair, so the others need none
                raise
        yield
    finally:
        if lock:
            lock.close()


def _is_damaged(path: Path) -> bool:
    try:
        with closing(connect(path, CHECK_PATIENCE_S)) as connection:
            connection.text_factory = lambda raw: raw.decode(errors="replace")
            sound = connection.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok"
            return not (sound and is_complete(connection))
    except (sqlite3.Error, UnicodeDecodeError) as error:
        if suggests_damage(error):
            return True
        raise


@lru_cache(maxsize=4)
def _ready(path: Path) -> Path:
    """Kept, since every frame asks. A new Path interns its name, and in time Python's table doubles."""
    return path.with_name(f"{path.stem}-repair-ready.db")


def _copy(path: Path) -> Path:
    return path.with_name(f"{path.stem}-repair-copy.db")


def _next_kept(path: Path) -> Path:
    names = (path.with_name(f"{path.stem}-damaged-{number}.db") for number in itertools.count(1))
    return next(name for name in names if not name.exists())


def _changed_at(path: Path) -> int:
    return path.stat().st_mtime_ns


def _beside(path: Path, ending: str) -> Path:
    return path.with_name(path.name + ending)


def _remove(path: Path, *endings: str) -> None:
    for ending in endings:
        _beside(path, ending).unlink(missing_ok=True)
