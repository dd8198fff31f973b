"""Stored runs. A run's row is written anew at each answer, so a kill loses nothing."""

import json
from collections import defaultdict
from contextlib import suppress
from datetime import date, datetime, time

from ...storage.database import Database
from ...storage.one_game.games import now_ms
from ...storage.one_game.summaries import new_game_id
from .run import Run, Times
from .tile import best_score

RECALLED = 30  # runs


class History:
    """The earlier runs of one kind, as they stood when another began."""

    def __init__(self, database: Database, kind: str) -> None:
        self._database, self._id = database, new_game_id()
        midnight = int(datetime.combine(date.today(), time()).timestamp() * 1000)
        self.best, self.best_today = best_score(database, kind), best_score(database, kind, midnight)
        self.times: Times = defaultdict(list)
        self.means_ms: list[int] = []  # of whole drills, oldest first
        sql = "SELECT details FROM runs WHERE kind = ? ORDER BY saved_at DESC LIMIT ?"
        for (text,) in reversed(database.query(sql, (kind, RECALLED))):
            with suppress(ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError):
                details = json.loads(text)
                for puzzle_kind, times in details["times"].items():
                    self.times[puzzle_kind] += map(int, times)
                self.means_ms += filter(None, [int(details["mean_ms"])])

    def save(self, run: Run) -> None:
        details = json.dumps({"times": run.times, "mean_ms": run.mean_ms})
        row = self._id, run.kind, now_ms(), run.score, details
        self._database.writer.submit_sql(("run", self._id), "REPLACE INTO runs VALUES (?, ?, ?, ?, ?)", row)
