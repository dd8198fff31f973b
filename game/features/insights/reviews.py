"""The stored reviews of games. What their bytes mean is for the coach, who also numbers the versions."""

import sqlite3
from collections.abc import Mapping, Sequence

from ...storage.database import Database

ReviewKey = tuple[int, int]  # a game's id, and its clicks, which tell whether it has been played on since
IDS_AT_ONCE = 500  # below every SQLite's limit on the values of one statement


def read_reviews(connection: sqlite3.Connection, ids: Sequence[int], version: int) -> dict[int, bytes]:
    found: dict[int, bytes] = {}
    for start in range(0, len(ids), IDS_AT_ONCE):
        some = ids[start : start + IDS_AT_ONCE]
        sql = f"""
            SELECT id, data FROM reviews
            WHERE id IN ({", ".join("?" * len(some))}) AND version = ? AND typeof(data) = 'blob'
        """
        found.update(connection.execute(sql, (*some, version)))
    return found


def save_reviews(database: Database, reviews: Mapping[ReviewKey, bytes], version: int) -> None:
    """That of a game which was deleted or played on in the meantime is dropped."""
    sql = "INSERT OR REPLACE INTO reviews SELECT id, ?, ? FROM games WHERE id = ? AND clicks = ?"
    rows = [(version, data, *key) for key, data in reviews.items()]
    if rows:
        database.writer.submit(("reviews", *reviews), lambda connection: connection.executemany(sql, rows))
