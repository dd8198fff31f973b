"""A copy of a database that must not be changed, in the latest version."""

import sqlite3
from contextlib import closing
from pathlib import Path

from ...core.progress import Report
from ...core.text import tr
from .schema import is_complete, upgrade

NOT_OURS = tr("it is not a database of this game")


def private_copy(path: Path, report: Report) -> sqlite3.Connection:
    """Raises one of `READ_ERRORS`. The copy's file has no name, so that not even a kill leaves it behind."""
    path = path.resolve()
    # After a kill, an earlier version's last games are only in its log. Otherwise nothing is made beside it.
    mode = "mode=ro" if path.with_name(f"{path.name}-wal").exists() else "immutable=1"
    changed_at, copy = path.stat().st_mtime_ns, sqlite3.connect("", isolation_level=None)
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?{mode}", uri=True)) as source:
            tables = {name for (name,) in source.execute("SELECT name FROM sqlite_master")}
            if not {"games", "records"} <= tables or source.execute("PRAGMA user_version").fetchone()[0] < 1:
                raise sqlite3.DatabaseError(NOT_OURS)
            source.backup(copy)
        if path.stat().st_mtime_ns != changed_at:
            raise sqlite3.DatabaseError(tr("it is being written; close the game that uses it"))
        if copy.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise sqlite3.DatabaseError(
                tr("it is damaged; start the game with --data-dir on its folder to repair it")
            )
        upgrade(copy, report)
        if not is_complete(copy):
            raise sqlite3.DatabaseError(NOT_OURS)
    except BaseException:
        copy.close()
        raise
    return copy
