"""One level's figures, over all the games played on it."""

import sqlite3
import zlib
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..core.entries import ACTION
from ..core.grid import Mask
from ..core.moves import AIDS, MARKING_ACTIONS, OPENING_ACTIONS
from ..core.rules import Grade
from .codec import unpack_table
from .database import Database
from .summaries import GRADE_CODES, PLAYED_HERE, RESTART_MS

TREND_POINTS = 40
_UNRANKED_WIN, _DEFEAT, _HELPED, _RESTART, _UNJUDGED = -1, -2, -3, -4, -5


@dataclass(frozen=True)
class Statistics:
    wins: Mask  # for each game that counts, oldest first, whether it was won
    times_ms: NDArray[np.int64]  # of the ranked wins, oldest first
    avoidable: Mask  # for each loss that has a verdict, oldest first
    helped: int  # games left out because they had help, or their board had been seen
    restarts: int  # games left out because they were given up in their first seconds

    @property
    def streaks(self) -> tuple[int, int]:
        """The current run of wins, and the longest."""
        breaks = np.flatnonzero(np.concatenate([[True], ~self.wins, [True]]))
        runs = np.diff(breaks) - 1
        return int(runs[-1]), int(runs.max())


def level_statistics(database: Database, level: str, grade: Grade | None) -> Statistics:
    code = GRADE_CODES[grade]
    results = _results(database, level, code, str(_UNJUDGED))
    if (results == _UNJUDGED).any():
        defeats = ", ".join(map(str, _judge_older_losses(database, level, code)))
        results = _results(database, level, code, f"iif(id IN ({defeats}), {_DEFEAT}, {_HELPED})")
    sql = """
        SELECT avoidable != 0 FROM games
        WHERE level = ? AND no_guess = ? AND avoidable IS NOT NULL ORDER BY played_at
    """
    avoidable = np.array([verdict for (verdict,) in database.query(sql, (level, code))], np.bool_)
    helped, restarts = (int(np.count_nonzero(results == kind)) for kind in (_HELPED, _RESTART))
    return Statistics(
        results[results >= _DEFEAT] != _DEFEAT, results[results >= 0], avoidable, helped, restarts
    )


def _results(database: Database, level: str, code: int, older_loss: str) -> NDArray[np.int64]:
    """Each game's time or kind. `older_loss` is the SQL for an aided loss whose `defeat` is not filled in."""
    # One number per game, because fetching columns is what takes the time. Only `defeat` is not in the index.
    sql = f"""
        SELECT CASE WHEN outcome = 'abandoned' AND time_ms < {RESTART_MS} THEN {_RESTART}
                    WHEN aided THEN CASE WHEN defeat THEN {_DEFEAT}
                                         WHEN defeat IS NULL AND outcome = 'lost' THEN {older_loss}
                                         ELSE {_HELPED} END
                    WHEN outcome != 'won' THEN {_DEFEAT}
                    WHEN ranked THEN CAST(time_ms AS INTEGER) ELSE {_UNRANKED_WIN} END AS result
        FROM games WHERE level = ? AND no_guess = ? AND outcome != 'unfinished' AND {PLAYED_HERE}
        ORDER BY played_at
    """
    # As one text they come twice as fast as in rows. SQLite keeps a subquery's order for `group_concat`.
    rows = database.query(f"SELECT group_concat(result, ' ') FROM ({sql})", (level, code))
    return np.fromstring((rows and rows[0][0]) or "", np.int64, sep=" ")


def _judge_older_losses(database: Database, level: str, code: int) -> list[int]:
    """Fill in `defeat` for aided losses of earlier versions. Return those whose help came only afterwards."""
    sql = """
        SELECT id, clicks + 0, entries, details LIKE '%"origin": "retry"%' FROM games JOIN records USING (id)
        WHERE level = ? AND no_guess = ? AND outcome = 'lost' AND aided AND defeat IS NULL
    """
    judged = [
        (not retry and _clicks_before_help(entries) >= clicks, game_id)
        for game_id, clicks, entries, retry in database.query(sql, (level, code))
    ]

    def write(connection: sqlite3.Connection) -> None:
        connection.executemany("UPDATE games SET defeat = ? WHERE id = ? AND defeat IS NULL", judged)

    if judged:
        database.writer.submit(("defeats", level, code), write)
    return [game_id for defeat, game_id in judged if defeat]


def _clicks_before_help(entries: bytes) -> int:
    """A game's `clicks` stop at its result, so this tells which came first without playing it through."""
    try:
        actions = unpack_table(entries, 5)[:, ACTION]
    except (zlib.error, ValueError, TypeError):
        return 0
    unaided = actions[~np.logical_or.accumulate(np.isin(actions, list(AIDS)))]
    return int(np.count_nonzero(np.isin(unaided, list(OPENING_ACTIONS | MARKING_ACTIONS))))


def trend(values: NDArray[np.int64] | Mask, window: int) -> list[float]:
    """A moving average over at least `window` values, at evenly spaced moments from first to last."""
    window = max(window, len(values) // TREND_POINTS)
    ends = np.linspace(1, len(values), min(len(values), TREND_POINTS)).round().astype(int)
    return [float(values[max(end - window, 0) : end].mean()) for end in ends]
