"""Merging another database into this one. Each transaction adds whole games, so a kill does no harm."""

import sqlite3
from dataclasses import dataclass, field
from pathlib import Path

from ...core.progress import Report
from ..file.writer import writing
from ..one_game.game_locks import GameLocks
from ..one_game.identity import ROUNDING_MS, UNKNOWN
from ..one_game.summaries import delete_rows
from .progress import merge_progress
from .versions import Version, furthest, settle, versions_of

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
    ours = versions_of(connection, theirs.lineage, theirs.id)
    if not ours:
        theirs.store(connection, theirs.id)
        merged.added += 1
    elif [version.rows for version in ours] == [theirs.rows]:  # most are, and this unpacks no record
        merged.duplicates += 1
    else:
        kept, merged.ids[theirs.id] = furthest([*ours, theirs]), ours[0].id
        is_news = theirs in kept and not any(
            theirs.leads_to(v) and v.progress >= theirs.progress for v in ours
        )
        if is_free := kept == ours or all(locks.take(version.id) for version in ours):
            settle(connection, ours, [*ours, theirs])
        merged.added += is_news and is_free
        merged.in_play += is_news and not is_free
        merged.duplicates += not is_news
    for (copy,) in connection.execute(_WITH_IDENTITY, (theirs.summary["identity"], True)).fetchall():
        delete_rows(connection, copy)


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
        theirs.store(connection, game_id)
    connection.execute("INSERT OR IGNORE INTO brought VALUES (?, ?)", (BY_MERGE, game_id))
    merged.added += not found
    merged.duplicates += bool(found)
