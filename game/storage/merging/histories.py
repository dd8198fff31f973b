"""Merging another database into this one. Each transaction adds whole games, so a kill does no harm."""

import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ...core.progress import Report
from ..file.transactions import writing
from ..one_game.game_locks import GameLocks
from ..one_game.identity import ROUNDING_MS, UNKNOWN
from ..one_game.summaries import delete_rows, make_retry, new_game_id
from .progress import merge_progress
from .versions import Version, furthest

GAMES_AT_ONCE = 200
BY_MERGE = 0  # in place of an import's batch
_WITH_IDENTITY = f"""
    SELECT id FROM games WHERE identity BETWEEN ?1 - {ROUNDING_MS} AND ?1 + {ROUNDING_MS}
    AND identity != {UNKNOWN} AND imported = ?2
"""


@dataclass
class Merged:
    added: int = 0  # or taken further
    duplicates: int = 0
    in_play: int = 0  # left as they are, because a window has them
    ids: dict[int, int] = field(default_factory=dict)  # here, of the games that have another id there


def merge_history(path: Path, other: sqlite3.Connection, report: Report) -> Merged:
    merged, locks = Merged(), GameLocks(path.parent)
    ids = [game_id for (game_id,) in other.execute("SELECT id FROM games ORDER BY imported, id")]
    try:
        for start in range(0, len(ids), GAMES_AT_ONCE):
            report(start / len(ids))
            versions = [Version(other, game_id) for game_id in ids[start : start + GAMES_AT_ONCE]]
            with writing(path) as connection:
                for theirs in versions:
                    if theirs.summary["imported"]:
                        _merge_imported(connection, theirs, merged)
                    else:
                        _merge_played(connection, theirs, merged, locks)
    finally:
        locks.release_all_but(None)
    merge_progress(path, other, merged.ids)
    return merged


def _merge_played(connection: sqlite3.Connection, theirs: Version, merged: Merged, locks: GameLocks) -> None:
    sql = "SELECT id FROM games WHERE id = ?1 AND lineage IS NULL OR lineage = ?1 OR id = ?2"
    found = connection.execute(sql, (theirs.lineage, theirs.id)).fetchall()
    ours = [Version(connection, game_id) for (game_id,) in found]
    if not ours:
        _store(connection, theirs, theirs.id)
        merged.added += 1
    elif any(version.rows == theirs.rows for version in ours) and len(ours) == 1:
        merged.duplicates += 1
    else:
        _settle(connection, sorted(ours, key=lambda version: version.claim), theirs, merged, locks)
    for (copy,) in connection.execute(_WITH_IDENTITY, (theirs.summary["identity"], True)).fetchall():
        delete_rows(connection, copy)


def _settle(
    connection: sqlite3.Connection, ours: list[Version], theirs: Version, merged: Merged, locks: GameLocks
) -> None:
    """The result takes the id that the result had here, since seen boards and daily boards refer to that."""
    kept = furthest([*ours, theirs])
    is_news = theirs in kept and not any(theirs.leads_to(v) and v.progress >= theirs.progress for v in ours)
    merged.ids[theirs.id] = ours[0].id
    if kept != ours and not all(locks.take(version.id) for version in ours):
        merged.in_play += is_news
        merged.duplicates += not is_news
        return
    merged.added += is_news
    merged.duplicates += not is_news
    boards = set()
    for version in ours if kept != ours else ():
        delete_rows(connection, version.id)
    for version, game_id in zip(kept, _ids_after(ours), strict=False):
        if kept != ours:
            version.summary["lineage"] = None if game_id == theirs.lineage else theirs.lineage
            _store(connection, version, game_id)
        if version.layout in boards and not version.is_retry:
            make_retry(connection, game_id)
        if version.layout is not None:
            boards.add(version.layout)


def _ids_after(versions: list[Version]) -> Iterator[int]:
    yield from (version.id for version in versions)
    yield new_game_id()


def _merge_imported(connection: sqlite3.Connection, theirs: Version, merged: Merged) -> None:
    """Copies of one replay may have come from different files, so one of them is preferred."""
    identity = theirs.summary["identity"]
    if connection.execute(_WITH_IDENTITY, (identity, False)).fetchone():
        merged.duplicates += 1
        return
    found = connection.execute(f"{_WITH_IDENTITY} OR id = ?3", (identity, True, theirs.id)).fetchone()
    game_id = merged.ids[theirs.id] = found[0] if found else theirs.id
    ours = found and Version(connection, game_id)
    if not ours or (ours.rows != theirs.rows and theirs.preference > ours.preference):
        delete_rows(connection, game_id)
        _store(connection, theirs, game_id)
    connection.execute("INSERT OR IGNORE INTO brought VALUES (?, ?)", (BY_MERGE, game_id))
    merged.added += not found
    merged.duplicates += bool(found)


def _store(connection: sqlite3.Connection, version: Version, game_id: int) -> None:
    """Only the columns that a table has here are named, so no text of the other file's becomes SQL."""
    for table, rows in version.rows.items():
        names = [name for name, *_ in connection.execute(f"SELECT * FROM {table} LIMIT 0").description]
        sql = f"REPLACE INTO {table} VALUES ({', '.join(f':{name}' for name in names)})"
        connection.executemany(sql, [row | {"id": game_id} for row in rows])
