"""The rule of merging: a game is the same game wherever it is stored, and the furthest version stands.

A *version* is a game as one database holds it, and those of one game share a *lineage*. A version that
another one continues is dropped. Those that remain were played on apart: of those on one board the first to
end is the result, and the others are retries. Each choice goes by the versions alone, and never by which of
them is here, so merging in any order comes to the same.
"""

import sqlite3
from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...core.entries import ACTION, POINTER_EVENTS
from ...core.errors import GameError
from ...core.moves import Action
from ...core.record import Origin
from ..one_game.records import read_record

Row = dict[str, Any]
TABLES = ("games", "records", "parts", "reviews")


def rows_of(connection: sqlite3.Connection, table: str, where: str, *values: object) -> list[Row]:
    cursor = connection.execute(f"SELECT * FROM {table} WHERE {where}", values)
    names = [name for name, *_ in cursor.description]
    return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]


class Version:
    def __init__(self, connection: sqlite3.Connection, game_id: int) -> None:
        self.id, self._connection = game_id, connection
        self.rows = {table: rows_of(connection, table, "id = ?", game_id) for table in TABLES}
        self.summary = self.rows["games"][0]
        self.lineage: int = self._number("lineage") or game_id
        self.layout: object = next((row["layout"] for row in self.rows["records"]), None)
        self.ended = self.summary["outcome"] in ("won", "lost")
        self.is_retry = self.summary["origin"] == Origin.RETRY.value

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
        return self.layout in (None, other.layout) and other.moves.startswith(self.moves)

    @property
    def progress(self) -> tuple[bool, int, bool, bool]:
        return self.ended, len(self.moves), self.layout is not None, self.summary["outcome"] != "unfinished"

    @property
    def preference(self) -> tuple[object, ...]:
        """Among versions with the same moves, the greater has all that happened to the other."""
        later = (self._number(name) for name in ("time_ms", "aided", "cleared", "played_at"))
        judged, name = self.summary["avoidable"] is not None, str(self.summary["name"])
        in_play = (self.rows["parts"] or self.rows["records"] or [{}])[-1].get("in_play")
        return *self.progress, len(self._entries), self.is_retry, *later, judged, not in_play, name

    @property
    def claim(self) -> tuple[object, ...]:
        """To be the result. The least has it. Giving up decides nothing that another version goes on to."""
        ended_at = self._number("played_at") if self.ended else 0
        return not self.ended, ended_at, self.is_retry, -len(self.moves), self.moves

    def _number(self, column: str) -> int:
        """SQLite lets any column hold anything."""
        value = self.summary[column]
        return value if isinstance(value, int) else 0


def furthest(versions: Iterable[Version]) -> list[Version]:
    """Those that no other continues, by their claims. Of equal ones the first given is kept."""
    kept: list[Version] = []
    for version in sorted(versions, key=lambda version: version.preference, reverse=True):
        if not any(version.leads_to(other) or other.leads_to(version) for other in kept):
            kept.append(version)
    return sorted(kept, key=lambda version: version.claim)
