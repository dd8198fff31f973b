"""Replaces a damaged database with what can be salvaged. No other program may have it open.

The damaged file stays in its place until the new one is whole, so after a kill the next start begins again.
"""

import filecmp
import itertools
import os
import shutil
from contextlib import closing
from pathlib import Path

from ...core.progress import Report, unreported
from ...core.text import sentences, tr, tr_n
from ..merging.histories import merge_history
from . import salvage
from .faults import READ_ERRORS, is_damage
from .schema import connect, is_complete

PATIENCE_S = 5.0


def recover(path: Path, spare: Path, report: Report) -> list[str]:
    """Repair the database, and bring back what went to the `spare` meanwhile. Returns what to tell."""
    notices = [repair(each, report) for each in (path, spare) if each.exists()]
    if spare.exists():
        with closing(connect(spare, PATIENCE_S)) as other:
            merge_history(path, other, report)
            # They were chosen later, so here they replace the older ones.
            settings = other.execute("SELECT * FROM settings WHERE name NOT LIKE 'course.%'").fetchall()
        with closing(connect(path, PATIENCE_S)) as connection, connection:
            connection.execute("BEGIN IMMEDIATE")
            connection.executemany("REPLACE INTO settings VALUES (?, ?)", settings)
        spare.unlink()
    return [notice for notice in notices if notice]


def repair(path: Path, report: Report = unreported) -> str:
    """Returns what to tell the player, or nothing if the file is sound."""
    if not _is_damaged(path):
        return ""
    new, copy = path.with_name("repair-new.db"), path.with_name("repair-copy.db")
    try:
        _remove(new)
        salvaged = salvage.salvage(path, new, report)
        shutil.copy2(path, copy)
        with copy.open("r+b") as file:
            os.fsync(file.fileno())  # since the original is about to go
        kept = copy.replace(_place_to_keep(copy, path.stem))
        if (log := path.with_name(f"{path.name}-wal")).exists():
            log.replace(kept.with_name(f"{kept.name}-wal"))
        new.replace(path)
    finally:
        _remove(new)  # or they would keep a full disk full
        _remove(copy)
    came_back = tr_n(
        "The saved games were damaged. {n:,} game came back (settings: {settings}, puzzles: {puzzles:,}).",
        "The saved games were damaged. {n:,} games came back (settings: {settings}, puzzles: {puzzles:,}).",
        salvaged.games,
        settings=salvaged.settings,
        puzzles=salvaged.puzzles,
    )
    lost = tr_n(
        "{n:,} game has lost its moves.", "{n:,} games have lost their moves.", salvaged.without_moves
    )
    return sentences(
        came_back, lost if salvaged.without_moves else "", tr("The old file is now {file}.", file=kept.name)
    )


def _is_damaged(path: Path) -> bool:
    """Opening and closing it also has SQLite play back a journal, or fold in an earlier version's log."""
    try:
        with closing(connect(path, PATIENCE_S)) as connection:
            sound = connection.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok"
            return not (sound and is_complete(connection))
    except READ_ERRORS as error:
        if is_damage(error):
            return True
        raise


def _place_to_keep(copy: Path, stem: str) -> Path:
    """A repair that was killed may have kept the same file already."""
    names = (copy.with_name(f"{stem}-damaged-{number}.db") for number in itertools.count(1))
    return next(name for name in names if not name.exists() or filecmp.cmp(name, copy, shallow=False))


def _remove(path: Path) -> None:
    for ending in ("", "-journal"):
        path.with_name(path.name + ending).unlink(missing_ok=True)
