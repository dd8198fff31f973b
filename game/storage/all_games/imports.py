"""The imports that have been made. A *batch* is all that one of them added."""

import sqlite3
import time
from pathlib import Path
from typing import NamedTuple

from ...core.progress import Report
from ..database import Database
from ..file.transactions import reading, writing
from ..one_game.games import LATEST_DATE_MS, delete_rows

# The tables beside the games' own to which a merge adds, and what names a row of each in `merged`.
MERGED_KEYS = {
    "dailies": "level || ' ' || day",
    "puzzles": "position",
    "answers": "rowid || ' ' || answered_at",
}
_DELETED_AT_ONCE = 1000


class Batch(NamedTuple):
    id: int
    source: str
    imported_at_ms: int


def note_batch(connection: sqlite3.Connection, batch: Batch) -> None:
    """Along with what it adds, so that an import which adds nothing leaves no trace."""
    connection.execute("INSERT OR IGNORE INTO imports VALUES (?, ?, ?)", batch)


def list_imports(database: Database) -> list[tuple[Batch, int]]:
    """Latest first, each with the number of its games that are still stored."""
    sql = f"""
        SELECT id, source || '', max(0, min(imported_at + 0, {LATEST_DATE_MS})),
               (SELECT count(*) FROM games WHERE batch = imports.id)
        FROM imports ORDER BY imported_at DESC
    """
    return [(Batch(*row[:3]), row[3]) for row in database.query(sql)]


def count_games(path: Path, batch_id: int) -> int:
    with reading(path) as connection:
        return int(
            connection.execute("SELECT count(*) FROM games WHERE batch = ?", (batch_id,)).fetchone()[0]
        )


def undo_import(path: Path, batch_id: int, report: Report) -> None:
    """It stays listed until the last of it has gone, so an undo that was cut short can be finished.

    The boards that a merge marked as seen stay so, as those of deleted games do.
    """
    total, done = count_games(path, batch_id), 0
    while True:
        began = time.monotonic()
        with writing(path) as connection:
            sql = f"SELECT id FROM games WHERE batch = ? LIMIT {_DELETED_AT_ONCE}"
            for (game_id,) in (ids := connection.execute(sql, (batch_id,)).fetchall()):
                delete_rows(connection, game_id)
            if len(ids) < _DELETED_AT_ONCE:
                _forget_batch(connection, batch_id)
                return
        done += len(ids)
        report(done / max(total, done))
        time.sleep(time.monotonic() - began)  # SQLite has no queue, so a game's save needs a gap


def _forget_batch(connection: sqlite3.Connection, batch_id: int) -> None:
    for table, key in MERGED_KEYS.items():
        sql = f"DELETE FROM {table} WHERE {key} IN (SELECT key FROM merged WHERE batch = ? AND target = ?)"
        connection.execute(sql, (batch_id, table))
    connection.execute("DELETE FROM merged WHERE batch = ?", (batch_id,))
    connection.execute("DELETE FROM imports WHERE id = ?", (batch_id,))
