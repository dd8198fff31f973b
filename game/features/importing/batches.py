"""The imports that have been made. A *batch* is all the replays that one of them held, new or not."""

import sqlite3
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ...core.progress import Report, unreported
from ...storage.database import Database
from ...storage.file.writer import writing
from ...storage.one_game.games import LATEST_DATE_MS
from ...storage.one_game.summaries import delete_rows

FEW_GAMES = 10_000
_DELETED_AT_ONCE = 500
_ALONE = "NOT EXISTS (SELECT 1 FROM brought other WHERE other.game = own.game AND other.batch != own.batch)"


class Batch(NamedTuple):
    id: int
    source: str
    imported_at_ms: int


class PastImport(NamedTuple):
    batch: Batch
    games: int  # that are still stored
    only_its_own: int  # of those, which an undo removes


def note_batch(connection: sqlite3.Connection, batch: Batch, game_ids: Sequence[int]) -> None:
    if game_ids:
        connection.execute("INSERT OR IGNORE INTO imports VALUES (?, ?, ?)", batch)
        connection.executemany(
            "INSERT OR IGNORE INTO brought VALUES (?, ?)", [(batch.id, i) for i in game_ids]
        )


def are_few(database: Database) -> bool:
    """Whether listing the imports takes no noticeable time."""
    return not database.query(f"SELECT 1 FROM brought LIMIT 1 OFFSET {FEW_GAMES}")


def list_imports(database: Database, report: Report = unreported) -> list[PastImport]:
    """Latest first."""
    sql = f"""
        SELECT id, source || '', max(0, min(imported_at + 0, {LATEST_DATE_MS})), count(*), sum({_ALONE})
        FROM imports JOIN brought own ON batch = id GROUP BY id ORDER BY imported_at DESC
    """
    return [PastImport(Batch(*row[:3]), *row[3:]) for row in database.query(sql)]


def count_own_games(path: Path, batch_id: int) -> int:
    with writing(path) as connection:
        sql = f"SELECT count(*) FROM brought own WHERE batch = ? AND {_ALONE}"
        return int(connection.execute(sql, (batch_id,)).fetchone()[0])


def undo_import(path: Path, batch_id: int, report: Report) -> None:
    """Remove the games that nothing else brought. An undo that was cut short stays listed, to be finished."""
    total, done = count_own_games(path, batch_id), 0
    while True:
        began = time.monotonic()
        with writing(path) as connection:
            sql = f"SELECT game FROM brought own WHERE batch = ? AND {_ALONE} LIMIT {_DELETED_AT_ONCE}"
            ids = [game_id for (game_id,) in connection.execute(sql, (batch_id,))]
            connection.execute(f"DELETE FROM seen WHERE game IN ({', '.join('?' * len(ids))})", ids)
            for game_id in ids:
                delete_rows(connection, game_id)
            if len(ids) < _DELETED_AT_ONCE:
                connection.execute("DELETE FROM brought WHERE batch = ?", (batch_id,))
                connection.execute("DELETE FROM imports WHERE id = ?", (batch_id,))
                return
        done += len(ids)
        report(done / max(total, done))
        time.sleep(time.monotonic() - began)  # SQLite has no queue, so a game's save needs a gap
