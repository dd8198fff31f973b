"""Reading the first tries at one level's daily boards."""

import contextlib
from datetime import date, timedelta
from typing import NamedTuple

from ...core.rules import Level
from ...storage.database import Database
from ...storage.one_game.first_tries import DayResult


class FirstTry(NamedTuple):
    game_id: int
    result: DayResult
    time_ms: int
    percent: int  # of the safe squares, that were open


def first_tries(database: Database, level: Level, *, fresh: bool = True) -> dict[date, FirstTry]:
    """An unfinished one whose game was deleted has been given up."""
    sql = """
        SELECT day, game, CASE WHEN result = 'unfinished' AND id IS NULL THEN 'given up' ELSE result END,
               dailies.time_ms + 0, percent + 0
        FROM dailies LEFT JOIN games ON id = game WHERE dailies.level = ?
    """
    tries = {}
    for day, game_id, result, time_ms, percent in database.query(sql, (level.name.lower(),), fresh=fresh):
        with contextlib.suppress(TypeError, ValueError):
            tries[date.fromisoformat(day)] = FirstTry(game_id, DayResult(result), time_ms, percent)
    return tries


def run_of_days(tries: dict[date, FirstTry], today: date) -> int:
    """The days solved in a row, up to today. Today ends no run until its first try has failed."""
    still_open = today not in tries or tries[today].result is DayResult.UNFINISHED
    last, length = today - timedelta(still_open), 0
    while (tried := tries.get(last - timedelta(length))) and tried.result is DayResult.SOLVED:
        length += 1
    return length
