"""One level's figures, over all the games played on it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..core.grid import Mask
from .database import Database

TREND_POINTS = 40
_UNRANKED_WIN, _NO_WIN = -1, -2


@dataclass(frozen=True)
class Statistics:
    wins: Mask  # for each game, oldest first, whether it was won without an aid
    times_ms: NDArray[np.int64]  # of the ranked wins, oldest first
    avoidable: Mask  # for each loss that has a verdict, oldest first

    @property
    def streaks(self) -> tuple[int, int]:
        """The current run of wins, and the longest."""
        breaks = np.flatnonzero(np.concatenate([[True], ~self.wins, [True]]))
        runs = np.diff(breaks) - 1
        return int(runs[-1]), int(runs.max())


def level_statistics(database: Database, level: str, no_guess: bool) -> Statistics:
    # One number per game, because fetching columns is what takes the time.
    sql = f"""
        SELECT CASE WHEN outcome != 'won' OR aided THEN {_NO_WIN}
                    WHEN ranked THEN time_ms + 0 ELSE {_UNRANKED_WIN} END
        FROM games WHERE level = ? AND no_guess = ? AND outcome != 'unfinished' ORDER BY played_at
    """
    results = np.array([result for (result,) in database.query(sql, (level, no_guess))], np.int64)
    sql = """
        SELECT avoidable != 0 FROM games
        WHERE level = ? AND no_guess = ? AND avoidable IS NOT NULL ORDER BY played_at
    """
    avoidable = np.array([verdict for (verdict,) in database.query(sql, (level, no_guess))], np.bool_)
    return Statistics(results != _NO_WIN, results[results >= 0], avoidable)


def trend(values: NDArray[np.int64] | Mask, window: int) -> list[float]:
    """A moving average over at least `window` values, at evenly spaced moments from first to last."""
    window = max(window, len(values) // TREND_POINTS)
    ends = np.linspace(1, len(values), min(len(values), TREND_POINTS)).round().astype(int)
    return [float(values[max(end - window, 0) : end].mean()) for end in ends]
