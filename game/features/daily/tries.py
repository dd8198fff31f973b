"""Reading the first tries at one level's daily boards."""

import contextlib
from datetime import date

from ...core.rules import Level
from ...storage.database import Database
from ...storage.one_game.first_tries import DayResult, FirstTry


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
