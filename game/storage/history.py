"""Lists of stored games, and the best times among them."""

import math
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from ..core.measures import Performance
from ..core.rules import LEVEL_NAMES, Grade, Level, Rules
from .database import Database
from .one_game.games import LATEST_DATE_MS, now_ms
from .one_game.summaries import GRADE_CODES, RESTART_MS, level_name
from .settings import save_setting

# SQLite lets any column hold anything. The casts keep one spoiled row from hiding the others.
_SELECT = f"""
    SELECT id, rows + 0, columns + 0, mines + 0, level || '', no_guess, outcome || '', time_ms + 0,
           bbbv + 0, solved_bbbv + 0, clicks + 0, ranked, name || '',
           max(0, min(played_at + 0, {LATEST_DATE_MS})),
           waiting_since IS NOT NULL, aided, imported, effective + 0, no_flag
    FROM games
"""
_STREAMED_AT_ONCE = 1000
_GRADE_OF_CODE = {code: grade for grade, code in GRADE_CODES.items()}


class Summary(NamedTuple):
    id: int
    rows: int
    columns: int
    mines: int
    level: str
    grade_code: int
    outcome: str
    time_ms: int
    bbbv: int
    solved_bbbv: int
    clicks: int
    ranked: bool
    name: str
    played_at_ms: int
    waiting: bool
    aided: bool  # it had help, or its board had been seen
    imported: bool  # a replay from a file
    effective: int | None  # these two are None if the game's moves were lost before they were counted
    no_flag: bool | None

    @property
    def grade(self) -> Grade | None:
        return _GRADE_OF_CODE.get(self.grade_code)

    @property
    def played_at(self) -> datetime:
        """In the local time zone."""
        return (datetime(1970, 1, 1, tzinfo=UTC) + timedelta(milliseconds=self.played_at_ms)).astimezone()

    @property
    def performance(self) -> Performance:
        return Performance(self.time_ms, self.bbbv, self.solved_bbbv, self.clicks)

    @property
    def board(self) -> str:
        level = LEVEL_NAMES.get(self.level)
        return level.title if level else f"{self.columns}x{self.rows}x{self.mines}"


def stream_played_games(database: Database) -> Iterator[Summary]:
    """Every game that has an outcome, oldest first. No read stays open while the caller takes its time."""
    select = _SELECT.replace("SELECT", "SELECT played_at,")
    after: tuple[object, int] = (-math.inf, 0)
    sql = f"""
        {select} WHERE outcome != 'unfinished' AND (played_at, id) > (?, ?)
        ORDER BY played_at, id LIMIT {_STREAMED_AT_ONCE}
    """
    while True:
        rows = database.query(sql, after)
        yield from (Summary(*row[1:]) for row in rows)
        if len(rows) < _STREAMED_AT_ONCE:
            return
        after = rows[-1][:2]


def best_time(database: Database, level: Level, grade: Grade | None, *, fresh: bool = True) -> Summary | None:
    """The fastest ranked win since the last reset. Of equal times the first one stands."""
    sql = f"""
        {_SELECT} INDEXED BY ranked_wins
        WHERE ranked AND outcome = 'won' AND level = ? AND no_guess = ? AND NOT cleared
        ORDER BY time_ms, played_at LIMIT 1
    """
    rows = database.query(sql, (level.name.lower(), GRADE_CODES[grade]), fresh=fresh)
    return Summary(*rows[0]) if rows else None


def latest_waiting(database: Database) -> list[Summary]:
    """A few of the games that can be continued. A daily board has a way back of its own."""
    sql = (
        f"{_SELECT} WHERE waiting_since IS NOT NULL AND origin != 'daily' ORDER BY waiting_since DESC LIMIT 4"
    )
    return [Summary(*row) for row in database.query(sql, fresh=False)]


def has_played(database: Database, but: int) -> bool:
    return bool(database.query("SELECT 1 FROM games WHERE id != ? LIMIT 1", (but,), fresh=False))


def has_won(database: Database) -> bool:
    """Whoever has played hundreds of games needs no offer of help either, so only that many are read."""
    sql = "SELECT max(outcome = 'won') OR count(*) = ?1 FROM (SELECT outcome FROM games LIMIT ?1)"
    return any(won for (won,) in database.query(sql, (500,), fresh=False))


def reset_best_times(database: Database) -> None:
    """The games stay; only those played from now on can be best times."""
    # The wins themselves are marked, since a clock can be set back. The date serves to rebuild lost rows.
    sql = "UPDATE games SET cleared = 1 WHERE ranked AND outcome = 'won' AND NOT cleared"
    database.writer.submit_sql(("reset", object()), sql)
    save_setting(database, "best_times_reset_at", now_ms())


# A ranked game is freshly dealt on a standard level. The index has `ranked`, so most rows are not fetched.
_ALIKE = """
    level = ?1 AND no_guess = ?2
    AND (ranked OR origin IN ('dealt', 'daily') AND (rows, columns, mines) = (?4, ?5, ?6))
"""


def wins_in_a_row(database: Database, rules: Rules, but: int) -> int:
    """Those on fresh boards of this size and grade since the last defeat, other than the game `but`."""
    sql = f"""
        SELECT count(*) FROM games
        WHERE {_ALIKE} AND outcome = 'won' AND NOT aided AND id != ?3
        AND played_at > coalesce((
            SELECT played_at FROM games
            WHERE {_ALIKE} AND CASE WHEN aided THEN defeat ELSE outcome != 'won' END
              AND outcome != 'unfinished'
              AND NOT (outcome = 'abandoned' AND time_ms < {RESTART_MS} AND origin != 'daily')
            ORDER BY played_at DESC LIMIT 1
        ), 0)
    """
    values = level_name(rules), GRADE_CODES[rules.grade], but, *rules.size
    return sum(count for (count,) in database.query(sql, values, fresh=False))
