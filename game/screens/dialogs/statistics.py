"""One level's figures, and how they have changed."""

import math

import numpy as np

from ...core.rules import Rules
from ...storage.database import Database
from ...storage.statistics import level_statistics, trend
from ...storage.summaries import level_name
from ...ui.widgets.chart import Chart
from ...ui.widgets.controls import Button, Choice, Label
from ...ui.widgets.layout import Column, Grid, Row, Spring
from ...ui.widgets.widget import Widget
from ..figures import seconds
from .best_times import DEALS
from .history import LEVELS
from .stored import StoredGamesDialog

RATE_WINDOW = 20  # games over which a rate is averaged


class StatisticsDialog(StoredGamesDialog):
    def __init__(self, database: Database, rules: Rules) -> None:
        self.follow(database)
        self._level = Choice("Level", LEVELS, level_name(rules), lambda _: self.reload())
        self._deal = Choice("Boards", DEALS, rules.grade, lambda _: self.reload())
        self._results = Column(Spring(), gap=6)
        self.figures: dict[str, str] = {}
        self.reload()
        body = [Row(self._level, Spring(), self._deal), self._results]
        super().__init__("Statistics", body, [Button("Close", self.close)], 460)

    def reload(self) -> None:
        found = level_statistics(self._database, self._level.value, self._deal.value)
        times, (current, longest) = found.times_ms, found.streaks
        self.figures = {
            "Games": f"{found.wins.size + found.helped:,}",
            "Win rate": _share(found.wins.sum(), found.wins.size),
            "Current streak": str(current),
            "Best streak": str(longest),
            "Best time": seconds(times.min()) if times.size else "–",
            "Median time": seconds(float(np.median(times))) if times.size else "–",
            "Avoidable losses": _share(found.avoidable.sum(), found.avoidable.size),
            "Games with help": f"{found.helped:,}",
            "Restarts": f"{found.restarts:,}",
        }
        cells: list[Widget] = [
            each for name, value in self.figures.items() for each in (Label(name), Label(value, "bold"))
        ]
        cells += [Spring(), Spring()]
        time_trend = [time_ms / 1000 for time_ms in trend(times, 1)]
        top = 5 * math.ceil(max(time_trend, default=0) / 5) or 5
        rates = ([100 * rate for rate in trend(each, RATE_WINDOW)] for each in (found.wins, found.avoidable))
        no_times = "Custom games are never ranked" if self._level.value == "custom" else "No ranked wins yet"
        no_games = "Games with help are left out" if found.helped else "No games yet"
        no_losses = "No losses yet" if found.wins.all() and not found.helped else "No loss has been judged"
        self._results.children = [
            Grid(*(cells[start : start + 4] for start in range(0, len(cells), 4))),
            Chart("Time of ranked wins, from first to latest", time_trend, top, " s", no_times),
            Chart("Win rate", next(rates), 100, "%", no_games),
            Chart("Losses that could have been avoided", next(rates), 100, "%", no_losses),
        ]


def _share(part: int, whole: int) -> str:
    return f"{part / whole:.0%} ({part:,} of {whole:,})" if whole else "–"
