"""The rule of merging: a game is the same game wherever it is stored, and the furthest version stands.

A *version* is a game as one database holds it, and those of one game share a *lineage*. A version that
another one continues is dropped, and so is all but the longest of those that have no ending. Of those that
remain on one board, the first to end is the result and the others are retries. Each choice goes by the
versions alone, and never by which of them is here, so merging in any order comes to the same.
"""

import sqlite3
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...core.entries import ACTION, POINTER_EVENTS
from ...core.errors import GameError
from ...core.moves import Action
from ...core.record import NO_NAME, Origin
from ..one_game.records import read_record
from ..one_game.summaries import delete_rows, make_retry, new_game_id

Row = dict[str, Any]
TABLES = ("games", "records", "parts", "reviews", "rivals")


class Version:
    def __init__(self, connection: sqlite3.Connection, game_id: int) -> None:
        self.id, self._connection = game_id, connection
        self.rows = {table: self._read(table) for table in TABLES}
        self.summary = self.rows["games"][0]
        self.lineage: int = self._number("lineage") or game_id
        self.layout: object = next((row["layout"] for row in self.rows["records"]), None)
        self.ended = self.summary["outcome"] != "unfinished"
        # Any other game may be taken up again after giving it up, but not the first try at a daily board.
        self.decided = self.summary["outcome"] in ("won", "lost") or (self.ended and self.lineage < 0)
        self.is_retry = self.summary["origin"] == Origin.RETRY.value
        self.had_help = bool(self.summary["aided"]) and not self.is_retry

    @cached_property
    def _entries(self) -> NDArray[np.int32]:
        """None of them, if the record cannot be read."""
        try:
            return read_record(self._connection, self.id)[0].entries.table()[:, :POINTER_EVENTS]
        except (ValueError, GameError):
            return np.empty((0, POINTER_EVENTS), np.int32)

    @cached_property
    def moves(self) -> bytes:
        """To be helped or cut short is not to play on."""
        return self._entries[~np.isin(self._entries[:, ACTION], (Action.AID, Action.INTERRUPTED))].tobytes()

    def leads_to(self, other: "Version") -> bool:
        goes_on = self.layout in (None, other.layout) and other.moves.startswith(self.moves)
        same_ending = other.summary["outcome"] == self.summary["outcome"] or other.had_help
        return goes_on and (not self.decided or (other.decided and same_ending))

    @property
    def progress(self) -> tuple[bool, int, bool, bool]:
        return self.decided, len(self.moves), self.layout is not None, self.ended

    @property
    def preference(self) -> tuple[object, ...]:
        """Among versions with the same moves, the greater has all that happened to the other."""
        later = (self._number(name) for name in ("time_ms", "aided", "cleared", "played_at"))
        judged, name = self.summary["avoidable"] is not None, str(self.summary["name"])
        signed = name != NO_NAME, len(name), name  # a name that was misread as Chinese is the shorter
        in_play = (self.rows["parts"] or self.rows["records"] or [{}])[-1].get("in_play")
        return *self.progress, len(self._entries), self.is_retry, *later, judged, not in_play, *signed

    @property
    def claim(self) -> tuple[object, ...]:
        """To be the result. The least has it."""
        ended_at = self._number("played_at") if self.ended else 0
        return self.is_retry, not self.ended, ended_at, -len(self.moves), self.moves

    def store(self, connection: sqlite3.Connection, game_id: int) -> None:
        """Only the columns that a table has there are named, so no text of another file's becomes SQL."""
        for table, rows in self.rows.items():
            names = [name for name, *_ in connection.execute(f"SELECT * FROM {table} LIMIT 0").description]
            sql = f"REPLACE INTO {table} VALUES ({', '.join(f':{name}' for name in names)})"
            connection.executemany(sql, [row | {"id": game_id} for row in rows])

    def _read(self, table: str) -> list[Row]:
        cursor = self._connection.execute(f"SELECT * FROM {table} WHERE id = ?", (self.id,))
        names = [name for name, *_ in cursor.description]
        return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]

    def _number(self, column: str) -> int:
        """SQLite lets any column hold anything."""
        value = self.summary[column]
        return value if isinstance(value, int) else 0


def versions_of(connection: sqlite3.Connection, lineage: int, game_id: int) -> list[Version]:
    """By their claims."""
    sql = "SELECT id FROM games WHERE id = ?1 AND lineage IS NULL OR lineage = ?1 OR id = ?2"
    found = connection.execute(sql, (lineage, game_id)).fetchall()
    return sorted((Version(connection, each) for (each,) in found), key=lambda version: version.claim)


def furthest(versions: Sequence[Version]) -> list[Version]:
    """Those that are kept, by their claims. Of equal ones the first given is."""

    def replaces(kept: Version, version: Version) -> bool:
        both_wait = not (kept.ended or version.ended) and kept.layout == version.layout
        return both_wait or version.leads_to(kept) or kept.leads_to(version)

    kept: list[Version] = []
    for version in sorted(versions, key=lambda version: (version.preference, version.moves), reverse=True):
        if not any(replaces(each, version) for each in kept):
            kept.append(version)
    return sorted(kept, key=lambda version: version.claim)


def settle(connection: sqlite3.Connection, ours: list[Version], every: list[Version]) -> None:
    """Store the furthest of `every` version in place of `ours`.

    The result takes the id that the result had here, since seen boards and daily boards refer to that.
    """
    kept, lineage = furthest(every), every[-1].lineage
    ids = [*(version.id for version in ours), new_game_id()]
    if kept != ours:
        for version in ours:
            delete_rows(connection, version.id)
        for version, game_id in zip(kept, ids, strict=False):
            version.summary["lineage"] = None if game_id == lineage else lineage
            version.store(connection, game_id)
    for place, (version, game_id) in enumerate(zip(kept, ids, strict=False)):
        is_second = any(each.layout == version.layout is not None for each in kept[:place])
        # Help that a dropped version had was help with this board.
        helped = not version.ended and not version.had_help and any(each.had_help for each in every)
        if (is_second or helped) and not version.is_retry:
            make_retry(connection, game_id)
