"""Lists of stored games, and the best times among them."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from ..core.measures import Performance
from ..core.rules import Level
from .database import Database
from .games import now_ms
from .settings import save_setting

ORDERS = {
    "date": "played_at",
    "level": "rows * columns * 1000000 + mines",
    "outcome": "outcome",
    "time": "time_ms",
    "bbbv": "bbbv",
    "speed": "1.0 * solved_bbbv / time_ms",
    "name": "name COLLATE NOCASE",
}

# SQLite lets any column hold anything. The casts keep one spoilt row from hiding the others.
_SELECT = """
    SELECT id, rows + 0, columns + 0, mines + 0, level || '', no_guess = 1, outcome || '', time_ms + 0,
           bbbv + 0, solved_bbbv + 0, clicks + 0, ranked, name || '', max(0, min(played_at + 0, 32e12)),
           waiting_since IS NOT NULL
    FROM games
"""
_RESET_AT = "coalesce((SELECT value + 0 FROM settings WHERE name = 'best_times_reset_at'), 0)"


class Summary(NamedTuple):
    id: int
    rows: int
    columns: int
    mines: int
    level: str
    no_guess: bool
    outcome: str
    time_ms: int
    bbbv: int
    solved_bbbv: int
    clicks: int
    ranked: bool
    name: str
    played_at_ms: int
    waiting: bool

    @property
    def played_at(self) -> datetime:
        """In the local time zone."""
        return (datetime(1970, 1, 1, tzinfo=UTC) + timedelta(milliseconds=self.played_at_ms)).astimezone()

    @property
    def performance(self) -> Performance:
        return Performance(self.time_ms, self.bbbv, self.solved_bbbv, self.clicks)

    @property
    def board(self) -> str:
        size = f"{self.columns}x{self.rows}x{self.mines}"
        return size if self.level == "custom" else self.level.title()


@dataclass(frozen=True)
class Selection:
    level: str | None = None
    outcome: str | None = None
    order: str = "date"
    descending: bool = True

    def count(self, database: Database) -> int:
        where, values = self._filter()
        return sum(count for (count,) in database.query(f"SELECT count(*) FROM games {where}", values))

    def page(self, database: Database, first: int, length: int) -> list[Summary]:
        where, values = self._filter()
        way = "DESC" if self.descending else "ASC"
        order = f"ORDER BY {ORDERS[self.order]} {way}, played_at {way}"
        # Sorting ids alone is several times quicker than sorting whole rows.
        sql = f"{_SELECT} WHERE id IN (SELECT id FROM games {where} {order} LIMIT ? OFFSET ?) {order}"
        return [Summary(*row) for row in database.query(sql, [*values, length, first])]

    def _filter(self) -> tuple[str, list[str]]:
        wanted = {name: value for name, value in (("level", self.level), ("outcome", self.outcome)) if value}
        tests = " AND ".join(f"{name} = ?" for name in wanted)
        return f"WHERE {tests}" if tests else "", list(wanted.values())


def played_games(database: Database) -> list[Summary]:
    """Every game that has an outcome, oldest first."""
    return [
        Summary(*row) for row in database.query(f"{_SELECT} WHERE outcome != 'unfinished' ORDER BY played_at")
    ]


def best_time(database: Database, level: Level, no_guess: bool, *, fresh: bool = True) -> Summary | None:
    """The fastest ranked win since the last reset. Of equal times the first one stands."""
    sql = f"""
        {_SELECT} INDEXED BY ranked_wins
        WHERE ranked AND outcome = 'won' AND level = ? AND no_guess = ? AND played_at > {_RESET_AT}
        ORDER BY time_ms, played_at LIMIT 1
    """
    rows = database.query(sql, (level.name.lower(), no_guess), fresh=fresh)
    return Summary(*rows[0]) if rows else None


def reset_best_times(database: Database) -> None:
    """The games stay; only those played from now on can be best times."""
    save_setting(database, "best_times_reset_at", now_ms())
